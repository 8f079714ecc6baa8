"""Copies of a campaign: making them, keeping a few unasked, and putting one back."""

import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from taverndice.core.errors import TavernError
from taverndice.tavern.store import faults
from taverndice.tavern.store.upgrades import format_of

NIGHTS_KEPT = 5

log = logging.getLogger("taverndice")


def beside(campaign: Path, suffix: str) -> Path:
    """SQLite puts its own files beside the real one, whatever link led there."""
    return Path(os.path.realpath(campaign) + suffix)


def folder(campaign: Path) -> Path:
    return beside(campaign, ".backups")


def kept(campaign: Path, kind: str = "") -> list[Path]:
    """The copies that were made unasked, oldest first within each kind."""
    return sorted(folder(campaign).glob(f"{kind}*.db"))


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


def keep_night(campaign: Path, night: int) -> None:
    """Keep what was last committed, so the command that begins a night may call this.

    Play goes on without a copy that cannot be made.
    """
    target = folder(campaign) / f"night-{time.strftime('%Y-%m-%d')}-{night:04}.db"
    if target.exists():  # the command that made it was then refused
        return
    try:
        older = kept(campaign, "night")
        target.parent.mkdir(exist_ok=True)
        with faults.explained(campaign), closing(_connect(campaign, "mode=rw")) as db:
            copy(db, target)
        for old in older[: 1 - NIGHTS_KEPT]:
            old.unlink()
    except (TavernError, OSError) as error:
        log.warning("Tonight's backup was not made: %s", error)


def rescue(db: sqlite3.Connection, campaign: Path) -> None:
    """Of a campaign that was deleted while open, the connection is all that is left."""
    try:
        [(event,)] = db.execute("SELECT max(id) FROM events")
        target = folder(campaign) / f"rescued-{_minute()}-{event}.db"
        if target.exists():  # another connection noticed first
            return
        target.parent.mkdir(exist_ok=True)
        copy(db, target)
        log.warning("%s was moved or deleted while in use. All of it is in %s.", campaign, target)
    except (TavernError, OSError, sqlite3.Error) as error:
        log.warning("%s was moved or deleted, and no copy could be made: %s", campaign, error)


def restore(campaign: Path, backup: Path) -> Path | None:
    """Put a copy in the campaign's place. The answer is where what was there is now kept."""
    if not backup.is_file():
        raise TavernError(f'There is no file {backup}. "taverndice restore" lists the backups.')
    if campaign.is_dir():
        raise TavernError(f"{campaign} is a folder. Name the campaign's file with --db.")
    if campaign.exists() and backup.samefile(campaign):
        raise TavernError(f"{backup} is the campaign itself. Name a backup of it.")
    # Unless it came with a log, it is read with no locks, so a read-only disk will do.
    how = "mode=ro" if beside(backup, "-wal").exists() else "immutable=1"
    with faults.explained(backup), closing(_connect(backup, how)) as db:
        if not format_of(db, backup):
            raise TavernError(f"{backup} {faults.NOT_OURS}")
        check_sound(db, backup)
        with _drafted(db, real := beside(campaign, "")) as draft:
            if in_use(campaign):
                raise TavernError(
                    f'{campaign} is in use. Stop "taverndice serve" and "taverndice play", '
                    "then restore it."
                )
            replaced = _set_aside(campaign)
            draft.rename(real)
    return replaced


def in_use(campaign: Path) -> bool:
    """Whether anything has it open. If not, a log left by a crash is folded in on the way."""
    try:
        with closing(_connect(campaign, "mode=rw")) as db:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return faults.code(error) == sqlite3.SQLITE_BUSY
    return False


def _set_aside(campaign: Path) -> Path | None:
    """As it is, since it may be too damaged to read."""
    parts = [end for end in ("", "-wal", "-shm") if beside(campaign, end).exists()]
    if not parts:
        return None
    (home := folder(campaign)).mkdir(exist_ok=True)
    names = (f"replaced-{_minute()}-{number}.db" for number in count(1))
    target = next(home / name for name in names if not any(home.glob(f"{name}*")))
    for end in parts:
        shutil.move(beside(campaign, end), f"{target}{end}")
    return target if "" in parts else None


def _minute() -> str:
    return time.strftime("%Y-%m-%d-%H%M")


def _connect(path: Path, how: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?{how}", timeout=0.5, uri=True)


@contextmanager
def _drafted(db: sqlite3.Connection, target: Path) -> Iterator[Path]:
    """A copy on the disk under another name, so that half of one is never taken for a backup."""
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    try:
        try:
            draft.touch(0o600)  # it holds the game master's secret
        except OSError as error:
            raise TavernError(f"Cannot write {target}: {error.strerror}. Pick another.") from None
        with faults.explained(target), closing(sqlite3.connect(draft)) as written:
            written.execute("PRAGMA fullfsync = ON")
            db.backup(written)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
