from benchmarks.faults import __main__ as faults


def test_games_and_races_survive_killed_servers_and_a_crash_of_postgresql(postgres):
    club = faults.run(postgres, kills=2, restarts=1, pairs=2)
    assert club.faults == []
    assert club.counts["connections"] > 2 * club.counts["games"]
    assert club.counts["races"]
    assert club.counts["race clicks"]
