"""What the blog's newest posts say of the games on it. The blog outranks the database."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from toader_service.settings.durations import DAY, HOUR
from toader_service.tumblr.errors import TumblrError
from toader_service.tumblr.records import CLOCK_MARGIN, POSTS_PER_PAGE, PublishedPost
from toader_service.turns import address
from toader_service.turns.game import Game
from toader_service.turns.monitoring import quota
from toader_service.turns.monitoring.health import HaltedError

LIVE_FOR = 30 * DAY  # after its last post, a game still has a claim on the blog
TRIAL = re.compile(r"toader-trial-[0-9a-f]{8}")
_LONGEST_TRIAL = HOUR
_MARKER = re.compile(r"toader-([0-9a-f]{8})-([0-9]{1,7})")


@dataclass(frozen=True, slots=True)
class Sighting:
    uid: str
    number: int
    post: PublishedPost

    @property
    def marker(self) -> str:
        return f"toader-{self.uid}-{self.number}"


@dataclass(slots=True)
class Survey:
    own: Sighting | None = None  # this game's furthest turn
    rival: Sighting | None = None  # another game's turn, posted since
    trials: list[PublishedPost] = field(default_factory=list)  # left by `doctor --live`


def survey(game: Game, since: float) -> Survey:
    """Reads back to this game's newest post, or to that time by our clock. Usually one call."""
    uid, seen = game.store.setup.uid, dict[str, PublishedPost]()
    sightings: list[Sighting] = []
    for offset in count(0, POSTS_PER_PAGE - 1):
        listing = game.tumblr.listing(offset)
        address.require_same_blog(game, listing.blog_uuid)
        if not offset:
            since += game.true_time() - game.clock()
        page = [post for post in listing.posts if post.id not in seen]
        seen |= {post.id: post for post in page}
        sightings += filter(None, map(_sighting, page))
        # A pinned post is listed first whatever its age, so it ends nothing.
        passed = any(not post.pinned and (post.timestamp or since) < since for post in page)
        found = any(each.uid == uid and not each.post.pinned for each in sightings)
        if passed or found or not page or len(seen) == listing.total:
            break
        quota.keep_pace(game)
    own = max((s for s in sightings if s.uid == uid), key=lambda s: s.number, default=None)
    recent = (each for each in sightings if own or (each.post.timestamp or since) >= since)
    newest = max(recent, key=lambda s: (s.post.timestamp or 0, int(s.post.id)), default=None)
    trials = [post for post in seen.values() if any(map(TRIAL.fullmatch, post.tags))]
    return Survey(own, newest if newest and newest.uid != uid else None, trials)


def require_our_turn(game: Game) -> Sighting | None:
    """For before a turn is played or sent. Gives our furthest on the blog. The caller commits."""
    found = check(game)
    _delete_stale_trials(game, found.trials)
    return found.own


def check(game: Game) -> Survey:
    """Raises if the blog is ahead of this database, or is another game's."""
    setup, reached = game.store.setup, game.store.last_sent()
    found = survey(game, _since(game))
    if found.own and found.own.number > reached:
        raise HaltedError(
            f"The blog has reached turn {found.own.number}, and this database only turn {reached}. "
            "It is an old copy, or a second one, so nothing was posted. If another copy is "
            "running, stop this one. If not, run `toader restore` on the newest backup. To go on "
            "from this copy, run `toader backup`, and restore that."
        )
    if found.rival and found.rival.marker != setup.displaced:
        raise HaltedError(
            f"Another game is being played on {game.blog}, and is at turn {found.rival.number}. "
            "Nothing was posted. To carry that one on, point TOADER_HOME at it, or `toader "
            "restore` its backup in a new folder. To replace it, run `toader tick --take-over`."
        )
    return found


def take_over(game: Game) -> None:
    """The other game stops of its own accord, once it sees this one's post."""
    if rival := survey(game, _since(game)).rival:
        game.store.setup.displaced = rival.marker
        game.note("take-over", f"from another game, at its turn {rival.number}")
    game.store.commit()


def _since(game: Game) -> float:
    last = game.store.open_turn()
    return last.played_at - CLOCK_MARGIN if last else game.clock() - LIVE_FOR


def _sighting(post: PublishedPost) -> Sighting | None:
    match = next(filter(None, map(_MARKER.fullmatch, (post.slug, *post.tags))), None)
    return Sighting(match[1], int(match[2]), post) if match else None


def _delete_stale_trials(game: Game, trials: list[PublishedPost]) -> None:
    for post in trials:
        if post.timestamp and game.true_time() - post.timestamp > _LONGEST_TRIAL:
            with suppress(TumblrError):
                game.tumblr.delete_post(post.id)
                game.note("test post", "deleted one that `toader doctor --live` had left")
