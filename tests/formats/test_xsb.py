from hypothesis import given
from hypothesis import strategies as st

from stow.formats.xsb import parse_board, write_board


@given(st.lists(st.text("#@+$*. ", min_size=1, max_size=9), min_size=1, max_size=9))
def test_any_draft_survives_the_round_trip(rows):
    draft = parse_board(rows)
    assert parse_board(write_board(draft).split("\n")) == draft


def test_each_mark_lands_on_its_square():
    draft = parse_board(["#@$", ".*+"])
    assert (draft.walls, draft.players, draft.crates, draft.goals) == (0b1, 0b1000010, 0b100100, 0b1110000)


def test_writing_is_plain_and_has_no_trailing_spaces():
    assert write_board(parse_board(["_###--", "#pbBP#", "", "#"])) == " ###\n#@$*+#\n-\n#"
