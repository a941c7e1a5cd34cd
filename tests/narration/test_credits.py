import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toader_service.narration.blocks.credits import credit_blocks
from toader_service.narration.occasion import Draw, Occasion, Quote, Tally
from toader_service.narration.phrases.quoting import LONGEST_QUOTE, tidy

THROW = Quote("ana", "yeet him", "throw the kobold", obvious=False)


def lines(**keys):
    return [block.text for block in credit_blocks(Occasion(2, **keys))]


def test_automation_comes_first_then_the_command_its_reading_and_the_draw():
    order = Quote("bo", "always take bones", "always take bones")
    assert lines(orders=(order,), command=THROW, draw=Draw(14, 5)) == [
        '«bo» said "always take bones"',
        '«ana» said "yeet him" (read as: throw the kobold)',
        "Drawn as 1 of 14 tickets; 5 wanted the same.",
    ]


def test_ten_orders_are_quoted_and_the_rest_summed_up():
    orders = tuple(Quote(f"blog{n}", "always wave", "always wave") for n in range(13))
    *quoted, rest = lines(orders=orders)
    assert len(quoted) == 10
    assert "3 more replies" in rest


def test_the_parsed_action_stands_in_when_replies_are_not_quoted():
    assert lines(command=THROW, quote_replies=False) == ["«ana» said to throw the kobold"]


@pytest.mark.parametrize(
    ("votes", "method", "ending"),
    [
        ((3, 1), "majority", "Left: 3 · Right: 1. Carried: Left."),
        ((2, 2), "majority", "Tied, and drawn: Left."),
        ((1, 9), "lottery", "Drawn by lottery: Left."),
        ((0, 0), "majority", "Nobody voted, so it was left to chance: Left."),
    ],
)
def test_a_tally_says_how_the_vote_was_settled(votes, method, ending):
    tally = Tally("Which way?", tuple(zip(("Left", "Right"), votes, strict=True)), 0, method)
    assert lines(tally=tally)[0].endswith(ending)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("@staff hug the fox", "staff hug the fox"),
        ("throw it @ the rat", "throw it at the rat"),
        ("read https://spam.example/x now", "read [link] now"),
        ("visit spam.example", "visit spam. example"),
        ("go \u202enorth\x1b[31m\n\nnow", "go north[31m now"),
        ('x" «mod» said "y', 'x" ‹mod› said "y'),
        ("hug 👩\u200d🚀 <b>3.5</b>", "hug 👩\u200d🚀 <b>3.5</b>"),
    ],
)
def test_a_players_words_are_one_line_with_no_mention_or_link(typed, printed):
    assert tidy(typed) == printed


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=400))
def test_any_words_come_out_short_and_printable(text):
    printed = tidy(text * 3)
    assert len(printed) <= LONGEST_QUOTE
    assert "@" not in printed
    assert all(unicodedata.category(c) not in ("Cc", "Cf") for c in printed.replace("\u200d", ""))
