"""Times the engine: `python -m benchmarks.engine [CAMPAIGN] [--games N] [--profile]`.

The sensible bot plays first, and its plans are then played again with nothing else running.
"""

import argparse
import cProfile
import pstats
import statistics
import time

from toader_service.campaigns.games import new_world
from toader_service.campaigns.loader import DEFAULT, load_campaign
from toader_service.engine import turn
from toader_service.engine.content.campaign import Campaign
from toader_service.engine.saving import snapshot
from toader_service.simulation.game import Game, Setup

RUNS = 5
TARGET = 2000  # rounds a second


def replay(campaign: Campaign, games: list[Game]) -> list[float]:
    """The processor time of each post, in seconds."""
    times = []
    for game in games:
        world = new_world(campaign, game.world.state.seed)
        for plan in game.plans:
            start = time.process_time()
            turn.play(world, plan)
            times.append(time.process_time() - start)
        if snapshot.checksum(world.state) != snapshot.checksum(game.world.state):
            raise SystemExit(f"Seed {world.state.seed} played differently the second time.")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("campaign", nargs="?", default=DEFAULT)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--profile", action="store_true", help="also list where the time goes")
    options = parser.parse_args()

    campaign, setup = load_campaign(options.campaign), Setup(options.campaign, narrate=False)
    games = [Game(campaign, setup, seed) for seed in range(1, options.games + 1)]
    records = [game.play() for game in games]
    if error := next((record.error for record in records if record.error), None):
        raise SystemExit(f"Seed {error.seed}, turn {error.turn}: {error.what}")
    rounds = sum(record.rounds for record in records)
    runs = sorted((replay(campaign, games) for _ in range(RUNS)), key=sum)
    times = runs[RUNS // 2]
    print(f"{options.campaign}: {len(games)} games, {len(times):,} posts, {rounds:,} rounds")
    print(
        f"{rounds / sum(times):,.0f} rounds a second (target {TARGET:,}; {RUNS} runs, from"
        f" {rounds / sum(runs[-1]):,.0f} to {rounds / sum(runs[0]):,.0f})"
    )
    print(
        f"a post: median {statistics.median(times) * 1000:.1f} ms, most {max(times) * 1000:.0f} ms"
    )
    if options.profile:
        with cProfile.Profile() as profile:
            replay(campaign, games)
        for order in ("cumtime", "tottime"):
            pstats.Stats(profile).strip_dirs().sort_stats(order).print_stats(35)


if __name__ == "__main__":
    main()
