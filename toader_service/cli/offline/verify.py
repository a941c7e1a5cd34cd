"""`toader verify`: checks a draw from its public values."""

from typing import Annotated

import typer

from toader_service.cli import common
from toader_service.cli.common import Json
from toader_service.errors import UsageError


def verify(
    secret: Annotated[str, typer.Option(help="This draw's secret, from the post's small print.")],
    hash_: Annotated[str, typer.Option("--hash", help="Its hash, from the post before.")],
    winner: Annotated[str | None, typer.Option(help="The blog that was obeyed.")] = None,
    blog: Annotated[list[str] | None, typer.Option(help="Your blog. May be repeated.")] = None,
    as_json: Json = False,
) -> None:
    """Check a draw from its public values. It needs no game.

    It exits 1 if the secret does not match its hash, or if a blog's number is lower than the
    winner's. Only a blog that had a ticket could have won.

    Example: toader verify --secret 9f2c... --hash 51ab... --winner ada --blog me
    """
    from toader_service.crowd import draw_numbers
    from toader_service.tumblr.names import blog_identifier

    secret, hash_ = secret.strip().lower(), hash_.strip().lower()
    if not (secret.isascii() and secret.isalnum()):
        raise UsageError("A secret is letters and digits only. Copy it from the small print.")
    winner = winner and blog_identifier(winner.strip("«»"))
    names = [*filter(None, [winner]), *map(blog_identifier, blog or [])]
    numbers = {name: draw_numbers.number(secret, name) for name in names}
    expected = draw_numbers.commitment(secret)
    matches = expected == hash_
    lower = [name for name in numbers if winner and numbers[name] < numbers[winner]]
    if as_json:
        common.print_json({"secret_matches": matches, "numbers": numbers, "lower": lower})
    else:
        typer.echo(f"The secret {'matches' if matches else 'DOES NOT match'} its hash.")
        if not matches and (len(secret), len(hash_)) != (draw_numbers.SECRET_LENGTH, len(expected)):
            typer.echo(
                f"A secret has {draw_numbers.SECRET_LENGTH} characters and a hash {len(expected)}, "
                f"but these have {len(secret)} and {len(hash_)}. Copy all of each."
            )
        for name in sorted(numbers, key=numbers.__getitem__):
            note = (
                " (the winner)" if name == winner else " (lower than the winner)" * (name in lower)
            )
            typer.echo(f"{numbers[name][: draw_numbers.SHOWN]}  {name}{note}")
        if lower:
            typer.echo("A lower number should have won, unless it had no ticket or was redrawn.")
    if lower or not matches:
        raise typer.Exit(1)
