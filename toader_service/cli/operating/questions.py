"""What `toader init` asks on a terminal. A wrong answer is explained, and asked for again."""

from collections.abc import Callable

import typer
from pydantic import ValidationError

from toader_service.campaigns.loader import DEFAULT, load_campaign, shipped
from toader_service.errors import UsageError
from toader_service.settings.home import Home
from toader_service.settings.model import Settings
from toader_service.tumblr.names import blog_identifier


def ask_for_game(home: Home, campaign: str | None) -> tuple[str, str, dict[str, str]]:
    """The blog, the campaign, and more settings."""
    blog = _ask("Which blog will it post on?", None, blog_identifier)
    campaign = campaign or _ask(
        f"Which campaign ({', '.join(shipped())}, or a path)?", DEFAULT, load_campaign
    )
    if home.settings_file.exists():
        return blog, campaign, {}
    chosen = {
        key: _ask(question, default, _checker(key))
        for key, question, default in (
            ("schedule", "How long is a turn (or give a cron line)?", "1h"),
            ("time_zone", "Which time zone?", "UTC"),
        )
    }
    return blog, campaign, chosen


def _ask(question: str, default: str | None, check: Callable[[str], object]) -> str:
    while True:
        answer = str(typer.prompt(question, default, prompt_suffix=" ")).strip()
        try:
            check(answer)
        except UsageError as error:
            typer.echo(str(error), err=True)
        else:
            return answer


def _checker(key: str) -> Callable[[str], None]:
    def check(answer: str) -> None:
        try:
            problem = Settings.model_validate({key: answer}).quota_problem()
        except ValidationError as error:
            problem = error.errors()[0]["msg"].removeprefix("Value error, ")
        if problem:
            raise UsageError(f"That will not do: {problem}.")

    return check
