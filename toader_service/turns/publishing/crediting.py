"""Whom a post names and quotes: each blog once, and somebody for every change to the orders."""

from dataclasses import dataclass, field

from toader_service.crowd.ballot import Entry
from toader_service.crowd.griefing.wording import WordingJudge
from toader_service.crowd.reader import Reader
from toader_service.crowd.screening.contacts import locates_somebody
from toader_service.crowd.screening.people import claims_authority
from toader_service.engine.plan import Plan, Rule
from toader_service.engine.world import World
from toader_service.language.text.tidy import words_of
from toader_service.language.votes import beside_vote
from toader_service.narration.blocks.credits import MOST_ORDERS_QUOTED
from toader_service.narration.occasion import Quote
from toader_service.narration.phrases.quoting import LONGEST_QUOTE
from toader_service.narration.phrases.wording import say_standing
from toader_service.store import words
from toader_service.store.tables import WordFilter
from toader_service.turns.game import Game
from toader_service.turns.resolution.planning import Decision

NAMELESS = "a player"


@dataclass(slots=True)
class Obeyed:
    """All that one blog was obeyed in, by the reply that asked for it."""

    rules: dict[Entry, list[Rule]] = field(default_factory=dict)
    command: Entry | None = None
    entries: list[Entry] = field(default_factory=list)  # oldest first


def named(decision: Decision) -> list[Obeyed]:
    """Those who gave orders, in the order of their replies, and last the one who was drawn."""
    winner, carried = decision.winner, decision.carried
    chosen = dict.fromkeys([winner.backer] if winner else [])
    for proposal in carried:
        if chosen.keys().isdisjoint(proposal.entries):
            chosen[next(iter(proposal.entries))] = None
    for backer in (backer for proposal in carried for backer in proposal.entries):
        if len(chosen) < MOST_ORDERS_QUOTED + bool(winner):
            chosen[backer] = None
    blogs = {backer: Obeyed() for backer in chosen}
    for proposal in carried:
        for backer in blogs.keys() & proposal.entries.keys():
            blogs[backer].rules.setdefault(proposal.entries[backer], []).append(proposal.rule)
    if winner:
        blogs[winner.backer].command = winner
    # Not by id, which tells only when a reply was fetched.
    places = {reply: place for place, reply in enumerate(decision.replies)}
    for each in blogs.values():
        entries = {*each.rules, *filter(None, [each.command])}
        each.entries = sorted(entries, key=lambda entry: places[entry.id])
    return sorted(blogs.values(), key=lambda each: (bool(each.command), places[each.entries[0].id]))


def printable(blog: str, judge: WordingJudge) -> str:
    """The blog's name, unless it is unfit to print."""
    spaced = blog.replace("-", " ")
    unfit = judge.judge(spaced) or locates_somebody(spaced) or claims_authority(spaced)
    return NAMELESS if unfit else blog


class Quoter:
    """`world` is as it was before the turn."""

    def __init__(self, game: Game, world: World, decision: Decision) -> None:
        self._game, self._world, self._replies = game, world, decision.replies
        filters = [row.word for row in game.store.all(WordFilter)]
        self._reader = Reader(world, use_model=game.settings.model, banned_words=filters)
        self._judge = WordingJudge(filters)

    def quote(self, obeyed: Obeyed, verbatim: bool) -> Quote:
        replies = [self._replies[entry.id] for entry in obeyed.entries]
        rules = (rule for entry in obeyed.entries for rule in obeyed.rules.get(entry, ()))
        actions = [say_standing(self._world, rule) for rule in rules]
        actions += [self._replies[obeyed.command.id].command] if obeyed.command else []
        action, name = "; ".join(filter(None, actions)), replies[-1].blog_name
        if printable(name, self._judge) == NAMELESS:
            return Quote(NAMELESS, "", action)  # Tumblr's licence allows no quotation without it
        if not (verbatim and self._game.settings.quote_replies):
            return Quote(name, "", action)
        found = [self._quotation(obeyed, entry) for entry in obeyed.entries]
        text = " … ".join(clauses for clauses, _ in found if clauses)
        obvious = all(whole for _, whole in found) and all(reply.obvious for reply in replies)
        if self._poses_as_the_operator(text) or (len(found) > 1 and not self._fits_together(text)):
            text = ""
        return Quote(name, text, action, obvious or text == action)

    def _quotation(self, obeyed: Obeyed, entry: Entry) -> tuple[str, bool]:
        reply = self._replies[entry.id]
        steps = entry.plan.steps if entry is obeyed.command else ()
        part = Plan(steps, tuple(obeyed.rules.get(entry, ())))
        text = words.find(self._game.store, reply.key) or ""
        if reply.overruled:  # its reading is the operator's, and came from no clause
            return "" if self._reader.objection(text, part) else text, True
        if entry.plan.vote is not None and self._world.state.choices:
            text = beside_vote(text, self._world.state.choices[0]).strip()
        return self._reader.quotation(text, part)

    def _fits_together(self, text: str) -> bool:
        """Two replies may each hold half of a name or a number."""
        return len(text) <= LONGEST_QUOTE and not self._reader.objection(text, Plan())

    def _poses_as_the_operator(self, text: str) -> bool:
        banner = words_of(self._game.settings.wording.get("game_master", ""))
        return bool(banner) and f" {' '.join(banner)} " in f" {' '.join(words_of(text))} "
