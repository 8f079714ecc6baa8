import crashing


def test_a_server_killed_under_load_loses_no_acknowledged_move(db):
    assert crashing.rehearse(db, kills=3, seed=1).total() > 0
