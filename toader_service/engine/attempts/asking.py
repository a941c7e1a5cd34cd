"""What somebody says when it is asked a question, or hears of something that it cares about."""

from toader_service.engine import canon
from toader_service.engine.actors import knowledge, moods
from toader_service.engine.attempts.attempt import Attempt, reply
from toader_service.engine.attempts.judging import touches, voice_of
from toader_service.engine.content.voices import Subject
from toader_service.engine.events import Replied, Said, Told
from toader_service.engine.plan import Idea
from toader_service.engine.scripts import goals
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def answer(world: World, who: Thing, idea: Idea) -> None:
    who.dealings.add("greeted")
    speaks = "speaks" in who.props
    directs = speaks and idea.style == "where" and _give_directions(world, who, idea)
    if not (directs or take_up(world, who, idea) or _answer_in_kind(world, who, idea)):
        reply(world, who, "stumped")
    if who.side == "foe":
        moods.alarm(world, who)


def answer_attempt(this: Attempt) -> None:
    if this.subject in (None, this.actor):
        this.did("unheard")
    elif this.subject and this.idea.aim == "greet":
        introduce(this.world, this.subject)
    elif this.subject:
        answer(this.world, this.subject, this.idea)


def introduce(world: World, who: Thing) -> None:
    if "who" in voice_of(world, who).lines:
        reply(world, who, "who")
    else:
        world.did("no_answer", who)


def take_up(world: World, who: Thing | None, idea: Idea) -> bool:
    """It says what it has to say about the subject, if it has anything."""
    if who is None:
        return False
    voice = voice_of(world, who)
    subjects = voice.subjects
    if idea.aim not in ("ask", "tell", "request"):  # A kindness is answered only if it hits home.
        subjects = tuple(filter(None, [voice.vanity if idea.aim == "flatter" else None]))
    best = max(subjects, key=lambda subject: touches(idea.keywords, subject), default=None)
    opinion = voice.opinions.get(idea.about or idea.place or "") if idea.aim == "ask" else None
    if best and touches(idea.keywords, best) and not (opinion and idea.style == "opinion"):
        return utter(world, who, best.text)
    return opinion is not None and utter(world, who, opinion)


def utter(world: World, who: Thing, text: str) -> bool:
    world.show(Said(who, (text,)) if "speaks" in who.props else Told(text, world.lead, who), who)
    return True


def _answer_in_kind(world: World, who: Thing, idea: Idea) -> bool:
    """By the sort of question, or from what anybody here would know."""
    voice = voice_of(world, who)
    own: dict[str, Subject | None] = {"want": voice.want, "fear": voice.fear, "pride": voice.vanity}
    if subject := own.get(idea.style):
        return utter(world, who, subject.text)
    if idea.style == "who" or idea.about == who.kind.id:
        if "who" in voice.lines:
            reply(world, who, "who")
        else:
            world.show(Told(who.kind.description, world.lead, who), who)
        return True
    if "speaks" not in who.props:
        return False
    if idea.style == "wares" and who.kind.shop:
        return True
    return _describe(world, who, idea) or _advise(world, who, idea)


def _advise(world: World, who: Thing, idea: Idea) -> bool:
    if idea.style == "me" and (title := canon.latest(world, "title", who)) and title.wording:
        reply(world, who, "titled", title.wording)
        return True
    if idea.style not in ("goal", "where") or (idea.style == "where" and idea.about):
        return _give_directions(world, who, idea)
    goal = next(iter(goals.open_goals(world)), None)
    if goal:
        reply(world, who, "goal", goal.text.rstrip("."))
    return goal is not None


def _describe(world: World, who: Thing, idea: Idea) -> bool:
    thing = _nearby(world, who, idea)
    if thing is None:
        return False
    world.show(Replied(who, "describing", other=thing), who)
    return True


def _give_directions(world: World, who: Thing, idea: Idea) -> bool:
    if thing := _nearby(world, who, idea):
        world.show(Replied(who, "pointing", other=thing), who)
        return True
    stops = knowledge.itinerary(world.campaign, world.state.place).get(idea.place or "")
    way = next((t for t in world.here if stops and t.leads_to == stops[0]), None)
    if way and idea.place:
        name = world.campaign.places[idea.place].name
        world.show(Replied(who, "directing", name, way), who)
    return way is not None


def _nearby(world: World, who: Thing, idea: Idea) -> Thing | None:
    """Everybody knows what is in their own place, but for what is hidden."""
    things = (thing for root in world.here for thing in (root, *world.belongings(root)))
    known = (t for t in things if t is not who and "hidden" not in t.props)
    return next((thing for thing in known if thing.kind.id == idea.about), None)
