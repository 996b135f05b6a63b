import pytest

from games.bitsets import members
from games.game import Refusal
from games.squares import read_square, square_name


def test_every_name_reads_back():
    assert [square_name(square, 26) for square in (0, 1, 26, 675)] == ["a1", "b1", "a2", "z26"]
    assert all(read_square(square_name(square, 26), 26) == square for square in range(676))


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" E4. ", "e4"), ("е4", "e4"), ("А1", "a1"), ("В2", "b2"), ("с3", "c3"), ("Н8", "h8"), ("д5", "d5")],
)
def test_squares_as_phones_type_them(typed, name):
    assert square_name(read_square(typed, 8), 8) == name


@pytest.mark.parametrize("text", ["", "e", "4", "в 5", "e٤", "e²", "e" + "9" * 5000])
def test_other_text_is_no_square(text):
    assert read_square(text, 8) is None


@pytest.mark.parametrize("name", ["i1", "a9", "a0"])
def test_a_square_off_the_board_is_refused(name):
    assert read_square(name, 8) == Refusal("off_board", {"square": name, "last": "h8"})


def test_members_of_a_mask():
    assert list(members(0b101001 | 1 << 700)) == [0, 3, 5, 700]
