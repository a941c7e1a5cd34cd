"""Versions of the database. Alembic is slow to import, so it is loaded only to migrate."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, text

from toader_service.errors import ToaderError

if TYPE_CHECKING:
    from alembic.config import Config

HEAD = "0003"
MIGRATIONS = Path(__file__).with_name("migrations")


def revision(connection: Connection) -> str | None:
    """None for a database that has never been ours."""
    found = None
    if inspect(connection).has_table("alembic_version"):
        found = connection.scalar(text("SELECT version_num FROM alembic_version"))
    connection.rollback()
    return str(found) if found else None


def require_known(found: str) -> None:
    from alembic.script import ScriptDirectory

    known = {script.revision for script in ScriptDirectory.from_config(config()).walk_revisions()}
    if found not in known:
        raise ToaderError(
            f"The database is from a newer TOADER (its version is {found[:40]!r}, and this one "
            f"reads up to {HEAD!r}). Nothing was changed. Upgrade TOADER."
        )


def upgrade(connection: Connection, target: str = "head") -> None:
    """All or nothing."""
    from alembic import command

    with connection.begin():
        if connection.dialect.name == "sqlite":
            # The driver begins a transaction by itself only for changes to rows.
            connection.exec_driver_sql("BEGIN")
        command.upgrade(config(connection), target)


def config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    made = Config(attributes={"connection": connection})
    made.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return made
