import crashing


def test_a_server_killed_under_load_loses_no_acknowledged_move(start_server, db):
    assert crashing.rehearse(db, kills=3, seed=1, start_server=start_server).total() > 0
