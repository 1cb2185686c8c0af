from sapper.accounts import attempts


def test_a_pupil_who_is_locked_out_holds_up_nobody_else_and_only_for_a_while(db):
    assert [attempts.take(db, "ada", "school", 0) for _ in range(11)] == [True] * 10 + [False]
    assert attempts.take(db, "bo", "school", 0)
    assert attempts.take(db, "ada", "home", 0)
    assert not attempts.take(db, "ada", "school", 599_999)
    assert attempts.take(db, "ada", "school", 600_000)


def test_a_class_of_thirty_can_use_all_its_tries_but_an_address_has_no_more(db):
    assert all(attempts.take(db, f"pupil {n % 30}", "school", 0) for n in range(300))
    assert not attempts.take(db, "another", "school", 0)


def test_many_addresses_share_one_limit_for_a_name(db):
    assert sum(attempts.take(db, "ada", f"address {n}", 0) for n in range(60)) == 50
