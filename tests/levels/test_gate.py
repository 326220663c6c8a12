import pytest

from stow.jobs import Budget, finish
from stow.levels.gate import Passed, Reason, gate
from stow.rules.grid import squares
from stow.rules.level import Fault, Origin
from stow.rules.moves import replay
from tests.support import draft

AMPLE = Budget(100_000)
WALLED_OFF = "#########|#@$.#$#.#|#########"
OPEN_ROOM = "########|#      #|# $$ $ #|#  @   #|#.  . .#|########"
REFUSALS = {
    "too large": (Reason.TOO_LARGE, f"{'#' * 61}|#@$.#|#####", "60 squares", []),
    "no player": (Reason.NO_PLAYER, "#####|#$$.#|#####", "no player", []),
    "two players": (Reason.SEVERAL_PLAYERS, "######|#@$.@#|######", "2 players", [(1, 1), (4, 1)]),
    "a gap": (Reason.LEAK, "#####|#@$.#|### #", "gap", [(3, 2)]),
    "no crate": (Reason.NO_CRATE, "#####|#@ .#|#####", "no crate", []),
    "unequal, though also stuck": (
        Reason.UNEQUAL,
        "######|#$@$.#|######",
        "2 crates, 1 goal",
        [(1, 1), (3, 1)],
    ),
    "walled off": (Reason.WALLED_OFF, WALLED_OFF, "walled off", [(5, 1), (7, 1)]),
    "corner": (Reason.STUCK, "#####|#$@.#|#####", "corner", [(1, 1)]),
    "dead square": (Reason.STUCK, "#####|# $ #|#@ .#|#####", "dead square", [(2, 1)]),
    "block": (Reason.STUCK, "########|# $$ ..#|#@     #|########", "block", [(2, 1), (3, 1)]),
    "frozen": (Reason.STUCK, "#######|#     #|# #$  #|#  $# #|#@ .. #|#######", "stuck", [(3, 2), (3, 3)]),
    "solved": (Reason.SOLVED, "####|#@*#|####", "already solved", [(2, 1)]),
    "impossible": (Reason.IMPOSSIBLE, "######|#@.$ #|######", "impossible", []),
}


def judge(rows, origin=Origin.EDITOR, budget=AMPLE):
    return finish(gate(draft(rows.replace("|", "\n")), origin, budget))


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_gives_the_first_reason_and_the_squares_at_fault(name):
    reason, rows, words, at_fault = REFUSALS[name]
    refusal = judge(rows)
    assert refusal.reason is reason and words in refusal.message
    assert [draft(rows.replace("|", "\n")).grid.xy(square) for square in squares(refusal.squares)] == at_fault


def test_running_out_of_budget_refuses_without_saying_impossible():
    refusal = judge(OPEN_ROOM, budget=Budget(1))
    assert refusal.reason is Reason.UNVERIFIED
    assert "could not verify" in refusal.message and "impossible" not in refusal.message


def test_every_reason_is_tested_and_every_fault_is_a_reason():
    assert {reason for reason, *_ in REFUSALS.values()} == set(Reason) - {Reason.UNVERIFIED}
    assert set(Fault.__members__) <= set(Reason.__members__)


def test_a_pass_carries_a_proof_that_wins():
    passed = judge("#######|#@ $ .#|#######")
    assert passed.par == 2
    assert passed.level.is_solved(replay(passed.level, passed.proof.solution).position)


def test_what_is_walled_off_in_an_imported_level_is_scenery_and_stays():
    passed = judge(WALLED_OFF, Origin.IMPORTED)
    assert isinstance(passed, Passed) and passed.level.draft.crates.bit_count() == 2


def test_a_cornered_crate_on_its_goal_is_no_fault():
    assert judge("######|#*@$.#|######").par == 1
