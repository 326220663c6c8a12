"""Warm-ups, and the nudge that names an idea."""

import pytest

from stow.app.library.refs import numbered
from stow.app.play import coach
from stow.app.saves.records import Medal
from stow.formats.xsb import write_board
from stow.grading.ideas import IDEAS
from tests.app.saves.copies import exported
from tests.own_games import game_of, titled
from tests.ui.boards import DEPOT, LANE, slow_runner
from tests.ui.driver import PHONE, Driver
from tests.ui.practice_scenes import struggling

slow = pytest.mark.slow


def on_phone(start=None, **more):
    return Driver(start, PHONE, paints=False, **more)


def warm_up(game):
    game.tap("Menu", "warm-up", "confirm")
    return game


@pytest.mark.slow
def test_a_player_who_struggles_warms_up_restarts_and_earns_the_star():
    game = struggling(on_phone)
    game.moves(attempt := game.play.coach.par.solution[:3])
    game.tap("Warm up")
    assert "It counts as help." in game.status and not game.play.assisted
    game.tap("confirm")
    pars = []
    while game.screen == "WarmUpScreen":
        pars.append(game.shell.top.session.par)
        game.win()
        assert "Warm-up done." in game.status
        assert game.game.current.record.medal is Medal.NONE and not game.game.progress.has_won()
        assert game.play.history.lurd == attempt and game.play.assisted
        game.tap("continue")
    assert len(pars) > 2 and pars == sorted(set(pars)) and pars[-1] < game.play.par
    assert game.counters == (0, 0) and game.game.current.attempts.tries[0].lurd(3) == attempt
    game.win()
    assert game.game.current.record.medal is Medal.PAR


@slow
def test_leaving_keeps_the_attempt_and_the_place_on_the_ladder_even_through_a_reload_and_an_export():
    game = on_phone(numbered(14))
    game.moves(attempt := game.play.coach.par.solution[:3])
    warm_up(game).keys("n n")
    elsewhere = on_phone()
    elsewhere.paste(exported(game.game))
    for later in (on_phone(storage=game.host.storage), elsewhere):
        assert later.play.history.lurd == attempt and "With help." in later.status
        assert warm_up(later).status.startswith("Warm-up 3 of")
    elsewhere.tap("Menu", "shorter")
    assert elsewhere.status.startswith("Warm-up 2 of")
    elsewhere.tap("back")
    assert elsewhere.screen == "HomeScreen" and elsewhere.play.history.lurd == attempt


@slow
def test_a_large_level_warms_up_on_a_solution_that_is_not_proved_shortest(monkeypatch):
    monkeypatch.setattr(coach, "GAME_NODES", 20_000)
    game = warm_up(on_phone(DEPOT))
    assert game.play.par is None and game.status.startswith("Warm-up 1 of")
    assert game.shell.top.session.coach.par.pushes < game.play.coach.par.at_least
    game.win()
    assert "Warm-up done." in game.status


def test_a_level_with_no_shorter_ending_says_so_and_costs_nothing():
    game = warm_up(on_phone(LANE))
    assert game.screen == "HomeScreen" and "no shorter ending" in game.status and not game.play.assisted


@slow
def test_a_level_with_no_known_solution_says_so(monkeypatch):
    monkeypatch.setattr(coach, "GAME_NODES", 0)
    game = on_phone(numbered(57))
    game.tap("Menu", "warm-up")
    assert game.screen == "HomeScreen" and "Stow knows none" in game.status


@slow
def test_leaving_before_an_ending_is_shown_is_not_help():
    game = on_phone(numbered(40), runner=slow_runner())
    while not game.play.par:
        game.frame()
    warm_up(game)
    assert "Finding the endings" in game.status
    game.key("escape")
    game.wait(20)
    assert game.screen == "HomeScreen" and not game.play.assisted


@slow
def test_an_import_ends_the_warm_up_and_the_help_stays_seen():
    game = on_phone(numbered(14))
    before = exported(game.game)
    warm_up(game).paste(before)
    assert game.screen == "HomeScreen" and game.play.assisted


@slow
def test_a_game_without_hints_has_no_nudge_or_warm_up():
    game_of(titled(1, 2), without="hints")
    game = on_phone()
    assert "nudge" not in game.controls
    game.tap("Menu")
    assert "warm-up" not in game.controls


@pytest.mark.sweep(every=9)
@pytest.mark.parametrize("idea", IDEAS, ids=lambda idea: idea.id)
def test_a_nudge_names_an_idea_only_while_the_position_needs_one(idea):
    game = on_phone(write_board(idea.example.draft))
    game.key("g")
    named = game.play.hints.idea
    assert IDEAS.index(named) >= IDEAS.index(idea)  # the rarest of those that are needed
    assert f"“{named.name}”. {named.sentence}" in game.status and not game.play.assisted
    game.moves(idea.example_moves[:-1])
    game.key("g")
    assert "Nudge 1 of 2. Move the ringed crate" in game.status
