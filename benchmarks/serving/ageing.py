"""Makes a long game quickly.

A bot's plans are played, told and saved by the service's own code,
but only the last turn is drawn and sent.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from benchmarks.serving.bench import Bench
from toader_service.campaigns.games import new_world
from toader_service.engine import turn
from toader_service.engine.content.campaign import Campaign
from toader_service.engine.plan import Plan
from toader_service.engine.world import World
from toader_service.simulation.game import Game as BotGame
from toader_service.simulation.game import Setup
from toader_service.turns.game import open_game
from toader_service.turns.publishing import composing, delivery, outbox
from toader_service.turns.resolution.planning import Decision


def age(bench: Bench, turns: int) -> None:
    with open_game(bench.home) as game:
        last = None
        for number, (world, plan) in zip(range(1, turns + 1), _plays(game.campaign), strict=False):
            decision = Decision(plan)
            occasion = composing.occasion_for(game, world, last, decision)
            occasion = replace(occasion, picture=number == turns)
            post = composing.write_post(game, world, turn.play(world, plan), occasion)
            last = outbox.add(game, world, post, occasion, decision)
            if number < turns:
                last.status, last.published_at = "published", time.time()
        game.store.commit()
        delivery.send(game, last)


def _plays(campaign: Campaign) -> Iterator[tuple[World, Plan]]:
    """The sensible bot's games, one after another. No turn that is given here ends one."""
    for seed in count(1):
        played = BotGame(campaign, Setup(campaign.id, turns=1000, narrate=False), seed)
        played.play()
        world = new_world(campaign, seed)
        for plan in played.plans[:-1]:
            yield world, plan
