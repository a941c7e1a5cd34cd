"""When turns fall due. Moments are epoch seconds, so only wall-clock rules know of time zones."""

import re
from dataclasses import dataclass
from datetime import datetime, time, tzinfo

from cronsim import CronSim, CronSimError

from toader_service.settings.durations import DAY, HOUR, MINUTE, parse_duration

# After a late post, a cron slot this close is skipped: nobody would have had time to reply.
SHORTEST_TURN = 4 * MINUTE
_MOST_SLOTS = 3000
_NICKNAMES = {"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@weekly": "0 0 * * 0"}
_SPAN = re.compile(r"([0-9]{1,2})(?::([0-9]{2}))? ?(?:-|–|to) ?([0-9]{1,2})(?::([0-9]{2}))?")


@dataclass(frozen=True, slots=True)
class QuietHours:
    start: time
    end: time

    @property
    def seconds(self) -> int:
        hours, minutes = self.end.hour - self.start.hour, self.end.minute - self.start.minute
        return (hours * HOUR + minutes * MINUTE) % DAY

    def hold(self, moment: time) -> bool:
        if self.start < self.end:
            return self.start <= moment < self.end
        return moment >= self.start or moment < self.end


def parse_quiet_hours(written: object) -> QuietHours:
    match = _SPAN.fullmatch(" ".join(str(written).split()))
    h1, m1, h2, m2 = (int(part or 0) for part in match.groups()) if match else (0, 0, 0, 0)
    if max(h1, h2) > 24 or max(m1, m2) > 59 or (h1 % 24, m1) == (h2 % 24, m2):
        raise ValueError('write two different times on the 24-hour clock, like "23:00-07:00"')
    return QuietHours(time(h1 % 24, m1), time(h2 % 24, m2))


def parse_pace(written: object) -> int | str:
    """Seconds between turns, or a cron line."""
    text = " ".join(str(written).split())
    text = _NICKNAMES.get(text, text)
    if "*" not in text and not re.fullmatch(r"[0-9,/-]+ [0-9,/-]+ .*", text[:200]):
        return parse_duration(text)
    if len(text.split()) != 5 or len(text) > 200:
        raise ValueError('a cron line has five fields, like "0 9,18 * * *"')
    try:
        next(CronSim(text, datetime(2024, 1, 1)))
    except (CronSimError, StopIteration, ValueError) as error:
        cause = str(error).lower() or "it never comes round"
        raise ValueError(f'{text!r} is not a cron line ({cause}); try "0 9,18 * * *"') from None
    return text


@dataclass(frozen=True, slots=True)
class Schedule:
    pace: int | str
    zone: tzinfo
    quiet: QuietHours | None = None

    def after(self, opened: float) -> float:
        """When a turn that opened at this moment is due."""
        if isinstance(self.pace, int):
            return self.awake_from(opened + self.pace)
        slots = CronSim(self.pace, self._local(opened + SHORTEST_TURN))
        for slot, _ in zip(slots, range(_MOST_SLOTS), strict=False):
            # In autumn's repeated hour, a time that the clock has yet to show may already be past.
            if slot.timestamp() > opened and not self.is_quiet(slot.timestamp()):
                return slot.timestamp()
        raise ValueError("every turn would fall in the quiet hours")

    def opening(self, opened: float, now: float) -> float:
        """When a turn that is posted now counts as opening, if the last one opened then.

        A late turn keeps to the beat, so that lateness does not add up. One that is early, or a
        whole turn late, starts a new beat.
        """
        if not isinstance(self.pace, int):
            return now
        due = self.after(opened)
        return due if -leeway(self.pace) <= now - due < self.pace else now

    def is_due(self, opened: float, now: float) -> bool:
        early = leeway(self.pace) if isinstance(self.pace, int) else 0
        return now >= self.after(opened) - early and not self.is_quiet(now)

    def is_quiet(self, moment: float) -> bool:
        return self.quiet is not None and self.quiet.hold(self._local(moment).time())

    def awake_from(self, moment: float) -> float:
        """The first moment from this one that is not quiet."""
        # Stepping through real minutes is right even when the clocks skip the ending hour.
        while self.is_quiet(moment):
            moment += MINUTE - moment % MINUTE
        return moment

    def most_turns_a_day(self) -> float:
        if isinstance(self.pace, int):
            return (DAY - (self.quiet.seconds if self.quiet else 0)) / self.pace
        cron = CronSim(self.pace, datetime(2024, 1, 1))
        slots = (time(hour, minute) for hour in cron.hours for minute in cron.minutes)
        return sum(not (self.quiet and self.quiet.hold(slot)) for slot in slots)

    def _local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, self.zone)


def leeway(interval: float) -> float:
    """Cron starts a moment early as often as late. Without this, each miss would add a period."""
    return min(30.0, interval / 50)
