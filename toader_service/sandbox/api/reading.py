"""The route that pages through a post's notes, and the ways in which it misbehaves."""

from urllib.parse import urlencode

from starlette.responses import Response

from toader_service.sandbox.api import answers
from toader_service.sandbox.api.gate import Call
from toader_service.sandbox.api.shapes import UNLISTED_NOTES, note_json
from toader_service.sandbox.notes import END_OF_TIME, MICROS, Note
from toader_service.sandbox.posts import Json
from toader_service.sandbox.world import World

MODES = {
    "all": ("posted", "reply", "comment", "reblog", "like"),
    "likes": ("like",),
    "conversation": ("posted", "reply", "comment"),
    "rollup": ("like", "reblog", "comment"),
    "reblogs_with_tags": ("reblog", "comment"),
}


def list_notes(call: Call) -> Response:
    world, blog, query = call.world, call.blog(), call.request.query_params
    mode, cursor = query.get("mode", "all"), call.number("before_timestamp")
    if "id" not in query or mode not in MODES:
        raise answers.error(400)
    post = call.post(query["id"], blog).id
    # Guessed: the cursor is exclusive, and in conversation mode is a 16-digit count of
    # microseconds. In the other modes it counts seconds, and so skips ties at a page's edge.
    unit = 1 if mode == "conversation" else MICROS
    before = END_OF_TIME if cursor is None else min(cursor * unit, END_OF_TIME)
    number = _page_number(world, cursor)
    if _strikes_page(world, "empty_notes", number):
        return answers.ok({"notes": [], **_totals(world, post, mode)})
    notes, more = _page(world, post, mode, before, number)
    following = _next_cursor(world, cursor, notes[-1].micros // unit if notes else None, more)
    notes = _with_faults(world, post, notes, before)

    shapes = [note_json(world, note, blog) for note in notes]
    if mode == "reblogs_with_tags":
        shapes = [shape | {"tags": []} for shape in shapes]
    answer = {"notes": shapes, **_totals(world, post, mode)}
    if following is not None:
        world.page_numbers.setdefault(str(following), number + 1)
        params = {"mode": mode, "id": str(post), "before_timestamp": str(following)}
        href = f"/v2/blog/{blog.name}/notes?{urlencode(params)}"
        answer["_links"] = {"next": {"href": href, "method": "GET", "query_params": params}}
    return answers.ok(answer)


def _page_number(world: World, cursor: int | None) -> int:
    if cursor is None:
        world.page_numbers.clear()
    number = 1 if cursor is None else world.page_numbers.get(str(cursor), 2)
    if _strikes_page(world, "notes_page_fails", number):
        raise answers.error(500)
    return number


def _strikes_page(world: World, name: str, number: int) -> bool:
    fault = world.faults.active.get(name)
    return bool(fault and fault.page == number and world.faults.strikes(name, "notes"))


def _page(world: World, post: int, mode: str, before: int, number: int) -> tuple[list[Note], bool]:
    size = world.page_sizes[(number - 1) % len(world.page_sizes)]
    notes = world.notes.page(post, MODES[mode], world.clock(), size + 1, before)
    if not notes and "repeating_cursor" in world.faults.active:
        # Tumblr used to answer a cursor from before the post with the `posted` note.
        notes = world.notes.page(post, ["posted"], world.clock(), 1)
    return notes[:size], len(notes) > size


def _next_cursor(world: World, cursor: int | None, last: int | None, more: bool) -> int | None:
    if more:
        return cursor if cursor and world.faults.strikes("stuck_cursor", "notes") else last
    return (cursor or last) if world.faults.strikes("repeating_cursor", "notes") else None


def _with_faults(world: World, post: int, notes: list[Note], before: int) -> list[Note]:
    newest = next((note for note in notes if note.kind == "reply"), None)
    if newest is None:
        return notes
    first_page = before == END_OF_TIME
    if first_page and world.faults.strikes("late_reply", "notes"):
        return [note for note in notes if note != newest]
    if first_page and world.faults.strikes("deleted_reply", "notes"):
        world.notes.delete(newest.id)
    if world.faults.strikes("repeated_reply", "notes"):
        # A later page opens with the reply that closed the one before; the first doubles its own.
        edge = min(before + 1, END_OF_TIME)
        return world.notes.page(post, ["reply"], world.clock(), 1, edge) + notes
    return notes


def _totals(world: World, post: int, mode: str) -> Json:
    counts = world.notes.counts(post)
    totals: Json = {"total_notes": sum(counts[kind] for kind in MODES[mode]) + UNLISTED_NOTES}
    if mode == "conversation":
        totals["total_likes"] = counts["like"]
        totals["total_reblogs"] = counts["reblog"] + counts["comment"]
        # Guessed: clients disagree on what this holds.
        totals["rollup_notes"] = []
    return totals
