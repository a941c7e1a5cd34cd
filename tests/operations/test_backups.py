import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.turns.table import sqlite_only, toader
from toader_service.narration.post import Block, Post


@pytest.fixture
def file(tmp_path):
    return tmp_path / "saved.db"


def play(table, turns):
    for _ in range(turns):
        table.turn(ada="look at the chest")


def checksum(table):
    with table.game(patience=None) as game:
        return game.store.newest_turn().checksum


def alter(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_a_backup_is_private_and_holds_no_reply_or_key(table, file):
    toader("auth", "--keys")
    table.turn(ada="look at the chest, zebracorn")
    table.reply("bob", "wait a moment, quokkafish")
    toader("replies")
    toader("backup", file)
    assert table.holds("quokkafish")
    secrets = ("zebracorn", "quokkafish", *table.home.known_keys().values())
    assert not [secret for secret in secrets if secret.encode() in file.read_bytes()]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_backup_never_overwrites_a_file_and_needs_no_settings(table, file):
    table.configure(shedule="broken")
    file.write_text("mine")
    toader("backup", file, code=2)
    assert file.read_text() == "mine"
    toader("backup")
    toader("backup")
    assert len(list(table.home.backups.iterdir())) == 2


def test_a_fresh_backup_carries_on_with_the_open_turns_replies(table, file):
    table.reply("ada", "look at the chest like a zebra")
    toader("replies")
    toader("backup", file)
    toader("restore", file, "--yes")
    toader("ban", "troll")
    assert "like a zebra" in table.turn()
    assert table.numbers() == [1, 2]


def test_an_old_backup_goes_back_in_time_but_numbering_goes_on(table, file):
    play(table, 1)
    toader("backup", file)
    saved = checksum(table)
    table.turn(ada="take the potion")
    play(table, 1)
    assert "as turn 5" in toader("restore", file, "--yes").stdout
    assert checksum(table) == saved
    assert "restored from a backup of turn 2" in table.turn()
    play(table, 1)
    assert table.numbers() == [1, 2, 3, 4, 5, 6]
    toader("replay")


def test_what_a_restore_replaces_can_itself_be_restored(table, file):
    toader("backup", file)
    table.turn(ada="take the potion")
    later = checksum(table)
    toader("restore", file, "--yes")
    (kept,) = table.home.backups.glob("*before-restore.db")
    toader("restore", kept, "--yes")
    assert checksum(table) == later
    play(table, 1)
    assert table.numbers() == [1, 2, 3]


def test_a_turn_that_was_held_in_the_backup_is_not_posted_twice(table, file):
    table.configure(review="all")
    table.reply("ada", "take the potion")
    toader("tick", "--now")
    toader("backup", file)
    toader("review", "approve")
    toader("restore", file, "--yes")
    table.turn()
    assert table.numbers() == [1, 2, 3]


def test_a_backup_from_before_the_opening_does_not_open_twice(empty_table, file):
    empty_table.init()
    toader("backup", file)
    toader("tick")
    toader("restore", file, "--yes")
    empty_table.turn()
    assert empty_table.numbers() == [1, 2]


def test_a_turn_that_the_listing_lags_on_is_still_counted(table, file):
    toader("backup", file)
    play(table, 1)
    table.sandbox.fault("listing_lags")
    toader("restore", file, "--yes")
    table.sandbox.clear_faults()
    table.turn()
    assert table.numbers() == [1, 2, 3]


@sqlite_only
def test_on_a_new_computer_the_blog_alone_says_how_far_the_game_got(table, file):
    toader("backup", file)
    table.sandbox.pin()
    play(table, 2)
    with table.game() as game:
        for number in range(22):
            game.tumblr.create_post(Post((Block.of(f"News {number}"),)))
    shutil.rmtree(table.home.folder)
    toader("restore", file, "--yes")
    table.configure()
    table.turn()
    assert sorted(table.numbers()) == [1, 2, 3, 4]


@sqlite_only
@pytest.mark.parametrize("spoil", [lambda data: b"rubbish" * 999, lambda data: data[:9000]])
def test_a_damaged_database_is_kept_and_replaced(table, file, spoil):
    toader("backup", file)
    play(table, 1)
    path = table.home.folder / "toader.db"
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    toader("backup", code=1)
    toader("restore", file, "--yes")
    (kept,) = table.home.folder.glob("*damaged.db")
    assert kept.read_bytes() == spoilt
    table.turn()
    assert table.numbers() == [1, 2, 3]


@pytest.mark.parametrize(
    ("spoil", "code", "said"),
    [
        (lambda path: path.unlink(), 2, "There is no file"),
        (lambda path: path.write_text("hello"), 2, "not a TOADER backup"),
        (lambda path: alter(path, "DROP TABLE alembic_version"), 2, "not a TOADER backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), 1, "damaged"),
        (lambda path: alter(path, "UPDATE turn SET post = x'00'"), 1, "damaged"),
        (lambda path: alter(path, "DROP TABLE ban"), 1, "damaged"),
        (lambda path: alter(path, "UPDATE alembic_version SET version_num = '9'"), 1, "newer"),
        (lambda path: alter(path, "UPDATE setup SET uid = 'another'"), 2, "another game"),
    ],
)
def test_a_file_that_cannot_be_used_changes_nothing(table, file, spoil, code, said):
    toader("backup", file)
    toader("ban", "troll")
    spoil(file)
    assert said in toader("restore", file, "--yes", code=code).stderr
    assert len(table.json("bans")) == 1


def test_nothing_is_restored_without_a_yes_or_while_tumblr_is_down(table, file):
    toader("backup", file)
    toader("ban", "troll")
    assert "at turn 1" in toader("restore", file, input="n\n", code=1).stderr
    table.sandbox.fault("outage")
    toader("restore", file, "--yes", code=75)
    assert len(table.json("bans")) == 1


def test_a_closing_slash_means_a_folder_and_restoring_one_names_its_newest(table, tmp_path):
    toader("backup", f"{tmp_path}/safe/")
    table.wait(60)
    newest = toader("backup", tmp_path / "safe").stdout.split()[-1]
    assert len(list((tmp_path / "safe").iterdir())) == 2
    assert newest in toader("restore", tmp_path / "safe", "--yes", code=2).stderr
