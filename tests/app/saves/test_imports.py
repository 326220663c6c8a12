"""No import gives a star that was not proved here, and adopted solutions can be given back."""

import random

import pytest

from stow.app.importing import decide
from stow.app.library.refs import PackRef, numbered
from stow.app.saves.boards import board_key
from stow.app.saves.envelope import seal
from stow.app.saves.records import Medal, Record
from stow.formats.links import LevelLink
from stow.hosts.folder import FolderStorage
from stow.hosts.memory import MemoryStorage
from stow.jobs import finish
from tests.app.saves.copies import Copy, lane, pack_text
from tests.app.saves.test_versions import sample
from tests.support import level
from tests.ui.driver import Driver

ROOM = "########\n#      #\n#@$ .  #\n#      #\n########"
KEY = board_key(level(ROOM))
AT_PAR, ROUNDABOUT, OVER_PAR = "RR", "udRR", "RurrdLulldRR"


def solved(solution, title="Rooms"):
    return f"Collection: {title}\n\n{ROOM}\n\nSolution\n{solution}\n\n{lane(5)}"


def play(game, solution):
    game.follow(LevelLink(level(ROOM), 2))
    game.current.session.restart()
    game.walk(solution)


def answer(game, item, are_own):
    finish(decide(game, item, are_own))
    return game.settle().progress.record(KEY)


@pytest.mark.parametrize(("solution", "medal"), [(OVER_PAR, Medal.CLEARED), (AT_PAR, Medal.PAR)])
def test_an_imported_par_gives_no_star_until_it_is_proved_here_even_after_a_restart(solution, medal):
    play(forger := Copy(MemoryStorage()), solution)
    record = forger.progress.record(KEY)
    forger.progress.records.put(KEY, record._replace(par=record.own.pushes))
    forger.open(numbered(1))
    game = Copy(storage := MemoryStorage())
    assert "once its par is proved" in game.paste(forger.export())
    assert game.progress.record(KEY).medal is Medal.CLEARED
    later = Copy(storage).settle()
    assert (later.progress.record(KEY).par, later.progress.record(KEY).medal) == (2, medal)


def test_a_par_that_is_beyond_the_prover_is_searched_for_only_once(monkeypatch):
    game = Copy(sample(2))
    monkeypatch.setattr("stow.app.play.coach.GAME_NODES", 0)
    (elsewhere := Copy(MemoryStorage())).paste(game.export())
    record = elsewhere.settle().progress.generated_record("endless:61")
    assert record.medal is Medal.CLEARED and not elsewhere.progress.awaiting_proof()


def test_taking_an_answer_back_leaves_what_the_player_did_before_and_since():
    play(game := Copy(MemoryStorage()), OVER_PAR)
    pack = game.paste(solved(AT_PAR))
    assert answer(game, pack, True).medal is Medal.PAR
    assert answer(game, pack, False).own.by_pushes == OVER_PAR
    answer(game, pack, True)
    play(game, ROUNDABOUT)
    (elsewhere := Copy(MemoryStorage())).paste(game.export())
    for each in (game, elsewhere):
        assert answer(each, pack, False).own == (ROUNDABOUT, ROUNDABOUT)
        assert each.library.item(pack.name).own_solutions is False


@pytest.mark.parametrize("other_title", ["Rooms", "Another pack"])
def test_taking_an_answer_back_leaves_what_was_adopted_from_another_file(other_title):
    game = Copy(MemoryStorage())
    answer(game, game.paste(solved(ROUNDABOUT, other_title)), True)
    assert answer(game, pack := game.paste(solved(AT_PAR)), True).own.moves == 2
    assert answer(game, pack, False).own.moves == 4


def test_not_mine_takes_nothing_from_a_player_who_played_the_same_moves():
    play(game := Copy(MemoryStorage()), AT_PAR)
    pack = game.paste(solved(AT_PAR))
    assert [answer(game, pack, are_own).medal for are_own in (False, True, False, False)] == [Medal.PAR] * 4


def test_an_answer_that_was_given_to_version_2_can_be_taken_back():
    pack = (game := Copy(sample(2))).library.items[0]
    finish(decide(game, pack, False))
    assert game.progress.record(pack.keys[0]).medal is Medal.NONE


@pytest.mark.parametrize("seed", range(20))
def test_disowning_gives_the_record_that_there_would_have_been_without_the_pack(seed):
    chance = random.Random(seed)
    lines = ["".join(chance.choices("rR", k=chance.randint(1, 4))) for _ in range(8)]
    wins = [Record.of_wins([(lurd, chance.choice([0, 1, len(lurd)]))]) for lurd in lines]
    packs = [chance.choice(["", "", "a", "b"]) for _ in lines] + ["a"]
    with_it = without = Record()
    for win, pack in zip([*wins, wins[0]], packs, strict=True):
        with_it = with_it.merged(win := win.adopted_from(pack))
        without = without if pack == "a" else win.merged(without)
    assert with_it.disowned("a", lines) == without


def test_the_answer_can_be_changed_from_the_pack_s_menu():
    game = Driver()
    game.paste(solved(AT_PAR))
    game.tap("They are mine", "Levels")
    assert "1 of 2 cleared" in game.status
    game.tap("more", "whose", "Not mine")
    assert "0 of 2 cleared" in game.status and "no longer count" in game.status


def test_a_bare_copy_of_a_pack_whose_question_is_open_is_not_said_to_have_solutions():
    game = Driver()
    game.paste(solved(AT_PAR))
    game.key("escape")
    game.paste(f"Collection: Rooms\n\n{ROOM}\n\n{lane(5)}")
    assert game.screen == "HomeScreen" and "already in My levels" in game.status
    assert game.game.library.items[0].is_undecided


@pytest.mark.parametrize("keys", ["", "l", "v"], ids=["playing", "listing", "reviewing"])
def test_a_pack_that_is_removed_in_another_window_is_left_for_the_earlier_place(tmp_path, keys):
    game = Driver(numbered(7), storage=FolderStorage(tmp_path))
    game.paste(pack_text("Lanes", 3, 4))
    game.keys(f"right {keys}")
    (other := Copy(tmp_path)).remove(other.library.items[0])
    other.settle()
    (tmp_path / "later").touch()
    game.wait(2)
    assert game.game.ref == numbered(7) and "was removed" in game.status and game.screen != "PackScreen"
    assert Copy(tmp_path).ref == numbered(7) and not list(tmp_path.glob("attempts-*"))


def test_a_pack_s_faults_are_saved_as_ids_and_old_sentences_still_show():
    game = Copy(storage := MemoryStorage())
    pack = game.paste(f"{lane(2)}\n\n#####\n# $.#\n#####")
    assert not any("no player" in text or "Pasted" in text for text in storage.values.values())
    assert "There is no player." in str(Copy(storage).library.level(pack, 2).complaint)

    old = {f"{pack.name}-000001": game.library.level(pack, 1)._asdict() | {"error": ""}}
    storage.values[f"levels-{pack.name}-0000"] = seal(old | {f"{pack.name}-000002": {"error": "Old {0}."}}, 2)
    storage.values[f"extras-{pack.name}-00000"] = seal({f"{pack.name}-000000": {"faults": ["Old {1}."]}}, 2)
    shown = Driver(PackRef(pack.name, 1), storage=storage)
    shown.tap("Levels", "item-" + pack.name, "level-2")
    assert "Old {0}." in shown.status
    shown.tap("more", "Faults")
    assert "Old {1}." in shown.status


def test_the_report_counts_packs_and_says_why_another_level_is_open():
    (elsewhere := Copy(MemoryStorage())).paste(solved(AT_PAR))
    elsewhere.open(numbered(2))
    report = Copy(MemoryStorage()).paste(elsewhere.export())
    assert "Imported 1 pack or link." in report and "draft" not in report
    assert "the level that was open when you exported" in report


def test_the_report_speaks_of_no_levels_only_if_nothing_else_came():
    elsewhere = Copy(MemoryStorage())
    assert "progress on 0 levels" in Copy(MemoryStorage()).paste(elsewhere.export())
    elsewhere.paste(f"{ROOM}\n\n{lane(5)}")
    assert Copy(MemoryStorage()).paste(elsewhere.export()).startswith("Imported 1 pack or link.")
