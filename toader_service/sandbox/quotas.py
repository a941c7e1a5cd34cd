"""Tumblr's limits on calls and on posting, counted against the sandbox's clock."""

import math
from collections import deque
from dataclasses import dataclass

HOUR = 3600
DAY = 24 * HOUR
CALLS_A_MINUTE = 300  # from one address
# What a lifted limit reports, since Tumblr has no way of saying "none".
LIFTED = 1_000_000_000
# Posting limits reset at midnight in the eastern US. Daylight saving is ignored.
MIDNIGHT = 5 * HOUR


@dataclass
class Window:
    """Guessed: a window of calls opens at its first use, not on the hour."""

    limit: int
    length: int
    calendar: bool = False
    used: int = 0
    ends: float = -math.inf

    def remaining(self, now: float) -> int:
        if not self.ends - self.length <= now < self.ends:
            start = now - (now - MIDNIGHT) % DAY if self.calendar else now
            self.used, self.ends = 0, start + self.length
        return max(0, self.limit - self.used)


class Quotas:
    def __init__(self) -> None:
        self.hourly = Window(1000, HOUR)
        self.daily = Window(5000, DAY)
        self.posts = Window(250, DAY, calendar=True)
        self.images = Window(250, DAY, calendar=True)
        self._latest: deque[float] = deque(maxlen=CALLS_A_MINUTE + 1)

    def spend_call(self, now: float) -> bool:
        if not (self.hourly.remaining(now) and self.daily.remaining(now)):
            return False
        self.hourly.used += 1
        self.daily.used += 1
        self._latest.append(now)
        return True

    def is_too_fast(self, now: float) -> bool:
        return len(self._latest) > CALLS_A_MINUTE and now - self._latest[0] < 60

    def headers(self, now: float) -> dict[str, str]:
        headers = {}
        for name, window in (("Perhour", self.hourly), ("Perday", self.daily)):
            headers[f"X-Ratelimit-{name}-Limit"] = str(window.limit)
            headers[f"X-Ratelimit-{name}-Remaining"] = str(window.remaining(now))
            headers[f"X-Ratelimit-{name}-Reset"] = str(math.ceil(window.ends - now))
        return headers
