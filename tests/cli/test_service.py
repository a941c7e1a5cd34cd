import re
import socket
import subprocess
import sys
import time

import httpx
import pytest

from tests.turns.table import Clock, toader
from toader_service.cli import common
from toader_service.errors import ToaderError, UsageError
from toader_service.operations.demo import open_demo
from toader_service.settings.file import load_settings

TOADER = [sys.executable, "-m", "toader_service"]


def test_help_loads_nothing_heavy():
    script = "import sys, toader_service.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pydantic", "sqlalchemy", "httpx", "rich", "numpy"} & set(loaded)


@pytest.mark.parametrize("command", [["tick"], ["status"], ["run"], ["ban", "x"], ["pause"]])
def test_with_no_game_a_command_says_how_to_make_one_and_creates_nothing(command, tmp_path):
    assert "toader init" in toader(*command, code=2).output
    assert not (tmp_path / "home").exists()


def test_a_home_that_is_a_file_is_named_as_the_fault(monkeypatch):
    monkeypatch.setenv("TOADER_HOME", __file__)
    assert "Set TOADER_HOME" in toader("status", code=2).stderr


def test_init_needs_no_network_and_never_overwrites(empty_table):
    assert (
        "antechamber" in toader("init", "--blog", "x", "--campaign", "antechambre", code=2).output
    )
    toader("init", "--blog", "not a blog", "--campaign", "antechamber", code=2)
    toader("init", code=2)
    toader("init", "--blog", "@Toader", "--campaign", "antechamber")
    written = empty_table.home.settings_file.read_text()
    for blog in ("toader", "other"):
        toader("init", "--blog", blog, "--campaign", "antechamber", code=2)
    assert empty_table.home.settings_file.read_text() == written
    assert (empty_table.json("status")["turn"], empty_table.sandbox.calls()) == (0, 0)


def test_init_asks_on_a_terminal_until_the_answers_will_do(empty_table, monkeypatch):
    monkeypatch.setattr(common, "is_interactive", lambda: True)
    output = toader("init", input="my-game\nantechamber\n1m\n2 hours\n\n").output
    assert "Tumblr allows 250" in output
    settings = load_settings(empty_table.home.settings_file)
    assert (settings.blog, settings.schedule) == ("my-game", 7200)


def test_each_everyday_failure_gives_one_message_and_its_exit_code(empty_table, monkeypatch):
    empty_table.init()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name, value, code, said in (
            ("TUMBLR_TOKEN", "", 2, "TUMBLR_TOKEN"),
            ("TUMBLR_TOKEN_SECRET", "wrong", 2, "credentials"),
            ("TUMBLR_API_URL", f"http://127.0.0.1:{closed.getsockname()[1]}", 75, "reach Tumblr"),
        ):
            with monkeypatch.context() as patch:
                patch.setenv(name, value)
                (message,) = toader("tick", "--now", code=code).stderr.splitlines()
            assert said in message
    empty_table.turn()
    empty_table.configure(animaton=False)
    assert "`animation`" in toader("tick", code=2).stderr


def test_run_posts_the_opening_and_stops_cleanly_on_sigterm(empty_table):
    empty_table.clock.now = time.time()
    empty_table.init()
    with subprocess.Popen([*TOADER, "run"], stderr=subprocess.PIPE, text=True) as process:
        lines = [process.stderr.readline(), process.stderr.readline()]
        process.terminate()
        assert process.wait(30) == 0
    assert "Posted turn 1" in lines[1]
    assert empty_table.numbers() == [1]


def test_the_demo_prints_its_address_and_ignores_a_real_games_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("TOADER_DATABASE_URL", f"sqlite:///{tmp_path}/real.db")
    monkeypatch.setenv("TUMBLR_TOKEN", "a-real-token")
    command = [*TOADER, "demo", "--port", "0", "--campaign", "antechamber"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())[0]
            assert "turn 1" in httpx.get(url, trust_env=False).text
        finally:
            process.terminate()
        assert process.wait(30) == 0
    assert [path.name for path in tmp_path.glob("*/*")] == ["demo"]
    assert not (tmp_path / "real.db").exists()


def test_the_demo_counts_down_resumes_and_starts_afresh(tmp_path):
    def start(**options):
        return open_demo(tmp_path / "demo", 0, 30, "antechamber", clock=clock, **options)

    def reply(text):
        body = {"blog": "ada", "text": text}
        httpx.post(f"{demo.url}/sandbox/reply", json=body, trust_env=False).raise_for_status()

    clock = Clock()
    with start(seed=1) as demo:
        demo.home.settings_file.write_text("model = false\nanimation = false")
        with pytest.raises(ToaderError, match="Nobody has given a command"):
            demo.next_turn()
        reply("look at the fox")
        clock.now += 10
        demo.tick()
        assert (demo.seconds_left(), demo.status()) == (20, "1 ticket in the draw")
        reply("always pick up bones")
        reply("lol i love this blog")
        clock.now += 2
        demo.tick()
        assert demo.status() == "1 ticket in the draw · 1 order · 1 left out"
        clock.now += 18
        assert demo.tick().posted == 2
        with pytest.raises(UsageError, match="already running"), start(fresh=True):
            pass
    with start() as demo:
        reply("take the potion")
        assert demo.tick(now=True).posted == 3
    with pytest.raises(UsageError, match="--fresh"), start(seed=2):
        pass
    with start(seed=2, fresh=True) as demo:
        assert "turn 2" not in httpx.get(demo.url, trust_env=False).text


def test_the_demo_names_a_port_in_use_and_never_empties_a_folder_that_is_not_its_own(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in toader("demo", "--port", taken.getsockname()[1], code=2).output
    (tmp_path / "precious").write_text("keep")
    with (
        pytest.raises(UsageError, match="other than a demo"),
        open_demo(tmp_path, 0, 9, fresh=True),
    ):
        pass
    assert (tmp_path / "precious").exists()
