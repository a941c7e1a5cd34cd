"""A game's folder, and what the environment says about it."""

import json
import os
import tempfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from platformdirs import user_data_path
from pydantic_settings import BaseSettings, SettingsConfigDict

from toader_service.errors import UsageError
from toader_service.settings.file import read_toml
from toader_service.tumblr.credentials import Credentials

_KEYS = ("consumer_key", "consumer_secret", "token", "token_secret")


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, str_strip_whitespace=True)

    toader_home: str = ""
    toader_database_url: str = ""
    tumblr_api_url: str = "https://api.tumblr.com"
    tumblr_auth_url: str = "https://www.tumblr.com"
    tumblr_consumer_key: str = ""
    tumblr_consumer_secret: str = ""
    tumblr_token: str = ""
    tumblr_token_secret: str = ""


@dataclass(frozen=True, slots=True)
class Home:
    folder: Path
    env: Environment = field(repr=False)

    @classmethod
    def from_environment(cls) -> Self:
        env = Environment()
        folder = Path(env.toader_home or user_data_path("toader")).expanduser().absolute()
        if folder.is_file():
            raise UsageError(f"{folder} is a file. Set TOADER_HOME to the game's folder.")
        return cls(folder, env)

    @classmethod
    def apart(cls, folder: Path, variables: Mapping[str, str]) -> Self:
        """A home that takes these variables, and none from the real environment."""
        values = {name.lower(): value for name, value in variables.items()}
        return cls(folder, Environment.model_construct(None, **values))

    @property
    def settings_file(self) -> Path:
        return self.folder / "toader.toml"

    @property
    def credentials_file(self) -> Path:
        return self.folder / "credentials.toml"

    @property
    def lockout_file(self) -> Path:
        return self.folder / ".lockout"

    @property
    def frames(self) -> Path:
        return self.folder / "frames"

    @property
    def backups(self) -> Path:
        return self.folder / "backups"

    @property
    def database_url(self) -> str:
        return self.env.toader_database_url

    def known_keys(self) -> dict[str, str]:
        """Each of the four keys from the environment, or else as saved, or else empty."""
        given = {key: getattr(self.env, f"tumblr_{key}") for key in _KEYS}
        saved = {} if all(given.values()) else read_toml(self.credentials_file)
        return {key: given[key] or str(saved.get(key, "")).strip() for key in _KEYS}

    def credentials(self) -> Credentials:
        keys = self.known_keys()
        if missing := [f"TUMBLR_{key.upper()}" for key, value in keys.items() if not value]:
            raise UsageError(
                f"Tumblr credentials are missing. Run `toader auth`, or set {', '.join(missing)}."
            )
        return Credentials(**keys)

    def save_credentials(self, credentials: Credentials) -> None:
        lines = (f"{key} = {json.dumps(value)}\n" for key, value in asdict(credentials).items())
        write_privately(self.credentials_file, "".join(lines).encode())


def write_privately(path: Path, data: bytes) -> None:
    """All or nothing, and readable by the owner alone from the first byte."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
