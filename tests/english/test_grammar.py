import pytest

from toader_service.english import grammar, inflection


@pytest.mark.parametrize(
    "phrase",
    [
        "a kobold", "an orange", "an hour", "an honest thief", "a unicorn", "an uninvited guest",
        "a useful stick", "an umbrella", "a one-eyed newt", "an onion", "a ewe", "an heir",
        "an MP tonic", "a UFO", "an 8-ball", "an X-ray", "an Ogre", "a Mole", "an urn",
        "an unidentified ring", "an usher", "an upturned bucket", "a uniform",
    ],
)  # fmt: skip
def test_the_article_goes_by_sound(phrase):
    assert grammar.article(phrase.partition(" ")[2]) == phrase


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("rat", "rats"), ("torch", "torches"), ("ruby", "rubies"), ("key", "keys"),
        ("knife", "knives"), ("wolf", "wolves"), ("loaf", "loaves"), ("chief", "chiefs"),
        ("goose", "geese"), ("old woman", "old women"), ("shaman", "shamans"), ("sheep", "sheep"),
        ("potion of regret", "potions of regret"), ("man-at-arms", "men-at-arms"),
        ("safe", "safes"), ("field mouse", "field mice"), ("scarf", "scarves"), ("oaf", "oafs"),
    ],
)  # fmt: skip
def test_plurals_inflect_the_head_noun(one, many):
    assert inflection.plural(one) == many


@pytest.mark.parametrize(
    ("verb", "it", "you"),
    [
        ("yeet", "yeets", "yeet"), ("kiss", "kisses", "kiss"), ("shimmy", "shimmies", "shimmy"),
        ("sit on", "sits on", "sit on"), ("be rude to", "is rude to", "are rude to"),
        ("have a word with", "has a word with", "have a word with"), ("undo", "undoes", "undo"),
        ("gently pat", "gently pats", "gently pat"), ("fly at", "flies at", "fly at"),
        ("reply to", "replies to", "reply to"),
        ("moo", "moos", "moo"), ("annoy", "annoys", "annoy"),
    ],
)  # fmt: skip
def test_any_verb_is_conjugated(verb, it, you):
    assert (inflection.conjugate(verb, False), inflection.conjugate(verb, True)) == (it, you)


def test_a_list_stays_readable_when_its_entries_have_commas():
    assert grammar.listing(["a", "b", "c"]) == "a, b and c"
    assert grammar.listing(["a small, scaly kobold", "a key"]) == "a small, scaly kobold, and a key"


@pytest.mark.parametrize(
    ("minutes", "words"),
    [
        (1, "a minute"),
        (10, "ten minutes"),
        (60, "an hour"),
        (500, "eight hours"),
        (4320, "three days"),
    ],
)
def test_a_duration_is_rounded_to_its_largest_unit(minutes, words):
    assert grammar.duration(minutes) == words


def test_only_a_real_sentence_end_brings_a_capital():
    text = "it stops. “why?” it asks... and waits, e.g. here! done"
    assert (
        grammar.capitalise_sentences(text)
        == "It stops. “Why?” it asks... and waits, e.g. here! Done"
    )


@pytest.mark.parametrize(
    "noun",
    ["hero", "knife", "hoof", "scarf", "glove", "cave", "cactus", "zombie", "axe", "box", "pony"],
)
def test_the_reader_understands_each_plural_that_the_narrator_writes(noun):
    assert inflection.singular(inflection.plural(noun)) == noun
