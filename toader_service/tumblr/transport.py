"""Signed requests over httpx: bounded in time and size, never redirected and never retried."""

import logging
import time
from datetime import datetime
from typing import Any

import httpx

from toader_service.errors import UsageError
from toader_service.tumblr.answers import Answer, Quota, unclear
from toader_service.tumblr.errors import UnavailableError

# Tumblr may suspend an application whose User-Agent varies, so this carries no version.
USER_AGENT = "TOADER (a crowd-played game bot)"
TIMEOUT = 30.0
LARGEST_ANSWER = 16 * 1024 * 1024
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)

# At debug level, oauthlib logs the key and the token of everything that it signs.
logging.getLogger("oauthlib.oauth1.rfc5849").setLevel(logging.INFO)


class Transport:
    """One server. Remembers what its last answers said of the quota and the time."""

    def __init__(self, url: str, setting: str, timeout: float = TIMEOUT) -> None:
        address = _address(url, setting)
        self.url = str(address).rstrip("/")
        self.calls = 0
        self.quota = Quota()
        self.server_date: datetime | None = None
        self._setting = setting
        self._timeout = timeout
        local = address.host in _LOOPBACK
        self.host = "localhost" if local else address.host
        try:
            self._http = httpx.Client(
                headers={"User-Agent": USER_AGENT},
                timeout=timeout,
                # A proxy cannot reach our loopback, and plain HTTP there needs no certificates,
                # which are slow to load.
                trust_env=not local,
                verify=not (local and address.scheme == "http"),
            )
        except (ImportError, OSError, ValueError, httpx.InvalidURL):
            raise UsageError(
                "The proxy or certificate settings cannot be used. "
                "Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE."
            ) from None

    def close(self) -> None:
        self._http.close()

    def send(
        self, signer: Any, method: str, path: str, *, creating: bool = False, **parts: Any
    ) -> Answer:
        """`signer` is an oauthlib client, and `parts` are httpx's: params, data, json or files."""
        request = self._http.build_request(method, self.url + path, **parts)
        _sign(request, signer)
        self.calls += 1
        try:
            answer = self._exchange(request, creating)
        except _NEVER_SENT as error:
            raise UnavailableError(
                f"Could not reach Tumblr at {self.url} ({_reason(error)}). "
                f"Check the network and {self._setting}, or try again later."
            ) from None
        except httpx.HTTPError as error:
            raise unclear(f"Tumblr did not answer in full ({_reason(error)}).", creating) from None
        self._remember(answer)
        return answer

    def _exchange(self, request: httpx.Request, creating: bool) -> Answer:
        response = self._http.send(request, stream=True)
        # httpx times each read, so an answer that trickles needs a deadline of its own.
        deadline = time.monotonic() + self._timeout
        body = bytearray()
        try:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > LARGEST_ANSWER:
                    raise unclear("Tumblr's answer was too large to be real.", creating)
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("The answer trickled.")
        finally:
            response.close()
        return Answer(response.status_code, dict(response.headers), bytes(body))

    def _remember(self, answer: Answer) -> None:
        quota = answer.quota
        self.quota = Quota(quota.hour or self.quota.hour, quota.day or self.quota.day)
        self.server_date = answer.date or self.server_date


def _address(url: str, setting: str) -> httpx.URL:
    try:
        address = httpx.URL(url.strip())
        # The resolver and the signer would refuse these later, with errors of their own.
        address.raw_host.decode().encode("idna")
        reachable = address.host and (address.port is None or 0 < address.port < 65_536)
        extras = address.userinfo or "?" in url or "#" in url
        if address.scheme in ("http", "https") and reachable and not extras:
            return address
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise UsageError(f"{setting} must be a plain address that starts with https:// or http://.")


def _sign(request: httpx.Request, signer: Any) -> None:
    """Form fields belong in the signature. JSON and multipart bodies must stay out of it."""
    form = {}
    if request.headers.get("Content-Type") == "application/x-www-form-urlencoded":
        form = {
            "body": request.content.decode(),
            "headers": {"Content-Type": request.headers["Content-Type"]},
        }
    _, headers, _ = signer.sign(str(request.url), request.method, **form)
    request.headers.update(httpx.Headers(headers))


def _reason(error: httpx.HTTPError) -> str:
    """Our own words, because the error's text can quote whatever the other side sent."""
    if isinstance(error, httpx.TimeoutException):
        return "it timed out"
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "its certificate was not trusted"
    return "the connection failed"
