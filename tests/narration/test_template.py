import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.narration.things import thing
from toader_service.narration.phrases.naming import Voice
from toader_service.narration.template import fill

MARL = thing("human", own_name="Marl", pronoun="they")
KOBOLD = thing("kobold")
WITCH = thing("witch", pronoun="she")
BARD = thing("bard", pronoun="they")
SHOES = thing("running shoes", "item", grammar="plural")
OIL = thing("oil", "item", grammar="mass")
RATS = [thing("rat", label=label) for label in "ABC"]


def said(template, **roles):
    return fill(template, Voice(MARL), roles)


@pytest.mark.parametrize(
    ("actor", "target", "sentence"),
    [
        (MARL, KOBOLD, "You miss the kobold and are sorry."),
        (KOBOLD, MARL, "The kobold misses you and is sorry."),
        (SHOES, RATS[1], "The running shoes miss rat B and are sorry."),
        (RATS, [KOBOLD, MARL], "The three rats miss you and the kobold and are sorry."),
        (WITCH, WITCH, "The witch misses herself and is sorry."),
        (MARL, MARL, "You miss yourself and are sorry."),
    ],
)
def test_one_template_serves_every_subject(actor, target, sentence):
    template = "{actor} miss[es] {target} and [are|is] sorry."
    assert said(template, actor=actor, target=target) == sentence


def test_verbs_agree_with_each_sentences_first_role_or_a_named_one():
    template = "{actor} wave[s]. {target} wave[s] back. There [target: are|is] {a target}."
    assert (
        said(template, actor=MARL, target=WITCH)
        == "You wave. The witch waves back. There is a witch."
    )


def test_singular_they_takes_a_plural_verb_and_a_name_takes_a_singular_one():
    assert (
        said("{actor} sing[s]. {actor:they} [are|is] flat.", actor=BARD)
        == "The bard sings. They are flat."
    )
    assert said("{hero:name} [are|is] here.") == "Marl is here."


def test_indefinites_follow_the_kind_of_noun():
    things = [SHOES, OIL, thing("egg", "item"), *RATS]
    assert (
        said("{a target}", target=things) == "Some running shoes, some oil, an egg and three rats"
    )


def test_possessives_and_pronouns():
    template = "{actor's} hat, {target's} hat, {other's} laces, {target:their} cat, {target:them}"
    assert said(template, actor=MARL, target=WITCH, other=SHOES) == (
        "Your hat, the witch's hat, the running shoes' laces, her cat, her"
    )


def test_a_long_list_is_summed_up():
    things = [thing(name, "item") for name in ("a1", "b", "c", "d", "e", "f", "g", "h")]
    assert said("{target}", target=things).endswith("the e and three other things")


def test_plain_values_have_forms_too():
    template = "{actor} {word:s} {amount:times} in {time:minutes} for {price}"
    assert said(template, actor=WITCH, word="cry out", amount=2, time=120, price=1250) == (
        "The witch cries out twice in two hours for 1,250"
    )


def test_a_value_is_never_read_as_a_template():
    assert said("You say {word}", word="{hero} [a|b]") == "You say {hero} [a|b]"


def test_a_missing_role_is_something():
    assert said("{actor} hit[s] {nonsense} with {other:their} {oops", actor=None) == (
        "Something hits something with its {oops"
    )


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"{}[]|:. 's", "actor", "a ", "amount", "word", "they", "es", "bare"])
    )
)
def test_any_template_gives_text(pieces):
    for actor in (MARL, RATS, None, []):
        assert isinstance(said("".join(pieces), actor=actor, amount=3, word=""), str)
