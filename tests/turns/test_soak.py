from benchmarks.soak import problems, soak
from tests.turns.table import sqlite_only
from toader_service.turns.publishing import blog_check, delivery

pytestmark = sqlite_only

# The soak names each step by the function that takes it.
STEPS = {
    "commit": ("polling._sweep", "resolve.resolve", "delivery.send", "delivery._confirm"),
    "request": ("polling._pages", "delivery._create", "delivery._search"),
}


def test_faults_and_kills_at_every_step_leave_the_same_game(tmp_path):
    fair, foul = soak(tmp_path, turns=10, seed=1)
    assert problems(fair, foul, turns=10) == []
    killed = {step.partition(":")[0] for step in foul.kills}
    for what, places in STEPS.items():
        for when in ("before", "after"):
            assert {f"{when} the {what} in {place}" for place in places} <= killed
    assert foul.faults.total() >= 10


def test_the_soak_catches_an_outbox_that_sends_again_without_looking(tmp_path, monkeypatch):
    monkeypatch.setattr(delivery, "settle_doubt", lambda *_: None)
    monkeypatch.setattr(blog_check, "require_our_turn", lambda *_: None)
    found = problems(*soak(tmp_path, turns=3, seed=1), turns=3)
    assert any(problem.startswith("posted twice") for problem in found)
