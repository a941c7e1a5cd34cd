"""`toader campaign`: list, start and check campaigns."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from toader_service.cli.common import Json

if TYPE_CHECKING:
    from toader_service.engine.content.campaign import Campaign

app = typer.Typer(
    help="List, start and check campaigns.\n\nExample: toader campaign list",
    no_args_is_help=True,
    rich_markup_mode=None,
)
campaign = app  # the name that `main` finds it by


@app.command("list")
def list_campaigns(as_json: Json = False) -> None:
    """List the campaigns that come with TOADER.

    Example: toader campaign list --json
    """
    import json

    from toader_service.campaigns.loader import DEFAULT, load_campaign, shipped

    campaigns = {name: load_campaign(name) for name in shipped()}
    if as_json:
        listing = [
            {"name": name, "title": c.title, "blurb": c.blurb, "system": c.system}
            | {"default": name == DEFAULT, "contents": _contents(c)}
            for name, c in campaigns.items()
        ]
        typer.echo(json.dumps(listing, indent=2))
        return
    width = max(map(len, campaigns))
    for name, campaign in campaigns.items():
        typer.echo(f"{name:{width}}  {campaign.title}{' (default)' if name == DEFAULT else ''}")
        typer.echo(f"{'':{width}}  {campaign.blurb}")


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    title: Annotated[str, typer.Option(help="Default: the folder's name.")] = "",
) -> None:
    """Start a campaign from a small commented one that can be won. Nothing is overwritten.

    Example: toader campaign new my-cellar --title "The Noise Downstairs"
    """
    import shlex

    from toader_service.campaigns.starter import create

    path = create(folder.expanduser(), title)
    where = shlex.quote(str(path.parent.resolve()))
    typer.echo(f"Wrote {path}. Edit it, and then:")
    typer.echo(f"  toader campaign check {where}")
    typer.echo(f"  toader play --campaign {where}")


@app.command()
def check(
    campaign: Annotated[str, typer.Argument(help="A campaign's name or folder.")] = ".",
    seeds: Annotated[
        int, typer.Option(min=1, max=1000, help="How many times to build each generated place.")
    ] = 5,
    as_json: Json = False,
) -> None:
    """Report every mistake in a campaign, with its file, key and nearest valid name.

    It also builds every place and plays the opening. Mistakes exit with 2; warnings alone with 0.

    Example: toader campaign check my-cellar
    """
    import json
    from dataclasses import asdict

    from toader_service.campaigns.review import review

    found = review(campaign, seeds)
    contents = _contents(found.campaign) if found.campaign else None
    if as_json:
        problems = [asdict(problem) for problem in found.problems]
        result = {"ok": bool(contents), "problems": problems, "contents": contents}
        typer.echo(json.dumps(result, indent=2))
    else:
        for problem in found.problems:
            typer.echo(str(problem))
        typer.echo(_verdict(contents, sum(not problem.warning for problem in found.problems)))
    if not contents:
        raise typer.Exit(2)


def _verdict(contents: dict[str, int] | None, mistakes: int) -> str:
    if not contents:
        return f"{_counted(mistakes, 'mistakes')} to put right."
    return f"No mistakes in {', '.join(_counted(n, what) for what, n in contents.items() if n)}."


def _counted(count: int, plural: str) -> str:
    return f"{count} {plural[:-1] if count == 1 else plural}".replace("_", " ")


def _contents(campaign: "Campaign") -> dict[str, int]:
    roles = [kind.role for kind in campaign.kinds.values()]
    return {
        "places": len(campaign.places),
        "set_pieces": len(campaign.set_pieces),
        "creatures": roles.count("creature"),
        "items": roles.count("item"),
        "fixtures": roles.count("fixture"),
        "spells": len(campaign.spells),
        "endings": len(campaign.endings),
    }
