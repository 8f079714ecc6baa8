"""Copies of a campaign: making them, keeping a few unasked, and putting one back."""

import filecmp
import logging
import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from taverndice.core.errors import TavernError
from taverndice.tavern.store import faults, files, upgrades
from taverndice.tavern.store.files import beside

NIGHTS_KEPT = 5
KEPT_NAME = re.compile(r"(?P<kind>[a-z]+)-.*-(?P<number>\d+)\.db")
DRAFTS = f".*.db.{'[0-9a-f]' * 8}.part"

log = logging.getLogger("taverndice")


def folder(campaign: Path) -> Path:
    return beside(campaign, ".backups")


def kept(campaign: Path, kind: str = "") -> list[Path]:
    """The copies that were made unasked, oldest first within each kind."""
    found = [path for path in folder(campaign).glob(f"{kind}*") if KEPT_NAME.fullmatch(path.name)]
    return sorted(found, key=_kind_and_number)


def copy(db: sqlite3.Connection, target: Path) -> None:
    """One consistent moment, even while others write. It never replaces a file."""
    for taken in (target, beside(target, "-wal")):  # a stale log would be played into the copy
        if os.path.lexists(taken):
            raise TavernError(f"{taken} exists, and is left alone. Pick another name.")
    with _drafted(db, target) as draft:
        draft.rename(target)


def check_sound(db: sqlite3.Connection, path: Path) -> None:
    with faults.explained(path):
        [(finding,)] = db.execute("PRAGMA quick_check(1)")
    if finding != "ok":
        raise faults.damaged(path, finding)


def check_campaign(db: sqlite3.Connection, path: Path) -> None:
    """Refuse a file from elsewhere, unless it is a whole campaign that this version can read."""
    with faults.explained(path):
        if not upgrades.format_of(db, path):
            raise faults.StoreError(f"{path} {faults.NOT_OURS}")
        check_sound(db, path)
        if missing := upgrades.missing_tables(db, path):
            raise faults.damaged(path, f"it has no table of {min(missing)}")


def keep_night(campaign: Path) -> None:
    """Keep what was last committed, so the command that begins a night may call this.

    Play goes on without a copy that cannot be made.
    """
    try:
        with faults.explained(campaign), closing(files.connect(campaign)) as db:
            _keep(db, campaign, "night")
        for old in kept(campaign, "night")[:-NIGHTS_KEPT]:
            old.unlink()
    except (TavernError, OSError) as error:
        log.warning("Tonight's backup was not made: %s", error)


def rescue(db: sqlite3.Connection, campaign: Path) -> None:
    """Of a campaign that was deleted while open, the connection is all that is left."""
    try:
        target = _keep(db, campaign, "rescued")
        log.warning("%s was moved or deleted while in use. All of it is in %s.", campaign, target)
    except (TavernError, OSError) as error:
        log.warning("%s was moved or deleted, and no copy could be made: %s", campaign, error)


def restore(campaign: Path, backup: Path) -> Path | None:
    """Put a copy in the campaign's place. The answer is where what was there is now kept.

    One rename makes the change, so a crash leaves either the old campaign or the new.
    """
    if not backup.is_file():
        raise TavernError(f'There is no file {backup}. "taverndice restore" lists the backups.')
    if campaign.is_dir():
        raise TavernError(f"{campaign} is a folder. Name the campaign's file with --db.")
    if campaign.exists() and backup.samefile(campaign):
        raise TavernError(f"{backup} is the campaign itself. Name a backup of it.")
    real = beside(campaign, "")
    with closing(files.snapshot(backup)) as db:
        check_campaign(db, backup)
        with _drafted(db, real) as draft:
            if files.in_use(campaign):
                raise TavernError(
                    f'{campaign} is in use. Stop "taverndice serve" and "taverndice play", '
                    "then restore it."
                )
            replaced = _keep_as_it_is(campaign)
            for end in ("-wal", "-shm"):
                beside(campaign, end).unlink(missing_ok=True)
            draft.replace(real)
    return replaced


def _keep(db: sqlite3.Connection, campaign: Path, kind: str) -> Path:
    """Add a copy of this kind, unless the latest is just the same."""
    earlier = kept(campaign, kind)
    target = _next_name(campaign, kind)
    with _drafted(db, target) as draft:
        if earlier and filecmp.cmp(draft, earlier[-1], shallow=False):
            return earlier[-1]
        return draft.rename(target)


def _keep_as_it_is(campaign: Path) -> Path | None:
    """Byte for byte, since it may be too damaged to read."""
    ends = [end for end in ("-wal", "") if beside(campaign, end).exists()]
    if not ends:
        return None
    target = _next_name(campaign, "replaced")
    for end in ends:
        with _draft_for(target) as draft:
            with beside(campaign, end).open("rb") as old, draft.open("wb") as new:
                shutil.copyfileobj(old, new)
                new.flush()
                os.fsync(new.fileno())
            draft.rename(f"{target}{end}")
    return target if "" in ends else None


def _kind_and_number(path: Path) -> tuple[str, int]:
    kind, *_, number = path.stem.split("-")
    return kind, int(number)


def _next_name(campaign: Path, kind: str) -> Path:
    """The number says which copy came first. The date is only for people: a clock can be wrong."""
    home = folder(campaign)
    home.mkdir(0o700, exist_ok=True)
    taken = (KEPT_NAME.match(path.name) for path in home.glob(f"{kind}-*"))  # lone logs too
    latest = max((int(name["number"]) for name in taken if name), default=0)
    return home / f"{kind}-{time.strftime('%Y-%m-%d')}-{latest + 1:04}.db"


@contextmanager
def _drafted(db: sqlite3.Connection, target: Path) -> Iterator[Path]:
    with _draft_for(target) as draft:
        with faults.explained(target), closing(files.connect(draft)) as written:
            written.execute("PRAGMA journal_mode = OFF")
            written.execute("PRAGMA fullfsync = ON")
            db.backup(written)
        yield draft


@contextmanager
def _draft_for(target: Path) -> Iterator[Path]:
    """An empty file under another name, so that half of a copy is never taken for a backup."""
    draft = target.with_name(f".tavern.db.{os.urandom(4).hex()}.part")
    try:
        _clear_drafts(target.parent)
        draft.touch(files.OWNER_ONLY)
        yield draft
    except OSError as error:
        raise faults.Unwritable(
            f"Cannot write {target}: {error.strerror}. It needs a folder that you can write to, "
            "on a disk with room."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _clear_drafts(home: Path) -> None:
    """Those that a killed program left. One that is being written is locked."""
    for draft in home.glob(DRAFTS):
        if not files.in_use(draft):
            for end in (*files.PARTS, "-journal"):
                with suppress(OSError):
                    Path(f"{draft}{end}").unlink()
