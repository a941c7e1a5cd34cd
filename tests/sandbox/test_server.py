import re
import subprocess
import sys
from email.utils import parsedate_to_datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.sandbox.clients import POSTS, Api, picture, png
from toader_service.errors import UsageError
from toader_service.sandbox import remote
from toader_service.sandbox.faults import FAULTS
from toader_service.sandbox.oauth import Keys
from toader_service.sandbox.server import Sandbox

COMMAND = "import typer; from toader_service.cli.offline.sandbox import sandbox; typer.run(sandbox)"
REPLY = {"blog": "ada", "text": "go north"}


def test_the_command_prints_its_environment_and_its_blog_survives_a_kill(tmp_path):
    command = [sys.executable, "-c", COMMAND, "--port", "0", "--folder", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = "".join(process.stdout.readline() for _ in range(9))
            env = dict(re.findall(r"export (\w+)=(\S+)", printed))
            keys = Keys(*(env[f"TUMBLR_{key.upper()}"] for key in vars(Keys())))
            api = Api(SimpleNamespace(url=env["TUMBLR_API_URL"], keys=keys))
            post = api.publish(picture(), image=png())
            api.http.post("/sandbox/reply", json=REPLY)
        finally:
            process.kill()
    with Sandbox(tmp_path) as sandbox:
        api = Api(sandbox)
        assert api.replies(post) == ["go north"]
        assert api.http.get(api.read(post)["content"][0]["media"][0]["url"]).content == png()
        assert int(api.publish()) > int(post)


def test_a_restart_under_another_name_keeps_the_posts(tmp_path):
    with Sandbox(tmp_path) as first:
        post = Api(first).publish()
    with Sandbox(tmp_path, blog="frog", port=first.port) as second:
        assert [(p["id"], p["blog_name"]) for p in second.posts()] == [(post, "frog")]


def test_a_port_in_use_is_one_clear_error(sandbox, tmp_path):
    clash = Sandbox(tmp_path / "other", port=sandbox.port)
    with pytest.raises(UsageError, match=f"Port {sandbox.port} is in use"), clash:
        pass


def test_a_damaged_database_is_one_clear_error_and_is_left_alone(tmp_path):
    database = tmp_path / "sandbox.sqlite3"
    database.write_text("not a database " * 20)
    with pytest.raises(UsageError, match="cannot keep its blog"):
        Sandbox(tmp_path)
    assert database.read_text() == "not a database " * 20


def test_the_date_header_follows_the_clock(api, clock):
    clock.now += 12345
    assert parsedate_to_datetime(api.get(POSTS).headers["Date"]).timestamp() == clock.now


def test_foreign_hosts_and_cross_origin_writes_are_refused(sandbox, api, post):
    assert api.http.get("/", headers={"Host": "other.invalid"}).status_code == 421
    assert api.http.get("/", headers={"Host": f"localhost:{sandbox.port}"}).status_code == 200
    for headers in ({"Origin": "http://other.invalid"}, {"Sec-Fetch-Site": "cross-site"}):
        for path in ("/sandbox/reply", "/page/next-turn", "/oauth/authorize"):
            assert api.http.post(path, json=REPLY, headers=headers).status_code == 403
    assert api.replies(post) == []


def test_the_controls_work_over_http(api, post):
    def control(path, **arguments):
        return api.http.post(f"/sandbox/{path}", json=arguments).json()["result"]

    note = control("reply", **REPLY)
    control("reply_many", replies=[["bram", "wait"]], post_id=post)
    control("delete_reply", note=note)
    control("fault", name="outage", times=1)
    assert api.http.get("/sandbox/faults").json()["result"][0]["name"] == "outage"
    assert api.notes(post).status_code == 503
    assert api.replies(post) == ["wait"]
    assert api.http.get("/sandbox/calls?route=notes").json() == {"result": 2}
    assert api.http.get("/sandbox/posts?limit=1").json()["result"][0]["id"] == post


def test_a_misused_control_says_what_is_wrong(api, post):
    for name, body, cause in [
        ("reply", "{", "not valid JSON"),
        ("reply", '{"blog": "ada", "text": "\\ud83d"}', "not valid JSON"),
        ("reply", "[]", "JSON object"),
        ("reply", '{"blog": "ada"}', "text: Missing"),
        ("reply", '{"blog": "ada", "text": "x", "txet": 1}', "txet: Unexpected"),
        ("reply", '{"blog": "ada", "text": " "}', "between 1 and"),
        ("reply", '{"blog": "ada", "text": "x", "at": NaN}', "seconds since"),
        ("reply", '{"blog": "ada", "text": "x", "post_id": 5}', "no post 5"),
        ("delete_reply", '{"note": 99999999999999999999999}', "no note"),
        ("fault", '{"name": "gremlins"}', "create_then_504"),
        ("fault", '{"name": "outage", "times": 0}', "1 or more"),
        ("fault", '{"name": "create_500", "route": "notes"}', "cannot strike"),
        ("set_quotas", '{"hourly": -1}', "0 or more"),
        ("dance", "{}", "POST one of"),
    ]:
        response = api.http.post(f"/sandbox/{name}", content=body)
        assert response.is_client_error and cause in response.json()["error"]


def test_the_manual_names_every_fault_and_control():
    manual = (Path(__file__).parents[2] / "docs" / "sandbox.md").read_text()
    assert [n for n in (*FAULTS, *remote.READS, *remote.WRITES) if f"`{n}`" not in manual] == []
