"""Posts the rules, or edits them where they stand, so that old links keep working."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from toader_service.errors import TryLaterError
from toader_service.narration.post import Post
from toader_service.operations.blog import rulebook, sending
from toader_service.operations.blog.rulebook import Leaf
from toader_service.store.tables import Page
from toader_service.tumblr.errors import NotFoundError
from toader_service.turns import address
from toader_service.turns.game import Game


@dataclass(frozen=True, slots=True)
class Published:
    title: str
    url: str
    is_new: bool


def publish(game: Game) -> Iterator[Published]:
    """The hub comes last, since it links the rest. After a failure, run it again."""
    address.confirm(game)
    links = []
    for leaf in rulebook.leaves(game.campaign):
        done = _publish(game, leaf)
        links.append((done.title, done.url))
        yield done
    yield _publish(game, rulebook.hub(game.campaign, links))


def _publish(game: Game, leaf: Leaf) -> Published:
    store, post = game.store, _as_post(game, leaf)
    page = store.session.get(Page, leaf.name) or Page(name=leaf.name, post_id="", url="")
    is_new = False
    if not (page.post_id and _edited(game, page.post_id, post)):
        # After a restore, the blog may have a copy that the database has never heard of.
        found = _on_blog(game, post)
        is_new = found is None
        page.post_id, page.url = found or sending.send_once(game, post), ""
    store.session.add(page)
    game.note("rules", f"{'posted' if is_new else 'edited'} {leaf.name}, post {page.post_id}")
    store.commit()
    # Asked afresh each time, because the address changes if the blog is renamed.
    page.url = sending.address(game, page.post_id) or page.url
    store.commit()
    if not page.url:
        raise TryLaterError(
            f"“{leaf.title}” was posted, but Tumblr would not give its address. "
            "Run `toader rules publish` again in a few minutes."
        )
    return Published(leaf.title, page.url, is_new)


def _on_blog(game: Game, post: Post) -> str | None:
    """The id of a copy, which is brought up to date."""
    found = game.tumblr.find_post(tag=post.slug, slug=post.slug)
    if found is None or not _edited(game, found.id, post):
        return None
    sending.settle(game, post)
    return found.id


def _edited(game: Game, post_id: str, post: Post) -> bool:
    """False if the post has been deleted."""
    with suppress(NotFoundError):
        game.tumblr.edit_post(post_id, post)
        return True
    return False


def _as_post(game: Game, leaf: Leaf) -> Post:
    """A long page folds at its first section, to spare the followers' dashboards."""
    blocks = leaf.blocks
    fold = next((at for at, b in enumerate(blocks) if at and b.shape == "subheading"), len(blocks))
    marker = sending.marker(game, leaf.name)
    return Post(blocks[:fold], blocks[fold:], tags=("rules", marker), slug=marker)
