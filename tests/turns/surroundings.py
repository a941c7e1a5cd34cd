"""A webhook that listens on loopback, and a campaign that a test may edit."""

import json
import shutil
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

from toader_service import campaigns


class Listener(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.heard.append(json.loads(body)["event"] if body else "beat")
        self.send_response(self.server.status)
        self.end_headers()

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def listener():
    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        server.heard, server.status = [], 204
        server.url = f"http://127.0.0.1:{server.server_port}/secret-token"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def own_campaign(empty_table, tmp_path):
    folder = shutil.copytree(Path(campaigns.__file__).with_name("antechamber"), tmp_path / "mine")
    empty_table.init(folder)
    empty_table.run("tick")
    return folder


def rewrite(folder, old, new):
    for path in folder.rglob("*.toml"):
        path.write_text(path.read_text().replace(old, new))
