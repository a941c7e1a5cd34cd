import re
import stat
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toader_service.errors import UsageError
from toader_service.narration.occasion import WORDING
from toader_service.settings.durations import parse_duration, say_duration
from toader_service.settings.file import first_settings, load_settings
from toader_service.settings.home import Home
from toader_service.settings.model import Settings
from toader_service.tumblr.credentials import Credentials

TEXT = 'schedule = "90m"\ntags = ["café", "“toads”"]\n'
LONDON = ZoneInfo("Europe/London")


def load(tmp_path, data):
    path = tmp_path / "toader.toml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return load_settings(path)


def turns(start, count, **keys):
    timetable = Settings(time_zone="Europe/London", **keys).timetable
    moment, found = datetime.fromisoformat(start).replace(tzinfo=LONDON).timestamp(), []
    for _ in range(count):
        moment = timetable.after(moment)
        found.append(f"{datetime.fromtimestamp(moment, LONDON):%a %H:%M %Z}")
    return found


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        b"\xfe\xff" + TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace('"90m"', "“90m”"),
        TEXT.replace('"90m"', "‘1h 30m’"),
        TEXT.replace(" = ", "\xa0=\xa0"),
        TEXT.rstrip(),
    ],
)
def test_a_file_loads_the_same_however_an_editor_saved_it(tmp_path, data):
    assert load(tmp_path, data) == Settings(schedule="90 minutes", tags=["café", "“toads”"])


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ('shedule = "1h"', "did you mean `schedule`"),
        ('interval = "1h"', "did you mean `schedule`"),
        ('timezone = "UTC"', "did you mean `time_zone`"),
        ('[wording]\nhow_to_pley = "x"', "did you mean `how_to_play`"),
        ('[wording]\nschedule = "1h"', "move it above"),
        ("schedule = 90", 'like "90m"'),
        ('schedule = "5m"', "288 posts a day"),
        ('schedule = "*/5 * * * *"', "288 posts a day"),
        ('schedule = "0 9 * *"', "five fields"),
        ('schedule = "0 0 31 2 *"', "not a cron line"),
        ('schedule = "0 3 * * *"\nquiet_hours = "23:00-07:00"', "falls in `quiet_hours`"),
        ('poll_every = "10s"', "calls a day"),
        ('time_zone = "london"', "Europe/London"),
        ('time_zone = "../../etc"', "not a time zone"),
        ('quiet_hours = "night"', "23:00-07:00"),
        ("keep_backups = -1", "greater than or equal to 0"),
        ("keep_backups = true", "integer"),
        ('review = "yes"', "doubtful"),
        ('webhook_url = "ftp://secret"', "https://"),
        ("schedule = 1h", "not valid TOML"),
        ("a = " + "[" * 5000, "not valid TOML"),
        (TEXT.encode("cp1252"), "UTF-8"),
        ("#" * 70_000, "over 64 kB"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_mistake_is_named_with_its_cure(tmp_path, data, said):
    with pytest.raises(UsageError, match=re.escape(said)):
        load(tmp_path, data)


def test_the_first_file_mentions_every_setting_and_each_example_is_valid(tmp_path):
    text = first_settings(campaign='C:\\games\\"cave"')
    assert load(tmp_path, text) == Settings(campaign='C:\\games\\"cave"')
    switched_on = re.sub(r"^# (\w+ = .*|\[wording\])$", r"\1", text, flags=re.MULTILINE)
    assert load(tmp_path, switched_on).model_fields_set == set(Settings.model_fields)
    assert all(key in text for key in WORDING)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.sampled_from(list(Settings.model_fields)), st.text("0123456789 */,-:.#LWhmd", max_size=14)
)
def test_any_value_gives_settings_or_a_known_error(key, value):
    try:
        loaded = Settings.model_validate({key: value})
    except ValueError:
        return
    assert loaded.quota_problem() or loaded.timetable.after(1.8e9) > 1.8e9


@pytest.mark.parametrize("text", ["90m", "1.5 hours", "1h30m", "1 Hour and 30 minutes", "5400 s"])
def test_a_duration_can_be_written_in_many_ways(text):
    assert say_duration(parse_duration(text)) == "1h 30m"


@pytest.mark.parametrize("text", ["", "90", "-5m", "0s", "1h then", "2 fortnights", "99999999w"])
def test_what_is_not_a_duration_is_refused(text):
    with pytest.raises(ValueError, match=r"length of time|ten years"):
        parse_duration(text)


def test_a_cron_line_keeps_its_hour_across_daylight_saving():
    assert turns("2027-03-26 12:00", 2, schedule="0 9 * * *") == ["Sat 09:00 GMT", "Sun 09:00 BST"]


def test_a_skipped_or_repeated_hour_gets_exactly_one_turn():
    line = {"schedule": "30 1 * * *"}
    assert turns("2027-03-27 12:00", 2, **line) == ["Sun 02:00 BST", "Mon 01:30 BST"]
    assert turns("2027-10-30 12:00", 2, **line) == ["Sun 01:30 BST", "Mon 01:30 GMT"]


def test_cron_counts_weekdays_from_sunday():
    assert turns("2027-01-05 12:00", 2, schedule="0 9 * * 0,1") == [
        "Sun 09:00 GMT",
        "Mon 09:00 GMT",
    ]


def test_an_interval_is_real_time_and_waits_out_the_quiet_hours():
    assert turns("2027-10-31 00:00", 2) == ["Sun 01:00 BST", "Sun 01:00 GMT"]
    quiet = turns("2027-03-27 21:30", 3, quiet_hours="23:00-07:00")
    assert quiet == ["Sat 22:30 GMT", "Sun 07:00 BST", "Sun 08:00 BST"]


def test_saved_credentials_are_private_and_the_environment_outranks_them(monkeypatch):
    Home.from_environment().save_credentials(Credentials("a", "b", "c", "d"))
    monkeypatch.setenv("TUMBLR_TOKEN", " newer\n")
    home = Home.from_environment()
    assert stat.S_IMODE(home.credentials_file.stat().st_mode) == 0o600
    assert home.credentials() == Credentials("a", "b", "newer", "d")
    assert "newer" not in repr(home)
