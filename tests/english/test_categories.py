import pytest

from toader_service.english.categories import HARMLESS, category


def test_everyday_nouns_are_harmless_in_any_inflection():
    words = "orange oranges geese teapots pirates wolves foxes scorpion rain dragons shy"
    assert [word for word in words.split() if category(word) not in HARMLESS] == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("nazis islam sikhs mexicans lesbians marxism hijabs quakers", "group"),
        ("heroin genocide", "sensitive"),
        ("toddlers children", "child"),
        ("liars burglary", "accusation"),
        ("spooning noose mayor", "other"),
        ("venkataraman qwfp", None),
    ],
)
def test_other_words_have_their_own_categories(words, expected):
    assert {word: category(word) for word in words.split()} == dict.fromkeys(
        words.split(), expected
    )


def test_two_ordinary_words_can_make_a_group():
    assert [category(words) for words in ("white", "people", "white people")].count("group") == 1
    assert category("white people") == "group"
