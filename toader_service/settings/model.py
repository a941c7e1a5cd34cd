"""The keys of toader.toml."""

from datetime import UTC, tzinfo
from functools import cache
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator

from toader_service.narration.occasion import WORDING
from toader_service.settings.durations import DAY, HOUR, MINUTE, parse_duration
from toader_service.settings.hints import nearest
from toader_service.settings.schedule import QuietHours, Schedule, parse_pace, parse_quiet_hours

POSTS_A_DAY = 250
CALLS_A_DAY = 5000
CALLS_A_TURN = 5  # a page of notes, a poll's results, the listing, the post, and reading it back
# Tumblr takes 30 tags, and the game needs room for its own.
MOST_TAGS = 25

_ZONES_WITHOUT_SUMMER = {"EST": "America/New_York", "MST": "America/Denver", "GMT": "Europe/London"}
_all_zones = cache(available_timezones)  # it opens every zone's file


def _zone(name: object) -> tzinfo:
    if str(name).upper() == "UTC":
        return UTC
    try:
        return ZoneInfo(str(name))
    except (KeyError, ValueError, OSError):
        wanted = str(name).lower().replace(" ", "_")
        alike = (zone for zone in _all_zones() if f"/{zone}".lower().endswith(f"/{wanted}"))
        example = min(alike, default="Europe/London")
        raise ValueError(f'{str(name)[:40]!r} is not a time zone; try "{example}"') from None


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if url and not (parts.scheme in ("http", "https") and parts.hostname and parts.port != 0):
        raise ValueError("write an address that starts with https://")
    return url


def _listed(tags: Any) -> Any:
    return tags.split(",") if isinstance(tags, str) else tags


def _tags(tags: tuple[str, ...]) -> tuple[str, ...]:
    cleaned = tuple(filter(None, (tag.strip().lstrip("#") for tag in tags)))
    if len(cleaned) > MOST_TAGS or any(len(tag) > 140 or "," in tag for tag in cleaned):
        raise ValueError(f"give at most {MOST_TAGS} tags, each of up to 140 characters, no commas")
    return cleaned


def _wording(wording: dict[str, str]) -> dict[str, str]:
    for key in wording.keys() - WORDING.keys():
        if key in Settings.model_fields:
            raise ValueError(f"`{key}` is a setting of its own; move it above [wording]")
        raise ValueError(f"there is no line {key[:60]!r} ({nearest(key, WORDING)})")
    return wording


def _quiet_hours(written: object) -> QuietHours | None:
    return None if written == "" else parse_quiet_hours(written)


def _time_out(written: object) -> int | None:
    return None if written == "" else parse_duration(written)


Count = Annotated[int, Field(ge=0, strict=True)]
Line = Annotated[str, Field(max_length=1000)]
WebAddress = Annotated[str, AfterValidator(_web_address), Field(repr=False)]


class Settings(BaseModel):
    """`blog` and `campaign` fall back to those that the game was made with."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    blog: str = ""
    campaign: str = ""

    schedule: Annotated[int | str, PlainValidator(parse_pace)] = HOUR
    poll_every: Annotated[int, PlainValidator(parse_duration)] = 5 * MINUTE
    time_zone: Annotated[tzinfo, PlainValidator(_zone)] = UTC
    quiet_hours: Annotated[QuietHours | None, PlainValidator(_quiet_hours)] = None

    draw: Literal["lottery", "majority"] = "lottery"
    reblog_comments: bool = False
    native_polls: bool = False
    vote_turns: Annotated[Count, Field(le=50)] = 3
    orders_per_blog: Annotated[Count, Field(ge=1, le=200)] = 5
    model: bool = True
    review: Literal["off", "doubtful", "all"] = "off"
    review_timeout: Annotated[int | None, PlainValidator(_time_out)] = None

    tags: Annotated[tuple[str, ...], BeforeValidator(_listed), AfterValidator(_tags)] = ()
    quote_replies: bool = True
    animation: bool = True
    wording: Annotated[dict[str, Line], AfterValidator(_wording)] = Field(default_factory=dict)

    webhook_url: WebAddress = ""
    heartbeat_url: WebAddress = ""
    keep_backups: Count = 7

    @property
    def timetable(self) -> Schedule:
        return Schedule(self.schedule, self.time_zone, self.quiet_hours)

    def zone_warning(self) -> str | None:
        if meant := _ZONES_WITHOUT_SUMMER.get(str(self.time_zone)):
            return (
                f"The time zone {self.time_zone} has no summer time, so turns would be an hour off "
                f'for half of the year. If your clocks change, use one such as "{meant}".'
            )
        return None

    def quota_problem(self) -> str | None:
        """Why Tumblr's quotas could not bear this schedule, if they could not."""
        turns = self.timetable.most_turns_a_day()
        if not turns:
            return "every turn of `schedule` falls in `quiet_hours`; change one of them"
        if turns > POSTS_A_DAY:
            return (
                f"`schedule` makes {turns:,.0f} posts a day, and Tumblr allows {POSTS_A_DAY}; "
                'use "6m" or longer'
            )
        calls = DAY / self.poll_every + turns * CALLS_A_TURN
        if calls > CALLS_A_DAY:
            return (
                f"`poll_every` and `schedule` make {calls:,.0f} calls a day, and Tumblr allows "
                f'{CALLS_A_DAY:,}; poll every "30s" or less often'
            )
        return None
