"""Takes what has been barred out of the saved posts, from which the chronicle and reposts come."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import update
from sqlmodel import col, select

from toader_service.crowd.screening.stand_ins import StandIns
from toader_service.engine import canon
from toader_service.engine.plan import Plan, Rule, Step, Trait
from toader_service.engine.saving.snapshot import load_plan
from toader_service.engine.world import World
from toader_service.narration.formats.redacting import StandIn, redact
from toader_service.narration.formats.unwording import unworded
from toader_service.narration.post import Post
from toader_service.store import posts, words
from toader_service.store.snapshots import inflate
from toader_service.store.tables import Credit, Turn
from toader_service.turns import worlds
from toader_service.turns.game import Game
from toader_service.turns.moderation import authors
from toader_service.turns.moderation.standards import Standards


@dataclass(frozen=True, slots=True)
class Given:
    """What one turn took from players, and the aliases of those who gave each part."""

    turn: int
    rules: list[tuple[Rule, tuple[str, ...]]]
    steps: tuple[Step, ...]
    drawn: tuple[str, ...]


def given(game: Game, standards: Standards) -> Iterator[Given]:
    """For every turn, oldest first."""
    session, credits = game.store.session, defaultdict(list)
    for turn, uuid, rule in session.exec(select(Credit.turn, Credit.blog_uuid, Credit.rule)):
        credits[turn].append((standards.aliases.of(uuid), rule))
    for number, packed in session.exec(
        select(Turn.number, Turn.plan).order_by(col(Turn.number))
    ).all():
        plan = load_plan(inflate(packed).decode()) if packed else Plan()
        rules = [(motion.rule, motion.backers) for motion in plan.motions]
        rules += ((rule, authors.givers(credits[number], rule)) for rule in plan.standing)
        yield Given(number, rules, plan.steps, authors.drawn(credits[number]))


def scrub(game: Game, world: World) -> list[int]:
    """Safe to repeat. Returns the turns whose posts it changed. The caller commits."""
    standards = Standards(game, world)
    stand_ins = StandIns(world, standards.words)
    rules: dict[Rule, list[StandIn]] = {}
    vouched: set[Rule] = set()  # rules that a player in good standing has given too
    verbs: list[StandIn] = []
    changed, suspect = [], False  # whether any turn so far has given wording that may be barred
    for turn in given(game, standards):
        for rule, backers in turn.rules:
            if not standards.against(rule, backers):
                vouched.add(rule)
                rules.pop(rule, None)
            elif rule not in vouched and rule not in rules:
                rules[rule] = stand_ins.erasing(rule)
        barred = bool(turn.drawn) and all(map(standards.against_backer, turn.drawn))
        own = (
            stand_ins.for_steps(turn.steps) if barred or standards.against_steps(turn.steps) else []
        )
        # A command that was cut short is offered again, until the next one is drawn.
        due = [*verbs, *own, *(each for found in rules.values() for each in found)]
        verbs = own if turn.steps else verbs
        suspect |= any(standards.against_wording(w, turn.drawn) for w in canon.wordings(turn.steps))
        if (due or suspect) and _rewrite(game, turn.turn, due, standards):
            changed.append(turn.turn)
    return changed


def strip_wording(game: Game, turn: Turn) -> None:
    """Leaves the turn's post with the wording of no player at all. The caller commits."""
    before = game.store.turn(turn.parent) if turn.parent else None
    world, plan = worlds.after(game, turn), worlds.plan_of(turn) or Plan()
    states = (world.state, *([worlds.after(game, before).state] if before else []))
    stand_ins = StandIns(world, Standards(game, world).words)
    shelved = (each.entry for state in states for each in state.shelf)
    entries = (*(entry for state in states for entry in state.standing), *shelved)
    rules = (*(e.rule for e in entries), *plan.rules)
    found = stand_ins.for_steps((*plan.steps, *world.state.pending))
    for rule in rules:
        found += (
            stand_ins.erasing(rule) if isinstance(rule, Trait) else stand_ins.paraphrasing(rule)
        )
    turn.post = posts.pack(redact(unworded(posts.unpack(turn)), found))
    posts.drop_quoted(game.store, turn)


def paraphrases(game: Game, world: World) -> list[StandIn]:
    """For all the wording that players have ever given."""
    standards = Standards(game, world)
    stand_ins, turns = StandIns(world, standards.words), list(given(game, standards))
    rules = {rule for turn in turns for rule, _ in turn.rules}
    verbs = stand_ins.for_steps(tuple({step for turn in turns for step in turn.steps}))
    return [*verbs, *(each for rule in rules for each in stand_ins.paraphrasing(rule))]


def _rewrite(game: Game, number: int, stand_ins: list[StandIn], standards: Standards) -> bool:
    """It goes by columns, so that a long game's snapshots are not all read."""
    session, this = game.store.session, col(Turn.number) == number
    packed, published, amend = session.exec(
        select(Turn.post, Turn.published_at, Turn.amend).where(this)
    ).one()
    post: Post = posts.from_bytes(packed)
    clean = unworded(post, lambda each: standards.against_wording(each.wording, each.backers))
    clean = redact(clean, stand_ins)
    if clean != post:
        behind = amend or ("possible" if published is not None else "")
        session.exec(update(Turn).where(this).values(post=posts.pack(clean), amend=behind))
        words.erase(game.store, {posts.words_key(number)})
    return clean != post
