"""The candidates that the word lists and the grammar find in a clause."""

from collections.abc import Iterator
from dataclasses import replace

from toader_service.engine.plan import Repeal
from toader_service.language.data import listed, pattern
from toader_service.language.frames import orders
from toader_service.language.frames.deeds import make_deed
from toader_service.language.frames.traits import find_trait
from toader_service.language.proposing.candidate import Asked, Candidate, Kind, Source
from toader_service.language.proposing.context import Context, Setting
from toader_service.language.syntax.lexicon import Sense
from toader_service.language.syntax.mood import (
    Request,
    find_late_request,
    find_request,
    find_verbless_request,
    reads_as_noun,
    strip_fillers,
)
from toader_service.language.syntax.triggers import Terms
from toader_service.language.text.clauses import Clause

_LONGEST_NAME = 7  # words


def propose(setting: Setting, context: Context) -> list[Candidate]:
    """Nothing, if the clause holds only terms or fillers. One of them always does nothing."""
    found = list(_set_wordings(setting, context))
    if not found and not strip_fillers(setting.action.words):
        return []
    found = found or list(_by_grammar(setting, context))
    if all(candidate.acts for candidate in found):
        found.append(Candidate("remark"))
    clause = setting.whole
    if clause.question or pattern("asks").match(" ".join(strip_fillers(clause.words))):
        found.append(Candidate("question"))
    return found


def ask(request: Request, setting: Setting, context: Context) -> Asked:
    """The request as a deed, for whoever was spoken to."""
    hearer, scene = context.hearer.thing, context.talk.scene
    own = setting.action.words[:1] in (("i",), ("we",), ("hero",))
    if hearer and not (request.actor or own) and (scene.is_ally(hearer) or _is_for_hearer(request)):
        request = replace(request, actor=hearer)
    lone = not request.rest and " " not in request.said and context.last is None
    if lone and context.talk.mentions and request.sense.verb in listed("needing_objects"):
        request = replace(request, rest=() if request.actor else ("it",))  # "so round. befriend"
    deed = make_deed(request, context.talk)
    return Asked(request, deed, context.terms_for(setting, deed.other, deed.target))


def as_worded(asked: Asked, source: Source) -> Candidate:
    """Of the kind that its own words give it."""
    request = asked.request
    kind: Kind = "remark" if request.negated else "command"
    if orders.is_lasting(request, asked.deed, asked.terms):
        kind = "repeal" if "stop" in request.leads else "ban" if request.negated else "order"
    return Candidate(kind, source, asked)


def _is_for_hearer(request: Request) -> bool:
    """ "Kobold, dance" is, but "skeleton, hit him" and "kobold, let's adopt" are about them."""
    about = request.rest[:1] in (("him",), ("her",), ("it",)) or "hero" in request.leads
    about |= not request.rest and request.sense.verb in listed("needing_objects")
    return not about and request.leads.isdisjoint(("i", "i_will", "i_want", "late", "verbless"))


def _set_wordings(setting: Setting, context: Context) -> Iterator[Candidate]:
    talk, words = context.talk, setting.whole.words
    if rule := orders.find_repeal(words, talk) or orders.find_keep_back(words, talk):
        yield Candidate("repeal" if isinstance(rule, Repeal) else "order", "wording", rule=rule)
    elif pattern("wishful").match(" ".join(strip_fillers(words))) and not context.hearsay:
        wish = ask(Request(Sense("wish"), words[1:]), setting, context)
        yield Candidate("command", "wording", wish)
    elif not (context.hearsay or setting.trigger or setting.action.question):
        trait = find_trait(strip_fillers(setting.action.words), context.terms.lasting, talk)
        if trait:
            yield Candidate("trait", "wording", rule=trait)


def _by_grammar(setting: Setting, context: Context) -> Iterator[Candidate]:
    clause, scene = setting.action, context.talk.scene
    if _is_exception(clause, context):
        spared = tuple(word for word in clause.words[1:] if word not in ("alone", "be"))
        yield Candidate("remark", "wording", named=context.talk.find(spared))
        return
    if _is_put_to_hearer(clause, context):
        verb = "ask" if pattern("asks").match(clause.text) else "say"
        asking = Request(Sense("talk", word=verb), ("about", *clause.words), said=verb)
        asked = Asked(asking, make_deed(asking, context.talk), Terms())
        yield Candidate("command", "wording", asked)
        return
    leads = _inherited_leads(clause, context)
    request = find_request(clause, scene, leads)
    if not leads and (request is None or reads_as_noun(request)):
        request = find_verbless_request(clause, scene) or request
    # The "torch" of "take the key and torch".
    if (
        request
        and context.last
        and not (request.rest or request.actor)
        and scene.weight(clause.words[0]) > 0.9
    ):
        request = None
    if request is None and (found := list(_by_noun(setting, context))):
        yield from found
    elif request:
        yield as_worded(ask(request, setting, context), "grammar")
    elif not context.hearsay and (late := find_late_request(clause, scene)):
        context.talk.note_named(clause.words[: -len(late.said.split())])
        yield as_worded(ask(late, setting, context), "grammar")


def _is_exception(clause: Clause, context: Context) -> bool:
    """ "Take it all, but leave the potion", "forget that rule but keep the other"."""
    if not (clause.joiner and (context.commands or context.standing)):
        return False
    wide = context.latest is not None and context.latest.deed.target.every
    if wide and clause.words[0] in listed("sparing"):
        return True
    repealing = clause.joiner == "but" and not context.commands and clause.words[0] == "keep"
    return (
        repealing
        or pattern("leaving_alone").fullmatch(f"{clause.joiner} {clause.text}") is not None
    )


def _is_put_to_hearer(clause: Clause, context: Context) -> bool:
    """ "Granny, what happened to the wolf?", "Granny, your teeth are lovely"."""
    hearer = context.hearer.thing
    speaks = hearer is not None and "speaks" in hearer.props and hearer.side != "party"
    personal = not {"you", "your"}.isdisjoint(clause.words)
    personal = personal and find_request(clause, context.talk.scene) is None
    return speaks and context.last is None and bool(personal or pattern("asks").match(clause.text))


def _inherited_leads(clause: Clause, context: Context) -> frozenset[str]:
    """The "never" of "never lie or steal"."""
    last = context.last
    if last is None or (last.request.negated and not clause.carries_on):
        reported = context.hearsay or (context.after_remark and clause.carries_on)
        return frozenset({"hearsay"} if reported else ())
    leads = last.request.leads - {"late", "reworded", "verbless"}
    if clause.joiner != "or" and "stop" not in leads:
        leads -= {"not", "never"}
    return leads if clause.words[0].endswith("ing") else leads - {"stop"}


def _by_noun(setting: Setting, context: Context) -> Iterator[Candidate]:
    """A clause that only names something may be another object for the request before."""
    clause, last = setting.action, context.last
    words = strip_fillers(clause.words)
    if len(words) > _LONGEST_NAME or not listed("finite_verbs").isdisjoint(words):
        return
    mention = context.talk.find(words[:4])
    called = context.talk.scene.is_ally(mention.thing) and words[0] not in listed("determiners")
    after_comma = clause.joiner == "," and not called
    listing = last and (clause.carries_on or (after_comma and last.deed.target.named))
    if last and listing and not last.deed.but and words[0] not in listed("subjects"):
        if mention.named or (mention.absent and clause.carries_on):
            again = replace(last.request, rest=(*words, *_shared_tail(last, words)))
            yield as_worded(ask(again, setting, context), "noun")
    elif mention.named and len(words) <= 3 + bool(last):
        yield Candidate("remark", named=mention)


def _shared_tail(last: Asked, words: tuple[str, ...]) -> tuple[str, ...]:
    """ "Give the fox a bone and a mushroom" gives both to the fox."""
    receiver = last.deed.other.thing
    if receiver is None or not receiver.is_creature or not listed("aiming").isdisjoint(words):
        return ()
    way = "at" if last.verb == "throw" and not last.deed.step.topic else "to"
    return (way, *receiver.kind.name.lower().split()) if last.verb in listed("handing") else ()
