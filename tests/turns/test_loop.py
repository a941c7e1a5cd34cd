import re
import subprocess
import sys
import time

from tests.turns.table import DAY, HOUR, MINUTE, obeyed
from toader_service.crowd import draw_numbers
from toader_service.operations.mastering.directives import decree
from toader_service.store.tables import Page

IDLE_TICK = """
import sys
from toader_service.cli.main import app
app(["tick"], standalone_mode=False)
print(*sys.modules)
"""


def test_the_first_tick_posts_the_opening_with_its_picture_and_fold(table):
    post = table.post()
    assert {"gameplay", "turn 1"} <= set(post["tags"])
    assert post["content"][0]["type"] == "image"
    assert post["content"][post["layout"][0]["truncate_after"]]["text"] == ">_"
    facts = table.json("status")
    assert (facts["turn"], facts["post_id"], facts["paused"]) == (1, post["id"], False)
    assert [path.name for path in table.home.frames.rglob("*.*")] == ["turn-000001.png"]


def test_a_turn_lasts_an_hour_with_a_poll_every_five_minutes_and_one_before_the_draw(table):
    table.sandbox.reset_calls()
    for minutes in (1, 3, 1, 1, 4, *[5] * 9, 4):
        table.wait(minutes * MINUTE)
        table.run("tick")
    assert (table.numbers(), table.sandbox.calls()) == ([1], 11)
    table.reply("ada", "take the mushroom")
    table.wait(MINUTE)
    table.run("tick")
    assert '«ada» said "take the mushroom"' in table.text()


def test_chatter_and_the_games_own_blog_never_make_a_turn(table):
    table.reply("ada", "lol i love this blog")
    table.reply(table.sandbox.blog, "take the mushroom")
    table.sandbox.reblog("bo", "take the potion")
    table.run("tick", "--now")
    assert table.numbers() == [1]
    assert dict(table.verdicts()) == {"ada": "chatter", "toader": "own blog", "bo": "reblog"}
    table.configure(reblog_comments=True)
    assert obeyed(table.turn()) == "bo"


def test_a_blog_has_one_ticket_and_it_is_the_latest_even_within_a_second(table):
    table.sandbox.reply_many([("ada", "take the potion"), ("ada", "look at the fox")])
    table.json("replies")
    table.sandbox.reply("ada", "take the mushroom")
    assert table.verdicts() == [("ada", "replaced"), ("ada", "replaced"), ("ada", "ticket")]
    assert "take the mushroom" in table.turn()


def test_only_the_newest_post_takes_replies(table):
    first = table.post()["id"]
    table.turn(ada="look at the fox")
    table.sandbox.reply("bo", "take the potion", first)
    table.run("tick", "--now")
    assert table.numbers() == [1, 2]


def test_a_deleted_reply_is_out_of_the_draw(table):
    note = table.reply("ada", "take the potion")
    assert table.verdicts() == [("ada", "ticket")]
    table.sandbox.delete_reply(note)
    table.run("tick", "--now")
    assert (table.numbers(), table.verdicts()) == ([1], [("ada", "deleted")])
    assert not table.holds('"take the potion"')


def test_every_order_and_trait_is_adopted_beside_the_drawn_command(table):
    text = table.turn(ada="look at the fox", bo="always pick up bones", cy="you are now shy")
    assert re.findall(r"«(\w+)» said", text) == ["bo", "cy", "ada"]
    assert [(row["kind"], row["by"]) for row in table.json("orders")] == [
        ("order", ["bo"]),
        ("trait", ["cy"]),
    ]


def test_standing_orders_play_at_most_three_turns_by_themselves(table, monkeypatch):
    monkeypatch.setattr("toader_service.engine.turn.has_work", lambda world: True)
    for _ in range(5):
        table.run("tick", "--now")
    assert table.numbers() == [1, 2, 3, 4]
    table.turn(ada="look at the fox")
    table.turn()


def test_the_draw_can_be_checked_from_the_posts_alone(table):
    promised = re.search(r"hash: (\w+)", table.text())[1]
    blogs = ["ada", "bo", "cy", "di", "ed"]
    text = table.turn(**dict.fromkeys(blogs, "look at the fox"))
    secret, winner = re.search(r"secret: (\w+)", text)[1], obeyed(text)
    assert winner == min(blogs, key=lambda blog: draw_numbers.number(secret, blog))
    assert "1 of 5 tickets" in text

    check = ["verify", "--secret", secret, "--hash", promised, *(f"--blog={b}" for b in blogs)]
    assert re.search(r"number: (\w+)", text)[1] in table.run(*check, "--winner", winner).output
    loser = next(blog for blog in blogs if blog != winner)
    assert "lower than the winner" in table.run(*check, "--winner", loser, code=1).output
    for wrong, is_short in (("ab", True), ("ab" * 16, False)):
        said = table.run("verify", "--secret", wrong, "--hash", promised, code=1).output
        assert "DOES NOT" in said
        assert ("Copy all" in said) == is_short


def test_ordinary_turns_can_go_by_majority(table):
    table.configure(draw="majority")
    text = table.turn(ada="look at the fox", bo="take the potion", cy="take the potion")
    assert "2 of 3" in text
    assert obeyed(text) != "ada"


def test_the_operators_tags_wording_and_choice_not_to_quote_reach_the_post(table):
    table.configure(tags=["toads"], quote_replies=False, wording={"footer": "Run by a bot."})
    with table.game() as game:
        game.store.session.add(Page(name="rules", post_id="1", url="https://example.com/rules"))
        game.store.commit()
    last = f"/post/{table.post()['id']}"
    text = table.turn(ada="please grab that potion")
    assert "please grab" not in text
    assert "«ada»" in text
    assert "Run by a bot." in text
    assert {"gameplay", "turn 2", "toads"} <= set(table.post()["tags"])
    assert last in str(table.post()["content"])
    assert "example.com/rules" in str(table.post()["content"])


def test_nothing_is_posted_in_quiet_hours_or_in_a_burst_after_an_outage(table):
    table.configure(quiet_hours="23:00-07:00")
    table.reply("ada", "look at the fox")
    table.wait(3 * DAY + 12 * HOUR)
    table.run("tick")
    assert table.numbers() == [1]
    table.wait(7 * HOUR)
    for _ in range(3):
        table.run("tick")
        table.reply("ada", "look at the kobold")
    assert table.numbers() == [1, 2]


def test_a_dry_run_shows_the_very_post_and_changes_nothing(table):
    table.reply("ada", "attack the kobold")
    files = {path: path.read_bytes() for path in table.home.folder.rglob("*.*")}
    shown = table.run("tick", "--dry-run").output
    assert {path: path.read_bytes() for path in table.home.folder.rglob("*.*")} == files
    assert (table.numbers(), table.json("status")["replies"]) == ([1], 0)
    assert all(line in shown for line in table.turn().splitlines())


def test_routine_polls_stop_at_known_notes_and_the_posting_tick_is_frugal(table):
    table.sandbox.set_page_sizes([10])
    table.sandbox.reply_many((f"blog{n}", "look at the fox") for n in range(45))
    for pages in (5, 1):
        table.sandbox.reset_calls()
        table.wait(5 * MINUTE)
        table.run("tick")
        assert table.sandbox.calls() == pages
    assert table.json("status")["tickets"] == 45
    table.sandbox.reset_calls()
    assert "1 of 45 tickets" in table.turn()
    assert table.sandbox.calls() <= 5 + 3


def test_a_tick_with_nothing_due_loads_nothing_heavy(empty_table):
    empty_table.clock.now = time.time()
    empty_table.init()
    empty_table.run("tick")
    done = subprocess.run([sys.executable, "-c", IDLE_TICK], capture_output=True, text=True)
    assert done.stdout.startswith("Nothing is due.")
    heavy = {"toader_service.engine", "numpy", "PIL", "alembic", "httpx", "apscheduler"}
    assert not heavy & set(done.stdout.split())


def test_a_game_goes_on_after_an_ending(table):
    with table.game() as game:
        decree(game, "The end.", do="end", what=next(iter(game.campaign.endings)))
    table.turn()
    assert "«" not in table.turn(ada="take the potion")
    assert obeyed(table.turn(bo="take the potion")) == "bo"
    assert table.json("replay") == {"turns": 4, "mismatches": []}


def test_a_saved_game_reads_replies_against_what_is_in_view(table):
    table.reply("ada", "take everything")
    [reply] = table.json("replies")
    assert (reply["verdict"], reply["reason"]) == ("ticket", "")
