"""A game master's campaigns. The first is any file, and the rest are in a folder beside it."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.files import write_file
from taverndice.core.money import parse_coins
from taverndice.core.text import MAX_NAME, clean_name, file_stem, quoted, tidy
from taverndice.tavern.campaign import NameCampaign, SetCoins, name_of, open_campaign
from taverndice.tavern.people import access
from taverndice.tavern.store import backups, faults, files
from taverndice.tavern.tavern import Tavern


class Shelved(NamedTuple):
    path: Path
    name: str
    fault: str = ""  # why it cannot be opened


class Shelf:
    def __init__(self, first: Path) -> None:
        self.first = first
        self.folder = files.beside(first, ".campaigns")
        self._bookmark = self.folder / "last-used.txt"

    def paths(self) -> list[Path]:
        return [path for path in (self.first, *self.folder.glob("*.db")) if path.is_file()]

    def id_of(self, path: Path) -> str:
        """For pages, which are told no path."""
        return access.digest("" if path == self.first else path.name)[:8]

    def last_used(self) -> Path:
        with suppress(OSError, ValueError):
            marked = self.folder / Path(self._bookmark.read_text("utf-8")).name
            if marked.is_file() or backups.kept(marked):  # a lost one may yet be restored
                return marked
        return self.first

    def remember(self, path: Path) -> None:
        if path == self.first:
            self._bookmark.unlink(missing_ok=True)
        else:
            write_file(self._bookmark, path.name.encode())

    def campaigns(self, in_use: Tavern) -> list[Shelved]:
        """By name."""
        others = [_look_into(path) for path in self.paths() if path != in_use.db.path]
        every = [Shelved(in_use.db.path, name_of(in_use)), *others]
        return sorted(every, key=lambda campaign: tidy(campaign.name))

    def rename(self, in_use: Tavern, name: str) -> None:
        if tidy(name) != tidy(name_of(in_use)):
            self._check_unused(in_use, name)
        in_use.do(NameCampaign(name=name))

    def new(self, in_use: Tavern, name: str, coins: str) -> Path:
        self._check_unused(in_use, clean_name(name))
        parse_coins(coins)
        with self._workbench() as draft, closing(open_campaign(draft)) as tavern:
            tavern.do(NameCampaign(name=name))
            tavern.do(SetCoins(coins=coins))
            return self._shelve(tavern)

    def add_copy(self, in_use: Tavern, data: bytes, keep_seats: bool) -> Path:
        """It is always one more campaign, and replaces none."""
        with self._workbench() as draft:
            draft.write_bytes(data)
            with closing(_open_copy(draft)) as tavern:
                if not keep_seats:
                    tavern.do(access.ShutEveryoneOut())
                tavern.do(NameCampaign(name=self._unused(in_use, name_of(tavern))))
                return self._shelve(tavern)

    def _taken(self, in_use: Tavern) -> set[str]:
        return {tidy(campaign.name) for campaign in self.campaigns(in_use)}

    def _check_unused(self, in_use: Tavern, name: str) -> None:
        if tidy(name) in self._taken(in_use):
            raise TavernError(f"There is a campaign called {quoted(name)}. Pick another name.")

    def _unused(self, in_use: Tavern, name: str) -> str:
        taken = self._taken(in_use)
        unused = name
        for number in count(2):
            if tidy(unused) not in taken:
                break
            ending = f" ({number})"
            unused = name[: MAX_NAME - len(ending)] + ending
        return unused

    @contextmanager
    def _workbench(self) -> Iterator[Path]:
        """Where a campaign is made ready, so that half of one is never on the shelf."""
        bench = self.folder / ".draft"
        shutil.rmtree(bench, ignore_errors=True)  # what a killed program left
        try:
            self.folder.mkdir(0o700, exist_ok=True)
            bench.mkdir(0o700)
            yield bench / "tavern.db"
        except OSError as error:
            raise TavernError(f"Cannot write in {self.folder}: {error.strerror}.") from None
        finally:
            shutil.rmtree(bench, ignore_errors=True)

    def _shelve(self, tavern: Tavern) -> Path:
        """Under a name that nothing has used, lest it inherit a lost campaign's backups."""
        names = (f"campaign-{number}.db" for number in count(2))
        path = self.folder / next(name for name in names if not any(self.folder.glob(f"{name}*")))
        tavern.db.backup(path)
        return path


def download(tavern: Tavern) -> tuple[str, bytes]:
    """A file's name, and a backup to put in it."""
    name = f"{file_stem(name_of(tavern)) or 'campaign'}-{time.strftime('%Y-%m-%d')}.db"
    with TemporaryDirectory() as folder:
        copy = Path(folder) / name
        tavern.db.backup(copy)
        return name, copy.read_bytes()


def _look_into(path: Path) -> Shelved:
    try:
        with closing(Tavern(path)) as tavern:
            return Shelved(path, name_of(tavern))
    except faults.StoreError as fault:
        return Shelved(path, path.name, str(fault))


def _open_copy(draft: Path) -> Tavern:
    try:
        with closing(files.snapshot(draft)) as db:
            backups.check_campaign(db, draft)
        return open_campaign(draft)
    except faults.Damaged as fault:
        raise TavernError(f"That file is damaged ({fault.sign}). Try another copy.") from None
    except faults.StoreError as fault:
        raise TavernError(str(fault).replace(str(draft), "That file")) from None
