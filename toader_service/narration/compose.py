"""Puts a turn's post together, top to bottom."""

from collections.abc import Sequence

from toader_service.engine.content.script import Choice
from toader_service.engine.events import Event, GoalChanged
from toader_service.engine.scripts import goals
from toader_service.engine.world import World
from toader_service.narration.blocks import sheets
from toader_service.narration.blocks.changes import change_blocks
from toader_service.narration.blocks.credits import answer_block, credit_blocks, later_orders
from toader_service.narration.blocks.suggestions import suggestions
from toader_service.narration.blocks.tallies import dice_log
from toader_service.narration.occasion import Occasion
from toader_service.narration.phrasebook import Phrasebook
from toader_service.narration.phrases.naming import Voice
from toader_service.narration.post import Block, Picture, Poll, Post, Span
from toader_service.narration.story.layout import Story
from toader_service.narration.story.tale import tell
from toader_service.narration.template import fill

WORDS_ABOVE = 240
# However much else there is to say, the story is what people came for.
FEWEST_STORY_WORDS = 110


def compose(world: World, events: Sequence[Event], occasion: Occasion) -> Post:
    """Notes what it said in `world.state.told`, so call it before saving the game."""
    dice = dice_log(world, events)
    head = [*credit_blocks(occasion), *_notices(occasion)]
    tail = [
        *dice.above,
        *change_blocks(events, world.hero),
        *_goal(world, events, occasion),
        *_invitation(world, occasion),
        Block.of(Span(occasion.phrase("prompt") or ">_", ("bold",)), shape="mono"),
    ]
    spent = sum(len(block.text.split()) for block in head + tail)
    budget, echo = max(FEWEST_STORY_WORDS, WORDS_ABOVE - spent), occasion.may_echo
    story = _pause(world, occasion) if occasion.paused else tell(world, events, budget, echo)
    spilled = later_orders(occasion)
    below = [
        *sheets.sheet_blocks(world),
        *sheets.order_blocks(world),
        *([sheets.heading("More new orders"), *spilled] if spilled else []),
        *sheets.goal_blocks(world),
        *([sheets.heading("Also this turn"), *story.overflow] if story.overflow else []),
        *dice.below,
        *(_small(text) for text in (*occasion.small_print, occasion.phrase("footer")) if text),
    ]
    tags = ("gameplay", f"turn {occasion.number}", occasion.marker, *occasion.tags)
    return Post(
        above=(*map(answer_block, occasion.answers), *head, *story.above, *tail),
        below=tuple(below),
        picture=_picture(world, events, occasion) if occasion.picture else None,
        poll=_poll(world, occasion),
        tags=tuple(dict.fromkeys(filter(None, tags))),
        slug=occasion.marker or None,
        echoes=story.echoes,
    )


def _pause(world: World, occasion: Occasion) -> Story:
    lines = Phrasebook(world).facts("answer.paused")
    line = fill(lines[occasion.number % len(lines)], Voice(world.hero), {"actor": world.hero})
    return Story([Block.of(line)], [], ())


def _notices(occasion: Occasion) -> list[Block]:
    if not occasion.notices:
        return []
    text = f"{occasion.phrase('game_master')} {' '.join(occasion.notices)}"
    return [Block.of(Span(text.strip(), ("italic",)))]


def _goal(world: World, events: Sequence[Event], occasion: Occasion) -> list[Block]:
    """Those just achieved are ticked off above the current one."""
    done = [event.text for event in events if isinstance(event, GoalChanged) and event.done]
    current = [] if world.state.ending else goals.open_goals(world)[:1]
    label = f"{occasion.phrase('goal')} ".lstrip()
    return [
        *(
            Block.of(Span("✓ ", ("small",)), Span(text, ("small", "strikethrough")))
            for text in done
        ),
        *(Block.of(Span(label, ("bold",)), goal.text) for goal in current),
    ]


def _invitation(world: World, occasion: Occasion) -> list[Block]:
    """The open vote if there is one, how to play, some replies to try, and links."""
    choice = _open_choice(world)
    blocks = _ballot(choice, occasion) if choice else []
    how = "" if world.state.ending else occasion.phrase("how_to_play")
    spans = [Span(f"{how} ".lstrip(), ("small",))]
    examples = suggestions(world) if occasion.phrase("try") else []
    if examples:
        spans.append(Span(f"{occasion.phrase('try')} ", ("small",)))
        spans.append(Span(" · ".join(f"“{text}”" for text in examples), ("small", "italic")))
    if any(span.text for span in spans):
        blocks.append(Block(tuple(span for span in spans if span.text)))
    urls = {"last_turn": occasion.last_turn_url, "rules": occasion.rules_url}
    links = [
        Span(occasion.phrase(key), ("small",), link=url)
        for key, url in urls.items()
        if url and occasion.phrase(key)
    ]
    if links:
        blocks.append(
            Block(tuple(s for link in links for s in (Span(" · ", ("small",)), link))[1:])
        )
    return blocks


def _ballot(choice: Choice, occasion: Occasion) -> list[Block]:
    how = occasion.phrase("how_to_vote")
    if choice.method == "lottery":
        how += " Each vote is one ticket in a lottery."
    return [
        Block.of(Span(choice.question, ("bold",)), Span(f" {how.strip()}", ("italic",))),
        *(Block.of(option.label, shape="numbered") for option in choice.options),
    ]


def _open_choice(world: World) -> Choice | None:
    return world.state.choices[0] if world.state.choices and not world.state.ending else None


def _poll(world: World, occasion: Occasion) -> Poll | None:
    choice = _open_choice(world)
    if choice is None or occasion.poll_seconds is None:
        return None
    labels = tuple(option.label for option in choice.options)
    return Poll(choice.question, labels, occasion.poll_seconds)


def _picture(world: World, events: Sequence[Event], occasion: Occasion) -> Picture:
    # Imported here so that a caller who wants no picture does not wait for Pillow.
    from renderer.picture import render
    from toader_service.narration.frame.alt_text import alt_text
    from toader_service.narration.frame.scene import build_scene, lettering

    scene = build_scene(world, events, occasion.number)
    drawn, alt = render(scene, animate=occasion.animate), alt_text(world, scene.card)
    return Picture(drawn.data, drawn.media_type, drawn.width, drawn.height, alt, lettering(scene))


def _small(text: str) -> Block:
    return Block.of(Span(text, ("small",)))
