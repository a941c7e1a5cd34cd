"""Saves the four keys, once Tumblr has accepted them."""

from dataclasses import asdict

from toader_service.errors import UsageError
from toader_service.settings.file import load_settings
from toader_service.settings.home import Home
from toader_service.tumblr.client import TumblrClient
from toader_service.tumblr.credentials import Credentials
from toader_service.tumblr.records import User


def sign_in(home: Home, credentials: Credentials) -> User:
    """Keys that work are never replaced by keys that do not."""
    blog = load_settings(home.settings_file).blog
    # Reading the account concerns no blog, so any name serves before there is a game.
    with TumblrClient(credentials, blog or "none", home.env.tumblr_api_url) as client:
        user = client.user()
    if blog:
        require_owner(user, blog)
    home.save_credentials(credentials)
    return user


def require_owner(user: User, blog: str) -> None:
    if not user.owns(blog):
        owned = ", ".join(own.name for own in user.blogs)
        raise UsageError(
            f"The account {user.name} does not own {blog}; it has {owned}. Correct `blog` in "
            "toader.toml, or sign in to Tumblr as the owner and run `toader auth`."
        )


def from_environment(home: Home, key: str) -> str:
    return str(getattr(home.env, f"tumblr_{key}"))


def overriding(home: Home, saved: Credentials) -> list[str]:
    """The variables that would be used in place of these keys."""
    return [
        f"TUMBLR_{key.upper()}"
        for key, value in asdict(saved).items()
        if from_environment(home, key) not in ("", value)
    ]
