"""Who was obeyed, and how the draw and the vote went."""

from dataclasses import replace
from itertools import accumulate

from toader_service.english.grammar import counted
from toader_service.narration.occasion import Answer, Draw, Occasion, Quote, Tally
from toader_service.narration.phrases.quoting import LONGEST_NAME, quotation, tidy
from toader_service.narration.post import Block, Post, Span

MOST_ORDERS_QUOTED = 10
ORDER_WORDS_ABOVE = 60


def credit_blocks(occasion: Occasion) -> list[Block]:
    """Automation first, and the drawn command last."""
    orders, verbatim = occasion.orders, occasion.quote_replies
    above = _orders_above(occasion)
    blocks = [_quoted(order, verbatim) for order in orders[:above]]
    if rest := len(orders) - above:
        more = "1 more reply" if rest == 1 else f"{rest:,} more replies"
        blocks.append(_aside(f"…and {more} gave standing orders, which are under the fold."))
    if occasion.command:
        blocks.append(_quoted(occasion.command, verbatim))
    notes = [_draw(occasion.draw)] if occasion.draw and occasion.command else []
    if occasion.tally:
        notes.append(_tally(occasion.tally))
    return blocks + [_aside(note) for note in (*notes, *occasion.asides)]


def answer_block(answer: Answer) -> Block:
    question = Span(answer.question, ("italic",))
    if not answer.name:
        return Block.of(question, f" {answer.text}", shape="indented")
    name = Span(f"«{tidy(answer.name, LONGEST_NAME)}»", ("bold",))
    others = f" and {counted(answer.others, 'other')}" if answer.others else ""
    return Block.of(name, f"{others} asked: ", question, f" {answer.text}", shape="indented")


def later_orders(occasion: Occasion) -> list[Block]:
    """Those that would crowd the story out from above the fold."""
    later = occasion.orders[_orders_above(occasion) :]
    return [_quoted(order, occasion.quote_replies) for order in later]


def _orders_above(occasion: Occasion) -> int:
    quoted = occasion.orders[:MOST_ORDERS_QUOTED]
    totals = accumulate(len(_quoted(order, True).text.split()) for order in quoted)
    return max(len(quoted[:1]), sum(total <= ORDER_WORDS_ABOVE for total in totals))


def without_words(post: Post, occasion: Occasion) -> Post:
    """The post that `compose` made for this occasion, with parsed actions for players' words."""
    quotes = [*occasion.orders, *filter(None, [occasion.command])]
    swaps = {_quoted(quote, True): _quoted(quote, False) for quote in quotes}

    def plain(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
        changed = (swaps.get(block) or _without_echoes(block, post) for block in blocks)
        return tuple(block for block in changed if block.text)

    return replace(post, above=plain(post.above), below=plain(post.below), echoes=())


def _without_echoes(block: Block, post: Post) -> Block:
    for echo, plain in post.echoes:
        if echo in block.text:
            block = Block.of(" ".join(block.text.replace(echo, plain).split()))
    return block


def _quoted(quote: Quote, verbatim: bool) -> Block:
    name = Span(f"«{tidy(quote.name, LONGEST_NAME)}»", ("bold",))
    words, action = quotation(quote.words), tidy(quote.action, 400)
    if not (verbatim and tidy(quote.words)):
        return Block.of(name, " said to ", Span(action, ("italic",)))
    if quote.obvious or not action:
        return Block.of(name, f" said {words}")
    return Block.of(name, f" said {words}", Span(f" (read as: {action})", ("small", "italic")))


def _draw(draw: Draw) -> str:
    if draw.passed_over:
        left = f"1 of the {draw.tickets:,} tickets" if draw.tickets > 1 else "the only ticket"
        return f"Drawn as {left} left after the redraw."
    if draw.tickets <= 1:
        return "The only ticket in the draw."
    if draw.method == "majority":
        return f"By majority: {draw.alike:,} of {draw.tickets:,} tickets."
    if draw.alike == draw.tickets:
        everybody = "both" if draw.tickets == 2 else "all"
        return f"Drawn as 1 of {draw.tickets:,} tickets; {everybody} wanted the same."
    alike = f"; {draw.alike:,} wanted the same" if draw.alike > 1 else ""
    return f"Drawn as 1 of {draw.tickets:,} tickets{alike}."


def _tally(tally: Tally) -> str:
    # The last post explained the options, so their notes in brackets are not repeated.
    votes = [(label.partition(" (")[0].rstrip("."), count) for label, count in tally.votes]
    if len(dict(votes)) < len(votes):
        votes = list(tally.votes)
    winner, won_with = votes[tally.winner]
    counts = [count for _, count in tally.votes]
    if not any(counts):
        return f"{tally.question} Nobody voted, so it was left to chance: {winner}."
    how = "Carried"
    if tally.method == "lottery":
        how = "Drawn by lottery"
    elif counts.count(won_with) > 1:
        how = "Tied, and drawn"
    listed = " · ".join(f"{label}: {count:,}" for label, count in votes)
    return f"{tally.question} {listed}. {how}: {winner}."


def _aside(text: str) -> Block:
    return Block.of(Span(text, ("small",)))
