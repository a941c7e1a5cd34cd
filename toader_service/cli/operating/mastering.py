"""The game master's commands: `gm`, `vote` and `rewind`."""

from typing import Annotated, Any

import typer

from toader_service.cli import common
from toader_service.cli.common import Json, Yes

gm = typer.Typer()

Kind = Annotated[str, typer.Argument(help="An id or name from `toader gm kinds`.")]
Count = Annotated[int, typer.Option(min=1, max=12, help="How many.")]
Who = Annotated[str, typer.Option("--on", help="hero, party, or the id of someone here.")]


@gm.callback(invoke_without_command=True)
def list_changes(context: typer.Context, as_json: Json = False) -> None:
    """Change the game. The next post discloses it.

    Alone, this lists the changes that are waiting.

    Example: toader gm give torch
    """
    if context.invoked_subcommand:
        return
    from toader_service.operations.mastering.directives import pending

    with common.reading() as game:
        rows = [{"change": directive.notice} for directive in pending(game)]
    common.listing(rows, ["change"], as_json, "No changes are waiting.")


@gm.command()
def kinds(as_json: Json = False) -> None:
    """List what the campaign has to give or spawn.

    Example: toader gm kinds --json
    """
    with common.reading() as game:
        known = game.edition.campaign.kinds.values()
    rows = [{"id": kind.id, "role": kind.role, "name": kind.name} for kind in known]
    common.listing(rows, ["id", "role", "name"], as_json, "The campaign has no kinds.")


@gm.command()
def give(kind: Kind, count: Count = 1, on: Who = "hero") -> None:
    """Give something new.

    Example: toader gm give torch --count 2
    """
    notice = f"Given to {{who}}: {{what}}{_times(count)}."
    _decree(notice, do="give", what=kind, amount=count, on=on)


@gm.command()
def take(kind: Kind, count: Count = 1) -> None:
    """Take something from the party.

    Example: toader gm take sword
    """
    _decree(f"Taken from the party: {{what}}{_times(count)}.", do="take", what=kind, amount=count)


@gm.command()
def spawn(kind: Kind, count: Count = 1) -> None:
    """Put a creature or thing beside the hero.

    Example: toader gm spawn kobold --count 3
    """
    notice = f"Brought into play: {{what}}{_times(count)}."
    _decree(notice, do="spawn", what=kind, amount=count, on="hero")


@gm.command()
def heal(
    amount: Annotated[str, typer.Argument(help="A number, or dice. Default: fully.")] = "",
    on: Who = "hero",
) -> None:
    """Heal someone.

    Example: toader gm heal 2d6 --on party
    """
    notice = f"Healed{f' by {amount}' if amount else ''}: {{who}}."
    _decree(notice, do="heal", amount=amount or 1000, on=on)


@gm.command()
def condition(
    name: Annotated[str, typer.Argument(help="A condition's id.")],
    on: Who = "hero",
    rounds: Annotated[int, typer.Option(help="Default: its usual length.")] = 0,
    cure: Annotated[bool, typer.Option("--cure", help="End it instead.")] = False,
) -> None:
    """Set or cure a condition.

    Example: toader gm condition dizzy --on party --rounds 5
    """
    notice = f"A condition was {'lifted from' if cure else 'set on'} {{who}}: {{what}}."
    _decree(notice, do="cure" if cure else "afflict", what=name, on=on, rounds=rounds)


@gm.command()
def talent(
    name: Annotated[str, typer.Argument(help="Any field of expertise.")],
    points: Annotated[int, typer.Option(min=1, max=20, help="How many points.")] = 1,
    on: Who = "hero",
) -> None:
    """Grant points in a talent, as far as the rules allow.

    Example: toader gm talent cooking --points 2
    """
    _decree("A talent was granted to {who}: {what}.", do="talent", what=name, amount=points, on=on)


@gm.command()
def challenge(size: Annotated[str, typer.Argument(help="minor or major.")]) -> None:
    """Count a challenge as overcome, towards the next level.

    Example: toader gm challenge minor
    """
    _decree("A {what} challenge was awarded.", do="challenge", what=size)


@gm.command()
def gear(
    kind: Kind,
    proposer: Annotated[str | None, typer.Option("--from", help="The blog that asked.")] = None,
) -> None:
    """Approve starting gear that a player proposed, and hand it to the hero.

    Name the campaign's nearest kind to what was proposed.

    Example: toader gm gear torch --from ada
    """
    from toader_service.tumblr.names import blog_identifier

    credit = f", as «{blog_identifier(proposer)}» proposed" if proposer else ""
    _decree(f"Starting gear was approved{credit}: {{what}}.", do="give", what=kind, on="hero")


@gm.command()
def narrate(text: Annotated[str, typer.Argument(help="A sentence or a paragraph.")]) -> None:
    """Add narration to the next post.

    Example: toader gm narrate "Somewhere below, a bell rings."
    """
    _decree("Some narration was added.", do="tell", text=text, on="hero")


@gm.command()
def cancel(yes: Yes = False) -> None:
    """Withdraw every change, question and removal that is waiting.

    Example: toader gm cancel --yes
    """
    from toader_service.operations.mastering import directives

    common.confirm("Withdraw all that `toader gm` lists?", yes)
    with common.changing() as game:
        typer.echo(f"Withdrawn: {directives.cancel(game)}.")


def vote(
    question: Annotated[str, typer.Argument(help="What to ask.")],
    options: Annotated[list[str], typer.Argument(help="From 2 to 10 answers.")],
    lottery: Annotated[
        bool, typer.Option("--lottery", help="Draw one vote, in place of counting them.")
    ] = False,
) -> None:
    """Put a question to the crowd in the next post.

    Example: toader vote "What is the fox called?" Biscuit "Lord Ruin"
    """
    from toader_service.operations.mastering import directives

    with common.changing() as game:
        directives.ask(game, question, options, "lottery" if lottery else "majority")
    typer.echo("The next post will ask it.")


def rewind(
    turn: Annotated[int, typer.Argument(help="The turn to go back to.")], yes: Yes = False
) -> None:
    """Go back to an earlier turn, after a backup.

    Numbering goes on, and the post says so. A turn not yet posted, this turn's replies and any
    waiting changes are dropped.

    Example: toader rewind 12 --yes
    """
    from toader_service.operations.mastering import rewinding

    with common.reading() as game:
        rewinding.target_turn(game, turn)
    common.confirm(f"Undo everything since turn {turn}?", yes)
    with common.changing() as game:
        new, backup = rewinding.rewind(game, turn)
        typer.echo(f"Backed up to {backup}")
        typer.echo(f"The next tick posts the return to turn {turn}, as turn {new.number}.")


def _decree(notice: str, **effect: Any) -> None:
    from toader_service.operations.mastering import directives

    with common.changing() as game:
        common.say(f"The next post will say: {directives.decree(game, notice, **effect)}")


def _times(count: int) -> str:
    return f" ×{count}" if count > 1 else ""
