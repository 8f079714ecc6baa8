import pytest
from scene import Scene

from taverndice.tavern import audit


@pytest.fixture
def scene(db):
    """Ada, Bram and Cora with 100 gp each. Whatever a test does, the books must balance."""
    made = Scene(db)
    yield made
    assert audit.faults(made.tavern) == []
    made.tavern.db.close()
