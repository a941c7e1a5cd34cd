"""Changing somebody's mind, by deed or by word: kindness, lies, insults and jokes."""

from toader_service.engine import canon
from toader_service.engine.actors import moods
from toader_service.engine.attempts import asking, bargaining
from toader_service.engine.attempts.attempt import (
    Attempt,
    Pursuit,
    Pursuits,
    Result,
    annoy,
    has_a_mind,
    never,
    please,
)
from toader_service.engine.physics import conditions
from toader_service.engine.state import Fact


def _is_hard_to_please(this: Attempt) -> bool:
    """The first kindness to somebody who bears no grudge needs no roll."""
    who = this.stranger
    if who is None or not has_a_mind(this):
        return False
    return who.side == "foe" or moods.mood(this.world, who) < 0 or this.idea.aim in who.tried


def _winning_over(occasion: str) -> Result:
    def succeed(this: Attempt) -> None:
        world, who = this.world, this.creature
        if this.subject in (None, this.actor):
            this.did("unheard")
            return
        if not (this.idea.aim != "joke" and asking.take_up(world, this.subject, this.idea)):
            this.reply(occasion)
        if who is None or "mindless" in who.props:
            return
        who.tried.setdefault(this.idea.aim, 0)
        if who.side == "party":
            conditions.afflict(world, who, "inspired")
        elif who.side == "neutral":
            please(world, who)
            if "speaks" not in who.props:
                moods.ask_along(world, who, asked=False)
        elif moods.gives_way(world, who):
            who.mood = max(who.mood, 0)
            moods.calm(world, who)

    return succeed


def _rebuffed(occasion: str) -> Result:
    def fail(this: Attempt) -> None:
        this.reply(occasion)
        if this.stranger and (this.stranger.side == "foe" or occasion == "doubting"):
            annoy(this.world, this.stranger)

    return fail


def _is_a_lie(this: Attempt) -> bool:
    """A remark to a stranger that claims no role and asks for nothing is only talk."""
    idea, who = this.idea, this.stranger
    stakes = idea.aim == "deceive" or idea.wording or idea.wanted or idea.style == "lie"
    return who is not None and has_a_mind(this) and bool(stakes or who.side == "foe")


def _deceive(this: Attempt) -> None:
    world, who, idea = this.world, this.stranger, this.idea
    if this.subject in (None, this.actor):
        this.did("unheard")
        return
    if who is None or not _is_a_lie(this):
        if not asking.take_up(world, this.subject, idea):
            this.reply("believing")
        return
    this.reply("believing")
    canon.record(world, Fact("title" if idea.wording else "belief", who.id, idea.wording))
    this.did("taken_for" if idea.wording else "believed", word=idea.wording)
    if who.side != "foe" or moods.gives_way(world, who):
        moods.calm(world, who)
        if this.wanted:
            bargaining.part_with(this, who, this.wanted)


def _insult(this: Attempt) -> None:
    world, who = this.world, this.creature
    if this.subject in (None, this.actor):
        this.did("unheard")
    this.reply("insulted")
    if who and who.side != "party" and "mindless" not in who.props:
        conditions.afflict(world, who, "distracted")
        annoy(world, who)


def _fail_to_insult(this: Attempt) -> None:
    this.reply("defiant")
    conditions.afflict(this.world, this.actor, "distracted", 2)
    if this.stranger:
        annoy(this.world, this.stranger)


def _recruit(this: Attempt) -> None:
    world, who = this.world, this.stranger
    if who is None or "mindless" in who.props:
        this.did("already_with_you" if this.creature and who is None else "unrecruitable")
    elif who.side != "foe" or moods.gives_way(world, who):
        moods.calm(world, who)
        who.mood = max(who.mood, 1)
        moods.ask_along(world, who, asked=True)
        if who.side != "party":
            moods.speak(world, who, "refuse")


def _fail_to_recruit(this: Attempt) -> None:
    who = this.stranger
    if who and not moods.speak(this.world, who, "refuse"):
        this.reply("declining")
    if who:
        this.world.did("wont_join", who)
    if who and who.side == "foe":
        moods.alarm(this.world, who)


def _kindness(pleased: str, unmoved: str, talent: str, within: int = 4) -> Pursuit:
    return Pursuit(
        _winning_over(pleased), _rebuffed(unmoved), "charm", talent, ("edible", "shiny"),
        "anybody", _is_hard_to_please, within, gentle=True,
    )  # fmt: skip


_LYING = Pursuit(
    _deceive, _rebuffed("doubting"), "charm", "bluff", ("official", "cloth"), "anybody",
    _is_a_lie, within=4, gentle=True,
)  # fmt: skip
_PLAIN_TALK = Pursuit(
    asking.answer_attempt, asking.answer_attempt, "charm", "talk", (), "anybody", never,
    within=4, gentle=True,
)  # fmt: skip

PURSUITS: Pursuits = {
    "win_over": _kindness("flattered", "unmoved", "befriend", within=1),
    "flatter": _kindness("flattered", "unmoved", "flatter"),
    "comfort": _kindness("comforted", "unmoved", "befriend"),
    "apologise": _kindness("forgiving", "unmoved", "persuade"),
    "joke": _kindness("amused", "unamused", "perform"),
    "deceive": _LYING,
    "tell": _LYING,
    "greet": _PLAIN_TALK,
    "ask": _PLAIN_TALK,
    "insult": Pursuit(
        _insult, _fail_to_insult, "wits", "taunt", (), "anybody",
        lambda this: has_a_mind(this) and this.subject is not None and this.subject.side == "foe",
        within=4, gentle=True,
    ),
    "recruit": Pursuit(
        _recruit, _fail_to_recruit, "charm", "befriend", ("edible", "shiny", "official"),
        "anybody", has_a_mind, within=2, gentle=True,
    ),
}  # fmt: skip
