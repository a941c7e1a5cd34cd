"""Plays a short game, and dumps it for later releases to open: `python -m tests.saved_games.make`.

Run it once for each new snapshot format. A game that has been released is never made again.
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.turns.table import seated
from toader_service.engine.saving.snapshot import FORMAT


def play(table):
    table.init()
    with table.game() as game:
        game.store.setup.uid, game.store.setup.draw_key = "5a7ed000", "a public test key"
        game.store.commit()
    table.run("tick")
    table.turn(ada="take the potion", bo="always pick up bones", cy="you are now shy")
    table.turn(ada="attack the kobold")
    table.reply("troll", "lol")
    table.run("ban", "troll")
    table.turn(bo="look at the fox")


def dump(table):
    backup = table.home.folder / "backup.db"
    with table.game() as game:
        game.store.back_up(backup)
    with closing(sqlite3.connect(backup)) as database:
        database.execute("UPDATE turn SET picture = NULL")
        database.execute("UPDATE setup SET blog_uuid = NULL")  # so that any sandbox will do
        return "\n".join(database.iterdump()) + "\n"


def main():
    path = Path(__file__).with_name(f"format-{FORMAT}") / "game.sql"
    if path.exists():
        raise SystemExit(f"{path} is already there, and was left as it is.")
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.delenv("TOADER_DATABASE_URL", raising=False)
        with seated(Path(folder), monkeypatch) as table:
            play(table)
            path.parent.mkdir(exist_ok=True)
            path.write_text(dump(table), "utf-8")


if __name__ == "__main__":
    main()
