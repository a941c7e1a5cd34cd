"""Makes a game. It needs no network, and posts nothing."""

import secrets
from pathlib import Path

from toader_service.campaigns.loader import shipped
from toader_service.crowd.draw_numbers import new_key
from toader_service.errors import UsageError
from toader_service.settings.file import first_settings, load_settings
from toader_service.settings.home import Home, write_privately
from toader_service.settings.model import Settings
from toader_service.store.store import open_store
from toader_service.store.tables import Health, LogEntry, Polling, Setup
from toader_service.tumblr.names import blog_identifier
from toader_service.turns.editions import current_edition


def create_game(
    home: Home, blog: str, campaign: str, seed: int | None, now: float, **chosen: str
) -> None:
    """`chosen` are more settings to write. A toader.toml that is already there is kept."""
    blog = blog_identifier(blog)
    campaign_id = current_edition(campaign).campaign.id
    campaign = _anchored(campaign)
    _require_agreement(home, load_settings(home.settings_file), blog, campaign)
    with open_store(home, now, create=True) as store:
        if store.has_game:
            raise UsageError(
                f"There is already a game for {store.setup.blog} here, and it was left as it is. "
                "For another, set TOADER_HOME to a new folder, with a database of its own."
            )
        if not home.settings_file.exists():
            text = first_settings(blog=blog, campaign=campaign, **chosen)
            write_privately(home.settings_file, text.encode())
        setup = Setup(
            uid=secrets.token_hex(4),
            blog=blog,
            campaign=campaign,
            campaign_id=campaign_id,
            seed=str(secrets.randbits(63) if seed is None else seed),
            draw_key=new_key(),
        )
        began = LogEntry(at=now, action="init", detail=f"{campaign_id} on {blog}")
        store.session.add_all([setup, Health(), Polling(), began])
        store.commit()


def _anchored(campaign: str) -> str:
    """Cron starts in another folder, so a path is made absolute."""
    return campaign if campaign in shipped() else str(Path(campaign).expanduser().absolute())


def _require_agreement(home: Home, settings: Settings, blog: str, campaign: str) -> None:
    same_blog = not settings.blog or blog_identifier(settings.blog) == blog
    paths = (settings.campaign, str(home.folder / settings.campaign))
    if not (same_blog and (not settings.campaign or campaign in paths)):
        raise UsageError(
            f"{home.settings_file} is already there, for another blog or campaign, and was left "
            "as it is. Give the same ones, or set TOADER_HOME to a new folder."
        )
