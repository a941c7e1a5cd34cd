import gzip
import logging
import socket
import threading
from datetime import UTC, datetime

import pytest

from tests.tumblr.scripted import KEYS, usual
from toader_service.errors import UsageError
from toader_service.narration.post import Block, Post
from toader_service.tumblr import errors
from toader_service.tumblr.answers import Quota, Window
from toader_service.tumblr.client import TumblrClient
from toader_service.tumblr.credentials import Credentials
from toader_service.tumblr.transport import LARGEST_ANSWER, USER_AGENT

POST = Post((Block.of("Hello"),))
HTML = b"<html><body><h1>nginx</h1></body></html>"
LIMITED = {"meta": {"status": 429, "msg": "Limit Exceeded"}, "response": {"error": "Slow down"}}
BLOG = {"blog": {"name": "game", "uuid": "t:game"}}


def legacy(code):
    mixed = ["Nope.", {"code": code, "message": "Legacy words."}]
    return {"meta": {"status": 400, "msg": "Bad Request"}, "response": {"errors": mixed}}


def quota(hour, day):
    windows = {"Perhour": (1000, hour, 600), "Perday": (5000, day, 7200)}
    return {
        f"X-Ratelimit-{window}-{part}": value
        for window, values in windows.items()
        for part, value in zip(("Limit", "Remaining", "Reset"), values, strict=True)
    }


@pytest.mark.parametrize(
    ("status", "body", "kind", "exit_code", "words"),
    [
        (400, usual(400, 8001), errors.RefusedError, 1, "malformed"),
        (400, usual(400, 0, "Try again!"), errors.RefusedError, 1, "toader doctor"),
        (401, usual(401, 1016), errors.CredentialsError, 2, "clock"),
        (403, usual(403, 8023), errors.DailyLimitError, 75, "daily limit"),
        (403, usual(403, 8004), errors.DailyLimitError, 75, "daily limit"),
        (429, usual(429, 8023), errors.DailyLimitError, 75, "daily limit"),
        (404, usual(404, 0), errors.NotFoundError, 1, "blog's name"),
        (404, usual(404, 4012), errors.RefusedError, 1, "Make it public"),
        (429, LIMITED, errors.RateLimitedError, 75, "Slow down"),
        (429, HTML, errors.RateLimitedError, 75, "rate limit"),
        (400, legacy(8004), errors.DailyLimitError, 75, "Legacy words"),
        (400, legacy(1), errors.RefusedError, 1, "Legacy words"),
        (401, {"error": "x", "error_description": "Stale"}, errors.CredentialsError, 2, "Stale"),
        (403, HTML, errors.UnavailableError, 75, "HTTP 403"),
        (404, HTML, errors.UnavailableError, 75, "web page"),
        (200, usual(401, 1016), errors.CredentialsError, 2, "credentials"),
    ],
)
def test_each_refusal_says_what_to_do(server, client, status, body, kind, exit_code, words):
    server.say(status, body)
    with pytest.raises(kind, match=words) as caught:
        client.create_post(POST)
    assert (type(caught.value), caught.value.exit_code) == (kind, exit_code)


UNCLEAR = {
    "500": lambda server: server.say(500, usual(500, 0)),
    "503": lambda server: server.say(503, usual(503, 0)),
    "504 page": lambda server: server.say(504, HTML),
    "200 page": lambda server: server.say(200, HTML),
    "empty success": lambda server: server.ok({}),
    "dropped": lambda server: server.script.append(lambda handler: None),
    "cut short": lambda server: server.say(201, b'{"meta"', {"Content-Length": 500}),
    "bad gzip": lambda server: server.say(201, b"plain", {"Content-Encoding": "gzip"}),
    "deep": lambda server: server.say(200, b"[" * 100_000),
    "long number": lambda server: server.say(200, b"9" * 100_000),
}


@pytest.mark.parametrize("fault", UNCLEAR)
def test_an_unclear_answer_is_doubt_for_a_create_and_an_outage_for_a_read(server, client, fault):
    UNCLEAR[fault](server)
    with pytest.raises(errors.DoubtError) as caught:
        client.create_post(POST)
    assert not isinstance(caught.value, errors.UnavailableError)
    UNCLEAR[fault](server)
    with pytest.raises(errors.UnavailableError):
        client.recent_posts()
    assert len(server.requests) == client.calls == 2


def test_a_create_that_never_connected_is_not_in_doubt():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with TumblrClient(KEYS, "game", url) as client, pytest.raises(errors.UnavailableError):
            client.create_post(POST)


def test_a_stalled_or_trickling_answer_times_out(server):
    over = threading.Event()

    def trickle(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
        while not over.wait(0.01):
            handler.wfile.write(b" ")

    server.script.extend([lambda handler: over.wait(), trickle])
    try:
        with TumblrClient(KEYS, "game", server.url, timeout=0.2) as client:
            for _ in range(2):
                with pytest.raises(errors.DoubtError, match="timed out"):
                    client.create_post(POST)
    finally:
        over.set()


def test_an_answer_is_capped_by_its_unpacked_size(server, client):
    server.say(200, gzip.compress(b" " * (LARGEST_ANSWER + 1), 1), {"Content-Encoding": "gzip"})
    with pytest.raises(errors.UnavailableError, match="too large"):
        client.user()


def test_a_redirect_is_not_followed(server, client):
    server.say(307, b"", {"Location": f"{server.url}/elsewhere"})
    with pytest.raises(errors.UnavailableError, match="redirect"):
        client.create_post(POST)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("headers", "wait"),
    [
        (quota(5, 5), None),
        (quota(0, 5), 600),
        (quota(-1, 0), 7200),
        ({"Retry-After": "90"}, 90),
        ({"Retry-After": "99999999"}, 86_400),
        ({"Retry-After": "soon"}, None),
        ({"Date": "1 Jan 2026 00:00:00 GMT", "Retry-After": "1 Jan 2026 00:02:00 GMT"}, 120),
    ],
)
def test_a_rate_limit_gives_the_wait_only_when_it_is_known(server, client, headers, wait):
    server.say(429, LIMITED, headers)
    with pytest.raises(errors.RateLimitedError) as caught:
        client.user()
    assert caught.value.wait == wait


def test_the_last_quota_and_date_outlive_an_answer_without_them(server, client):
    server.ok(BLOG, {**quota(998, 40), "Date": "Thu, 01 Jan 2015 00:00:00 GMT"})
    server.ok(BLOG, {"Date": "never"})
    client.blog_info()
    client.blog_info()
    assert client.quota == Quota(Window(1000, 998, 600), Window(5000, 40, 7200))
    assert client.quota.remaining == 40
    assert client.server_date == datetime(2015, 1, 1, tzinfo=UTC)


def test_no_secret_reaches_a_log_a_url_or_a_message(server, client, caplog):
    caplog.set_level(logging.DEBUG)
    server.say(401, usual(401, 1016, f"Bad {KEYS.consumer_key} and {KEYS.token}\x1b[2J"))
    with pytest.raises(errors.CredentialsError) as caught:
        client.blog_info()
    assert "/v2/blog/game/info" in caplog.text
    seen = f"{caplog.text} {caught.value} {KEYS} {server.requests[0].query}"
    assert "the-consumer" not in seen
    assert "the-token" not in seen
    assert "\x1b" not in str(caught.value)


def test_reads_and_writes_carry_one_user_agent(server, client):
    server.ok(BLOG)
    server.ok({"id": "1"})
    client.blog_info()
    client.create_post(POST)
    assert [r.headers.get_all("User-Agent") for r in server.requests] == [[USER_AGENT]] * 2
    assert "oauth_body_hash" not in server.requests[1].headers["Authorization"]


@pytest.mark.parametrize(
    "url",
    [
        "",
        "localhost",
        "ftp://localhost",
        "http://localhost?",
        "http://localhost:99999",
        "http://a:b@localhost",
    ],
)
def test_a_bad_address_names_its_setting(url):
    with pytest.raises(UsageError, match="TUMBLR_API_URL"):
        TumblrClient(KEYS, "game", url)


@pytest.mark.parametrize("key", ["abc\r", "\udc80abc", "abc\u200b"], ids=ascii)
def test_a_badly_pasted_key_is_refused_without_being_shown(key):
    with pytest.raises(UsageError, match="Copy it again") as caught:
        Credentials(key, "secret")
    assert "abc" not in str(caught.value)
