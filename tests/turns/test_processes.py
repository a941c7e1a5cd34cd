"""Signals, kills, full disks and rival hosts. Most processes are forks, which start at once."""

import multiprocessing
import os
import resource
import shutil
import signal
import sys
import time
from contextlib import contextmanager
from threading import Event

import httpx
import pytest

from tests.turns.table import HOUR, ON_POSTGRESQL, postgresql_only, sqlite_only, toader
from toader_service.store.database import connect, database_url
from toader_service.store.lock import BusyError

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")

FORK = multiprocessing.get_context("fork")
PATIENCE = 60


@contextmanager
def after_request(method, action):
    """A tick's first GET reads the notes, and its only POST publishes the turn."""
    send = httpx.HTTPTransport.handle_request

    def sending(transport, request):
        response = send(transport, request)
        if request.method == method:
            patch.undo()
            action()
        return response

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(httpx.HTTPTransport, "handle_request", sending)
        yield


class Fork:
    """A command in a process of its own. Make it while the sandbox is idle; it waits for `go`."""

    def __init__(self, *args):
        self._go, self._said = FORK.Event(), FORK.SimpleQueue()
        self.process = FORK.Process(target=self._run, args=args, daemon=True)
        self.process.start()

    def _run(self, *args):
        self._go.wait()
        result = toader(*args, code=None)
        self._said.put(result.output)
        sys.exit(result.exit_code)

    def go(self):
        self._go.set()
        return self

    def end(self):
        self.process.join(PATIENCE)
        return self.process.exitcode, "" if self._said.empty() else self._said.get()


@pytest.fixture
def due(table):
    """A turn is due, with three pages of replies."""
    table.sandbox.set_page_sizes([2])
    table.sandbox.reply_many((f"blog{n}", "look at the fox") for n in range(5))
    table.wait(HOUR)
    return table


@pytest.fixture
def move_host(due, tmp_path, monkeypatch):
    """Later commands get a new home, which holds toader.toml and nothing else."""
    if not ON_POSTGRESQL:
        monkeypatch.setenv("TOADER_DATABASE_URL", f"sqlite:///{due.home.folder}/toader.db")

    def move(name):
        (tmp_path / name).mkdir()
        shutil.copy(due.home.settings_file, tmp_path / name)
        monkeypatch.setenv("TOADER_HOME", str(tmp_path / name))

    return move


def assert_posted_once(table):
    assert (table.numbers(), table.json("status")["turn"]) == ([1, 2], 2)
    assert "1 of 5 tickets" in table.text()
    assert table.post()["content"][0]["type"] == "image"


@pytest.mark.parametrize(("method", "code", "posted"), [("GET", 75, [1]), ("POST", 0, [1, 2])])
def test_sigterm_stops_a_read_but_lets_a_post_be_confirmed(due, method, code, posted):
    with after_request(method, lambda: os.kill(os.getpid(), signal.SIGTERM)):
        due.run("tick", code=code)
    facts = due.json("status")
    assert (due.numbers(), facts["waiting"], facts["last_error"]) == (posted, None, None)
    due.run("tick")
    assert_posted_once(due)


def test_sigterm_in_the_middle_of_a_post_ends_run_once_that_is_confirmed(due):
    with after_request("POST", lambda: os.kill(os.getpid(), signal.SIGTERM)):
        assert Fork("run").go().end()[0] == 0
    assert_posted_once(due)


def test_a_tick_that_is_asked_to_stop_waits_no_longer_for_the_lock(table):
    stop = Event()
    stop.set()
    with table.game(), pytest.raises(BusyError), table.game(patience=float("inf"), stop=stop):
        pass


def test_run_beside_cron_on_two_hosts_and_a_moderator_post_one_turn(due, move_host):
    service, others = Fork("run"), [Fork("tick"), Fork("ban", "troll")]
    move_host("second")
    others += [Fork("tick"), Fork("tick", "--now")]
    for process in (service, *others):
        process.go()
    assert [process.end()[0] for process in others] == [0, 0, 0, 0]
    service.process.terminate()
    service.end()
    assert_posted_once(due)
    assert [ban["blog"] for ban in due.json("bans")] == ["troll"]


def test_a_host_that_dies_as_it_posts_keeps_another_out_only_until_then(
    due, move_host, monkeypatch
):
    monkeypatch.setattr("toader_service.cli.operating.service.TICK_PATIENCE", 0)
    posting = FORK.Event()
    with after_request("POST", lambda: (posting.set(), time.sleep(PATIENCE))):
        first = Fork("tick").go()
    assert posting.wait(PATIENCE)
    move_host("second")
    assert "Another tick is running" in due.run("tick").output
    first.process.kill()
    assert first.end()[0] == -signal.SIGKILL
    monkeypatch.setattr("toader_service.cli.operating.service.TICK_PATIENCE", PATIENCE)
    assert "on the blog after all" in due.run("tick").output
    assert_posted_once(due)


def test_a_turn_played_on_one_host_is_posted_whole_from_another(due, move_host):
    move_host("second")
    due.sandbox.fault("rate_limit", 1, route="create")
    due.run("tick", code=75)
    move_host("third")
    due.run("tick", "--now")
    assert_posted_once(due)


@postgresql_only
@pytest.mark.parametrize(("method", "posted"), [("GET", [1]), ("POST", [1, 2])])
def test_a_host_that_loses_the_server_loses_its_lock_and_posts_no_more(due, method, posted):
    def cut_off():
        with connect(database_url(due.home)) as admin:
            admin.exec_driver_sql(
                "SELECT pg_terminate_backend(pid, 10000) FROM pg_locks WHERE locktype = 'advisory'"
                " AND objid = hashtext(current_schema())::oid"
            )

    with after_request(method, cut_off):
        assert "Could not use PostgreSQL" in due.run("tick", code=75).output
    assert due.numbers() == posted
    due.run("tick")
    assert_posted_once(due)


@sqlite_only
@pytest.mark.parametrize(("method", "posted"), [("GET", [1]), ("POST", [1, 2])])
def test_a_disk_that_fills_in_the_middle_of_a_tick_loses_nothing(due, method, posted):
    with after_request(method, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))):
        code, said = Fork("tick").go().end()
    assert (code, due.numbers(), len(said.splitlines())) == (1, posted, 1)
    assert "Free some disk space" in said
    due.run("tick")
    assert_posted_once(due)
