"""Answers about the story, the game's terms, what can be done, and how to play."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from toader_service.engine.actions import dispatch
from toader_service.engine.plan import Step, flattened
from toader_service.engine.scripts import goals
from toader_service.english.grammar import full_stop, listing
from toader_service.narration.answers import surroundings
from toader_service.narration.answers.asked import Asked, offered, sentences
from toader_service.narration.blocks import hints
from toader_service.narration.blocks.suggestions import suggestions
from toader_service.narration.phrases.wording import place_name, say_briefly, say_steps
from toader_service.narration.story.refusals import refused

MOST_RECALLED = 2  # sentences that mention a phrase
OPENING_WORDS = 60

Sentences = Iterator[str]


def about(asked: Asked) -> Sentences:
    """Of whatever is not a thing."""
    world, question = asked.world, asked.question
    if question.place in world.state.levels:
        yield full_stop(asked.fill(world.campaign.places[question.place].description))
    elif question.place or question.landmark:
        yield from surroundings.where(asked)
    elif question.spell:
        yield full_stop(asked.fill(world.campaign.spells[question.spell].description))
    elif question.condition:
        note = world.rules.condition_note(world, question.condition)
        yield asked.say("condition.rules" if note else "condition.flavour", word=note)
    elif question.stat:
        key = f"stat.{question.stat.lower()}"
        yield asked.say(key) if asked.teller.book.facts(f"answer.{key}") else ""
        rows = world.rules.sheet(world, world.hero).rows
        values = (value for row in rows for label, value in row if label == question.stat)
        yield asked.say("yours", word=next(values))
    elif question.detail:
        yield full_stop(asked.fill(question.detail))
    else:
        yield from _hearsay(asked)


def _hearsay(asked: Asked) -> Sentences:
    mention = asked.question.mention
    told = list(islice(asked.sentences_with(mention), MOST_RECALLED)) if mention else []
    for sentence, source in told:
        if source is None:
            yield sentence
        elif source is told[0][1]:
            yield asked.say("according_to", other=source, word=sentence)
    if not told:
        yield asked.say("only_a_goal" if mention else "unknown")
    yield asked.who_might_know(mention)


def goal(asked: Asked) -> Sentences:
    current = goals.open_goals(asked.world)
    yield (
        asked.say("goal.main", word=full_stop(current[0].text))
        if current
        else asked.say("goal.none")
    )
    if current[1:]:
        yield asked.say("goal.side", word=full_stop(current[1].text))


def why(asked: Asked) -> Sentences:
    room = OPENING_WORDS
    for sentence in sentences(asked.fill(asked.world.campaign.opening)):
        if room > 0:
            yield sentence
        room -= len(sentence.split())


def hint(asked: Asked) -> Sentences:
    yield next(goal(asked))
    if replies := (hints.for_the_goal(asked.world) or suggestions(asked.world))[:2]:
        yield asked.say("hint", word=offered(replies))


def recap(asked: Asked) -> Sentences:
    world = asked.world
    steps = [replace(step, word=None) for step in world.last_command]
    if not (steps or world.state.round):
        yield from islice(why(asked), 2)
    elif steps and all(map(_is_in_the_games_words, flattened(steps))):
        yield asked.say("recap.last", word=say_briefly(world, steps))
    yield asked.say("recap.place", word=place_name(world, world.state.place))
    if world.state.fighting:
        yield from surroundings.threats(asked)
    yield next(goal(asked))


def _is_in_the_games_words(step: Step) -> bool:
    own_words = step.sought or step.other_sought or step.idea or step.until or step.provided
    return not (own_words or step.task or step.withheld or step.verb == "improvise")


def deed_of(asked: Asked) -> Step:
    return Step(asked.question.verb, asked.question.thing or None)


def possible(asked: Asked) -> Sentences:
    world, step = asked.world, deed_of(asked)
    refusal = dispatch.vet(world, step) if asked.thing else None
    if refusal:
        yield from (line.text for line in refused(asked.teller, [refusal]))
    else:
        key = "possible" if asked.thing else "possible_to_something"
        yield asked.say(key, word=say_steps(world, [step]))


def play(asked: Asked) -> Sentences:
    yield asked.say("play.alone" if asked.alone else "play.crowd")
    if replies := suggestions(asked.world)[:1]:
        yield asked.say("hint", word=offered(replies))


def voting(asked: Asked) -> Sentences:
    choices = asked.world.state.choices
    yield asked.say("voting.how")
    yield (
        asked.say("voting.open", word=choices[0].question) if choices else asked.say("voting.none")
    )


def draw(asked: Asked) -> Sentences:
    yield asked.say("draw.alone" if asked.alone else "draw.crowd")


def ordering(asked: Asked) -> Sentences:
    yield asked.say("ordering")


def orders(asked: Asked) -> Sentences:
    """Their wording is players', so it is left to the list under the fold."""
    numbers = [f"#{held.number}" for held in asked.world.state.standing if held.order]
    if numbers:
        yield asked.say("orders.some", amount=len(numbers), word=listing(numbers))
    else:
        yield asked.say("orders.none")


def death(asked: Asked) -> Sentences:
    state, lives = asked.world.state, asked.world.campaign.heroes.lives
    left = lives - sum(grave.run == state.run for grave in state.graves)
    yield asked.say("death.limited" if lives else "death.endless", amount=max(left, 1))


ANSWERS: dict[str, Callable[[Asked], Sentences]] = {
    answer.__name__: answer
    for answer in (
        about, goal, why, hint, recap, possible, play, voting, draw, ordering, orders, death,
    )
} | {"how": possible}  # fmt: skip
