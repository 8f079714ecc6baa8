import shutil

import pytest
from scene import Scene

from taverndice.tavern import audit
from taverndice.tavern.store.database import Store
from taverndice.tavern.tavern import Tavern

_MADE = {}


@pytest.fixture
def files_of(tmp_path, tmp_path_factory):
    """Fills the test's folder with what `make` writes there. Later tests get a copy."""

    def files_of(make):
        if made := _MADE.get(make.__code__):
            shutil.copytree(made, tmp_path, dirs_exist_ok=True)
        else:
            make()
            _MADE[make.__code__] = shutil.copytree(tmp_path, tmp_path_factory.mktemp("made") / "it")

    return files_of


@pytest.fixture
def scene(db, files_of, rechecked):
    """Ada, Bram and Cora with 100 gp each. Whatever a test does, the books must balance."""
    files_of(lambda: Store(db).close())
    made = Scene(db)
    yield made
    assert audit.faults(made.tavern) == []
    made.tavern.db.close()


@pytest.fixture
def wait(scene, monkeypatch):
    def wait(seconds):
        monkeypatch.setattr(Tavern, "now", scene.tavern.now + seconds)

    wait(0)
    return wait
