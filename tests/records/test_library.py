from dataclasses import replace

import pytest

from sapper.accounts.game_deletion import delete_game
from sapper.core.game import IllegalMoveError
from sapper.minesweeper import events as ev
from sapper.records import library
from sapper.server.library_filters import read_search
from tests.records.test_results import after, begun, imported, store, won


def lost(elapsed_ms):
    state = begun()
    state = after(state, ev.Open(min(state.layout.mines)), ev.GiveUp())
    return replace(state, elapsed_ms=elapsed_ms)


def test_pages_follow_a_measure_and_games_without_it_come_last(db, monkeypatch):
    monkeypatch.setattr(library, "PAGE_SIZE", 2)
    slow, fast, middle = (store(db, "ann", won(seconds)) for seconds in (90, 30, 60))
    unfinished = store(db, "ann", begun())
    for order, rooms in (("asc", [slow, middle, fast]), ("desc", [fast, middle, slow])):
        search = read_search({"sort": "bbbv_per_second", "order": order, "imported": "0"})
        first = library.page(db, "ann", search)
        second = library.page(db, "ann", search, first.next)
        assert [it.room for it in first.games + second.games] == [*rooms, unfinished]
        assert library.page(db, "ann", search, second.previous, backwards=True) == first


def test_a_quick_loss_comes_after_the_wins_in_any_order_but_by_date(db, monkeypatch):
    monkeypatch.setattr(library, "PAGE_SIZE", 3)
    fast, slow = (store(db, "ann", won(seconds)) for seconds in (30, 90))
    quick, long = (store(db, "ann", lost(ms)) for ms in (100, 900_000))
    for sort, order, rooms in (
        ("time_ms", "asc", [fast, slow, quick, long]),
        ("time_ms", "desc", [slow, fast, long, quick]),
        ("bbbv_per_second", "desc", [fast, slow, quick, long]),
    ):
        search = read_search({"sort": sort, "order": order})
        first = library.page(db, "ann", search)
        second = library.page(db, "ann", search, first.next)
        assert [it.room for it in first.games + second.games] == rooms


@pytest.mark.parametrize("order", ["asc", "desc"])
def test_the_bound_from_the_latest_games_drops_no_game_from_a_page(db, monkeypatch, order):
    monkeypatch.setattr(library, "PAGE_SIZE", 2)
    for seconds in (50, None, 30, 70, 50, 90, None, 50, 40, 80, None, 50, 60):
        store(db, "ann", won(seconds) if seconds else begun())
    for ms in (100, 900_000):
        store(db, "ann", lost(ms))
    search = read_search({"sort": "bbbv_per_second", "order": order})

    def there_and_back():
        pages = [library.page(db, "ann", search)]
        while pages[-1].next:
            pages.append(library.page(db, "ann", search, pages[-1].next))
        while pages[-1].previous:
            pages.append(library.page(db, "ann", search, pages[-1].previous, backwards=True))
        return pages

    unbounded = there_and_back()
    monkeypatch.setattr(library, "SAMPLE_SIZE", 9)
    assert len(unbounded) == 15
    assert there_and_back() == unbounded


def test_only_a_game_that_does_not_count_is_deleted(db):
    counted, file = store(db, "ann", won()), store(db, "ann", imported("a file"))
    delete_game(db, "ann", file)
    with pytest.raises(IllegalMoveError, match="This game counts"):
        delete_game(db, "ann", counted)
    assert [it.room for it in library.page(db, "ann", library.Search()).games] == [counted]


def test_a_bad_filter_is_explained(client):
    for name in ("game", "level", "result", "mode", "nf", "from", "sort", "after"):
        answer = client.http.get("/games", params={name: "nonsense"})
        assert (answer.status_code, 'class="form-error" role="alert">' in answer.text) == (
            400,
            True,
        )
