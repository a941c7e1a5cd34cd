"""`toader interpret`: shows how replies would be read."""

from typing import TYPE_CHECKING, Annotated

import typer

from toader_service.cli.common import Campaign, is_interactive

if TYPE_CHECKING:
    from toader_service.engine.plan import Idea, Step


def interpret(
    campaign: Campaign = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    model: Annotated[
        bool, typer.Option(help="Ask the language model when the rules are unsure.")
    ] = True,
) -> None:
    """Show how replies would be read in a campaign's opening scene.

    It reads them from standard input, one a line. It needs no game, and changes nothing.

    Example: echo "yeet the kobold at the bony guy" | toader interpret --campaign antechamber
    """
    import json
    import sys

    from toader_service.campaigns import games, loader
    from toader_service.crowd.reader import Reader
    from toader_service.engine.plan import Plan
    from toader_service.language.summary import summarise_steps
    from toader_service.narration.answers import answering
    from toader_service.narration.phrases.wording import say_standing, say_steps

    world = games.opening_world(loader.load_campaign(campaign or loader.DEFAULT))
    reader = Reader(world, use_model=model)
    if is_interactive():
        typer.echo("Type replies, one a line. Ctrl+D ends.", err=True)
    # Bytes, so that only a line feed ends a line and bad UTF-8 spoils only its own.
    for line in sys.stdin.buffer:
        text = line.decode("utf-8", "replace").rstrip("\r\n")
        reading = reader.read(text)
        obeyed = reading.kind != "grief"
        command = say_steps(world, reading.steps) if obeyed else ""
        standing = [say_standing(world, item) for item in reading.standing if obeyed]
        refused = reading.refusal.reason if reading.refusal and obeyed else None
        waiting = "wording that waits for approval" if reading.waiting else ""
        said = "; ".join(filter(None, [command, *standing, waiting]))
        asked = [(each.asks, answering.answer(world, each)) for each in reading.questions if obeyed]
        if as_json:
            steps = summarise_steps(world, reading)
            answer = {"kind": reading.kind, "steps": steps, "reading": said}
            extras = {"standing": standing, "refused": refused, "reason": reading.reason or None}
            plan = Plan(reading.steps, reading.standing) if obeyed else Plan()
            quote, _ = reader.quotation(text, plan)
            verdicts = {"waiting": len(reading.waiting), "quote": quote or None}
            details = [_details(step) for step in plan.steps]
            words = {"details": details, "question": (obeyed and reading.question) or None}
            answers = [{"asks": a, "restated": b.question, "answer": b.text} for a, b in asked]
            typer.echo(json.dumps(answer | extras | verdicts | words | {"answers": answers}))
        else:
            note = f" (cannot be done here: {refused.replace('_', ' ')})" if refused else ""
            parts = [f"{reading.kind}: {said or reading.reason}{note}"] if said or not asked else []
            parts += (f"question: {each.question} {each.text}" for _, each in asked)
            typer.echo(" | ".join(parts))


def _details(step: "Step | Idea") -> dict[str, object]:
    """Every field of the step that is set."""
    from dataclasses import asdict, fields

    from toader_service.engine.plan import Idea, Step, Test

    found: dict[str, object] = {}
    for field in fields(step):
        value = getattr(step, field.name)
        if isinstance(value, Step | Idea):
            found[field.name] = _details(value)
        elif field.name == "details" and value:
            found[field.name] = [detail.name for detail in value]
        elif value != field.default:
            found[field.name] = asdict(value) if isinstance(value, Test) else value
    return found
