"""The slower checks that `toader campaign check` adds to loading: pictures, floors, and play."""

from dataclasses import dataclass
from pathlib import Path

from renderer import sprites
from toader_service.campaigns.games import opening_world
from toader_service.campaigns.loader import find_folder, read_campaign
from toader_service.campaigns.problems import Problem, Report
from toader_service.details import prose
from toader_service.engine.content.campaign import Campaign
from toader_service.engine.content.places import Place
from toader_service.engine.dice import Stream
from toader_service.engine.generation.blueprint import Blueprint
from toader_service.engine.generation.build import build
from toader_service.engine.generation.site import WALKABLE
from toader_service.engine.space.geometry import Pos, neighbours

SEEDS = 5


@dataclass(frozen=True, slots=True)
class Review:
    campaign: Campaign | None  # None if it has mistakes
    problems: list[Problem]


def review(name_or_path: str | Path, seeds: int = SEEDS) -> Review:
    report = Report()
    campaign = read_campaign(find_folder(name_or_path), report)
    if campaign:
        _check_sprites(campaign, report)
        _check_details(campaign, report)
        for place in campaign.places.values():
            for seed in range(seeds if place.layout else 1):
                _check_floor(campaign, place, seed, report)
        if opening_world(campaign).state.ending:
            report.add(("start",), "the game ends before anyone can reply", warning=True)
    return Review(campaign, report.problems)


def _check_sprites(campaign: Campaign, report: Report) -> None:
    known = {*sprites.names(), *campaign.sprites}
    for kind in campaign.kinds.values():
        if kind.sprite:
            report.expect(("kinds", kind.id, "sprite"), kind.sprite, known, "sprite", warning=True)
    for name, grid in campaign.sprites.items():
        rows = grid.strip("\n").split("\n")
        if max(len(rows), *(len(row.strip()) for row in rows)) > sprites.SIZE:
            cause = f"only {sprites.SIZE} x {sprites.SIZE} squares of this are drawn"
            report.add(("sprites", name), cause, warning=True)


def _check_details(campaign: Campaign, report: Report) -> None:
    """A noun that only a brief has gives a look nothing to say but a stock line."""
    for kind in campaign.kinds.values():
        entries = prose.of_kind(campaign, kind, shown=lambda line: False)
        nouns = [repr(one.names[0]) for one in entries if one.source == "class"]
        if nouns and ("kinds", kind.id) in report.origins:  # and not an overlay's
            cause = (
                f"a look at {' or '.join(nouns)} gets only a stock answer: "
                f"write one under [details.{kind.id}]"
            )
            report.add(("kinds", kind.id, "brief"), cause, warning=True)


def _check_floor(campaign: Campaign, place: Place, seed: int, report: Report) -> None:
    """These are warnings, since a way that must be blasted or conjured open is fair play."""
    blueprint = build(campaign, place.id, Stream(seed, 1, place.id))
    within_reach = _within_reach(campaign, blueprint)
    for thing in blueprint.things:
        if thing.leads_to and thing.pos not in within_reach:
            cause = f"nobody can walk from the start to the exit to {thing.leads_to!r}"
            report.add(("places", place.id, "exits"), cause, warning=True)
    for name in place.set_pieces:
        reached = {t.kind for t in blueprint.things if t.piece == name and t.pos in within_reach}
        targets = {solution.target for solution in campaign.set_pieces[name].solutions}
        if targets and reached.isdisjoint(targets):
            cause = "nobody can walk up to anything that solves it"
            report.add(("set_pieces", name, "map"), cause, warning=True)
    wanted = place.layout
    if wanted and len(blueprint.rows) > wanted.height + 6:
        cause = "this is too small for all that is in it, so it is built much larger"
        report.add(("places", place.id, "layout"), cause, warning=True)


def _within_reach(campaign: Campaign, blueprint: Blueprint) -> set[Pos]:
    """The squares that can be stood on or touched, once every lock is opened."""
    fixed = {
        thing.pos
        for thing in blueprint.things
        if "solid" in (props := campaign.kinds[thing.kind].props)
        and not {"movable", "breakable"} & set(props)
    }
    touched = {blueprint.start}
    queue = [blueprint.start]
    for pos in queue:
        for x, y in set(neighbours(pos)) - touched:
            touched.add((x, y))
            if blueprint.rows[y][x] in WALKABLE and (x, y) not in fixed:
                queue.append((x, y))
    return touched
