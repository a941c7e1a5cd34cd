"""Hosted databases: wrong addresses, and a real PgBouncer in transaction mode."""

import os
import secrets
from contextlib import closing

import pytest
from sqlalchemy import make_url

from tests.turns.table import postgresql_only
from toader_service.store.lock import BusyError

pytestmark = postgresql_only


def address(variable, **changes):
    return make_url(os.environ[variable]).set(**changes).render_as_string(hide_password=False)


@pytest.fixture
def pooled(empty_table, monkeypatch):
    import psycopg

    name = f"test_{secrets.token_hex(6)}"
    with closing(psycopg.connect(os.environ["TOADER_TEST_DATABASE_URL"], autocommit=True)) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        url = address("TOADER_TEST_POOLER_URL", database=name)
        monkeypatch.setenv("TOADER_DATABASE_URL", f"{url}?pgbouncer=true&connection_limit=1")
        empty_table.home = type(empty_table.home).from_environment()
        empty_table.init()
        empty_table.run("tick")
        empty_table.locks = lambda: admin.execute(
            "SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database"
            " WHERE locktype = 'advisory' AND datname = %s",
            [name],
        ).fetchone()[0]
        yield empty_table
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_behind_a_pooler_the_lock_keeps_others_out_and_is_not_leaked(pooled):
    with pooled.game() as game:
        for _ in range(5):
            game.note("a commit, after which the pooler hands the connection on")
            game.store.commit()
            with pytest.raises(BusyError), pooled.game(patience=0):
                pass
        assert pooled.locks() == 1
    assert pooled.locks() == 0


def test_behind_a_pooler_the_game_is_played_and_backed_up(pooled):
    for _ in range(3):
        pooled.turn(**{f"blog{n}": "look at the fox" for n in range(8)})
    pooled.run("backup")
    pooled.run("doctor")
    assert (pooled.numbers(), pooled.locks()) == ([1, 2, 3, 4], 0)


@pytest.mark.parametrize(
    "wrong",
    [
        {"username": "guarded", "password": "hunter2"},
        {"username": "guarded"},
        {"username": "nobody"},
        {"database": "missing"},
        {"query": {"sslmdoe": "require"}},
    ],
)
def test_an_address_that_will_never_work_says_so_and_reaches_the_webhook(
    table, listener, monkeypatch, wrong
):
    table.configure(webhook_url=listener.url)
    monkeypatch.setenv("TOADER_DATABASE_URL", address("TOADER_TEST_DATABASE_URL", **wrong))
    for _ in range(2):
        said = table.run("tick", code=2).output
    assert ("TOADER_DATABASE_URL" in said, "hunter2" in said) == (True, False)
    assert listener.heard == ["failing"]
