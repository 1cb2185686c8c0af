"""A whole game of each kind between two browsers, with a watcher and every kind of trouble."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.flags.page import FlagsPage
from tests.browser.friends_page import Visitor, end_turn, race, restart, to_move
from tests.browser.minefield.page import PLAY_ON

LABELS = "cells => cells.map(cell => cell.ariaLabel.match(/shows \\d|blown up/)[0])"


@pytest.fixture
def company(page, phone, open_page):
    return Visitor(page), Visitor(phone), Visitor(open_page())


def gather(company, title, *choices):
    ann, bo, watcher = company
    link = ann.invite(title, "Ann", *choices)
    watcher.page.goto(link)
    expect(watcher.button("Accept")).to_be_visible()
    bo.accept(link, "<i>Bo")
    expect(watcher.notice).to_contain_text("You are watching")
    expect(watcher.button("Resign")).to_be_disabled()
    expect(ann.rival).to_contain_text("<i>Boconnected")
    for visitor in company:
        expect(visitor.page.get_by_role("dialog")).to_have_count(0)


def play_again(company, winner):
    """Agrees on a rematch, which swaps the seats and keeps the score."""
    ann, bo, _ = company
    finished = ann.page.url
    ann.press("Rematch")
    expect(bo.page).to_have_title(re.compile(r"^Rematch\?"))
    bo.press("Decline")
    expect(ann.notice).to_have_text("<i>Bo declined a rematch.")
    expect(bo.notice).to_have_text("You declined a rematch.")
    ann.pause()
    ann.press("Rematch")
    bo.press("Accept")
    for visitor in company:
        expect(visitor.page).not_to_have_url(finished)
    expect(bo.you).to_have_attribute("data-seat", "0")
    expect(ann.you).to_have_attribute("data-seat", "1")
    expect(winner.score).to_have_text("1\u20130")
    return finished


def test_minefield(company, server):
    ann, bo, watcher = company
    gather(company, "Minefield", "Short game: 2", "20 min")
    mover = to_move(ann, bo)
    expect(mover.page).to_have_title(re.compile("Your turn"))
    expect(watcher.page).to_have_title(re.compile("(Ann|Bo)\u2019s turn"))
    for player in (ann, bo):
        expect(player.page.locator("[data-edge=near] [data-place=home]")).to_contain_text("You")
        expect(player.button("Hint")).to_be_hidden()

    tab = mover.second_tab()
    answers = race(*((it, lambda it=it: it.page.keyboard.press("e")) for it in (mover, tab)))
    assert answers == ["refused", "update"]
    assert [event.get("why") for event in server.events(ann.room)].count("stopped") == 1
    tab.page.close()

    for trouble in (bo.page.reload, ann.drop_socket, lambda: restart(server, *company)):
        trouble()
        end_turn(to_move(ann, bo))

    for player in (ann, bo):
        player.page.evaluate(f"void (window.playing = setInterval({PLAY_ON}, 10))")
    expect(watcher.page.locator("main")).to_have_attribute("data-phase", "over", timeout=120_000)
    for player in (ann, bo):
        player.page.evaluate("clearInterval(playing)")
    won = next(event for event in server.events(ann.room) if event["kind"] == "won")
    winner, name = (ann, "Ann") if won["side"] == "south" else (bo, "<i>Bo")
    for visitor in company:
        expect(visitor.status).to_contain_text(f"{'You' if visitor is winner else name} won, by 2")
    boards = [it.page.get_by_role("gridcell").evaluate_all(LABELS) for it in company]
    assert boards[0] == boards[1][::-1] == boards[2]

    finished = play_again(company, winner)
    to_move(ann, bo)
    for player, verdict in ((bo, "The dice were fair"), (ann, "If your friend\u2019s browser")):
        player.page.goto(f"{finished}/review")
        expect(player.page.locator("#dice-check")).to_contain_text(verdict)


def test_flags(company, server):
    ann, bo, watcher = company
    gather(company, "Flags")
    boards = {visitor: FlagsPage(visitor.page, server) for visitor in company}
    started = next(event for event in server.events(ann.room) if "mines" in event)
    mines = [tuple(square) for square in started["mines"]]
    row, col = mines[0]
    number = next(
        square
        for square in product(range(started["height"]), range(started["width"]))
        if square not in mines and max(abs(square[0] - row), abs(square[1] - col)) == 1
    )

    def find_mine(player):
        player.wait_for("choosing")
        boards[player].click(mines.pop())

    expect(ann.page).to_have_title(re.compile("Your turn"))
    for visitor in (bo, watcher):
        expect(visitor.page).to_have_title(re.compile("Ann\u2019s turn"))
        boards[visitor].at(mines[-1]).click()
    tab = ann.second_tab()
    answers = race(
        (ann, boards[ann].at(mines.pop()).click),
        (tab, FlagsPage(tab.page, server).at(mines.pop()).click),
    )
    assert answers == ["refused", "update"]
    tab.page.close()
    ann.wait_for("choosing")
    boards[ann].click(number)
    expect(bo.page).to_have_title(re.compile("Your turn"))

    for trouble in (bo.page.reload, bo.drop_socket, lambda: restart(server, *company)):
        trouble()
        find_mine(bo)
    expect(boards[watcher].scores).to_have_text(["1", "3"])
    assert "*" not in "".join(boards[watcher].rows())
    for _ in range(23):
        find_mine(bo)
    expect(bo.status).to_have_text("You won, 26 to 1.")
    for visitor in (ann, watcher):
        expect(visitor.status).to_have_text("<i>Bo won, 26 to 1.")
    assert boards[ann].rows() == boards[bo].rows() == boards[watcher].rows()

    play_again(company, bo)
    bo.wait_for("choosing")
    bo.press("Resign", "Yes, resign")
    expect(watcher.status).to_have_text("<i>Bo resigned. Ann won.")
    expect(ann.score).to_have_text("1\u20131")
