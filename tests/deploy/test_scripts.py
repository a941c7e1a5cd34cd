"""The shell in the deployment files, run around the real `toader` or one that exits as told."""

import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path

import pytest

from tests.turns.table import toader
from toader_service.sandbox.server import Sandbox

DEPLOY = Path(__file__).parents[2] / "deploy"


def cron_command():
    (line,) = [x for x in (DEPLOY / "crontab").read_text().splitlines() if not x.startswith("#")]
    assert "%" not in line, "cron would cut the command there"
    return line.split(maxsplit=5)[5]


def workflow_script():
    return textwrap.dedent((DEPLOY / "github-actions.yml").read_text().split("run: |\n")[1])


def install(home, body, venv="toader/.venv"):
    program = home / venv / "bin/toader"
    program.parent.mkdir(parents=True)
    program.write_text(f"#!/bin/sh\n{body}\n")
    program.chmod(0o755)
    return program


def shell(script, *flags, **env):
    command = ["/bin/sh", *flags, "-c", script]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(("code", "mailed"), [(0, False), (75, False), (1, True), (2, True)])
def test_cron_mails_only_about_failures_that_need_the_operator(tmp_path, code, mailed):
    home = tmp_path / "my home"
    install(home, f'echo "$1 in $TOADER_HOME" >&2; exit {code}')
    result = shell(cron_command(), HOME=str(home))
    assert result.stdout + result.stderr == (f"tick in {home}/toader-game\n" if mailed else "")
    assert bool(result.returncode) == mailed


def test_the_cron_line_posts_a_turn_with_only_the_saved_keys(tmp_path, monkeypatch):
    program = tmp_path / "toader/.venv/bin/toader"
    program.parent.mkdir(parents=True)
    program.symlink_to(Path(sys.executable).with_name("toader"))
    monkeypatch.setenv("TOADER_HOME", str(tmp_path / "toader-game"))
    with Sandbox(tmp_path / "sandbox") as sandbox:
        for name, value in sandbox.env().items():
            monkeypatch.setenv(name, value)
        toader("auth", "--keys")
        toader("init", "--blog", sandbox.blog, "--campaign", "antechamber")
        # Cron sets HOME. The address is all that is added, to keep the tick off the real Tumblr.
        result = shell(cron_command(), HOME=str(tmp_path), TUMBLR_API_URL=sandbox.url)
        assert (result.returncode, result.stdout + result.stderr) == (0, "")
        assert "turn 1" in sandbox.posts("gameplay")[0]["tags"]


def test_the_image_is_given_every_file_that_the_wheel_needs():
    project = tomllib.loads((DEPLOY.parent / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    for path in (*wheel["packages"], *wheel["force-include"]):
        assert f"COPY {path} {path}\n" in (DEPLOY / "Dockerfile").read_text()
        assert f"!{path}\n" in (DEPLOY / "Dockerfile.dockerignore").read_text()


@pytest.mark.parametrize(("code", "expected"), [(0, 0), (75, 0), (1, 1), (2, 2)])
def test_the_workflow_writes_the_settings_and_forgives_only_try_later(tmp_path, code, expected):
    install(tmp_path, f'cat "$TOADER_HOME/toader.toml"; exit {code}', "toader-venv")
    settings = 'blog = "100%s $HOME"\n# a \\n comment'
    result = shell(
        workflow_script(),
        "-e",
        PATH="/usr/bin:/bin",
        HOME=str(tmp_path),
        TOADER_DATABASE_URL="set",
        SETTINGS=settings,
    )
    assert result.stdout.startswith(settings)
    assert result.returncode == expected


def test_the_workflow_names_the_secrets_that_are_missing():
    result = shell(workflow_script(), "-e", SETTINGS="x")
    assert result.returncode == 2
    assert "TOADER_DATABASE_URL" in result.stdout
