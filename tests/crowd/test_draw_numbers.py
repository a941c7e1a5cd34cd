import hashlib
import hmac
from collections import Counter

from toader_service.crowd import draw_numbers, votes
from toader_service.crowd.ballot import Entry, gather
from toader_service.crowd.ballot import draw as draw_ticket
from toader_service.engine.content.script import Choice, Option
from toader_service.engine.plan import Plan, Step, Trait

SECRETS = [draw_numbers.secret_for("key", turn) for turn in range(2000)]


def ticket(blog, verb="wait", **more):
    return Entry(0, f"t:{blog}", blog, Plan(steps=(Step(verb),)), **more)


def choice(method):
    return Choice(question="?", options=tuple(Option(label=x) for x in "abc"), method=method)


def voters(*options):
    return [Entry(n, f"t:{n}", f"blog{n}", Plan(vote=each)) for n, each in enumerate(options)]


def test_anyone_can_work_out_a_number_and_a_hash_with_standard_tools():
    secret = SECRETS[0]
    expected = hmac.new(secret.encode(), b"ada", hashlib.sha256).hexdigest()
    assert draw_numbers.number(secret, "Ada") == expected
    assert draw_numbers.commitment(secret) == hashlib.sha256(secret.encode()).hexdigest()


def test_each_ticket_is_equally_likely_however_often_its_blog_replies():
    ballot = gather([*[ticket("loud")] * 50, *map(ticket, "abc")])
    wins = Counter(draw_ticket(ballot.tickets, secret).blog for secret in SECRETS)
    assert sorted(wins) == ["a", "b", "c", "loud"]
    assert all(430 < count < 570 for count in wins.values())


def test_a_blogs_ticket_is_its_latest_command_and_an_order_does_not_replace_it():
    trait = Entry(0, "t:ada", "ada", Plan(standing=(Trait("Hums"),)))
    ballot = gather([ticket("ada", "look"), ticket("ada", "rest"), trait])
    assert (ballot.tickets, ballot.standing) == ([ticket("ada", "rest")], [trait])


def test_an_impossible_command_is_drawn_only_when_there_is_no_other():
    impossible = ticket("ada", possible=False)
    assert gather([impossible, ticket("bo")]).tickets == [ticket("bo")]
    assert gather([impossible]).tickets == [impossible]


def test_a_redrawn_blog_does_not_get_its_earlier_command_back():
    assert not gather([ticket("ada", "look"), ticket("ada", passed_over=True)]).tickets


def test_a_majority_always_wins_and_a_tie_is_drawn():
    tickets = [ticket("a"), ticket("b"), ticket("c", "look"), ticket("d", "look"), ticket("e", "x")]
    assert {draw_ticket(tickets[:3], s, "majority").blog for s in SECRETS[:99]} == {"a", "b"}
    assert {draw_ticket(tickets, s, "majority").blog for s in SECRETS[:99]} == set("abcd")


def test_a_tied_vote_is_drawn_among_the_leaders_only():
    for cast, poll in ((voters(0, 0, 1, 2, 2), ()), ([], (2, 1, 2))):
        results = [votes.settle(choice("majority"), cast, s, poll) for s in SECRETS[:99]]
        assert {result.option for result in results} == {0, 2}
        assert results[0].counts == (2, 1, 2)


def test_a_lottery_gives_each_vote_one_ticket():
    for cast, poll in ((voters(0, 0, 0, 2), ()), ([], (3, 0, 1))):
        wins = Counter(votes.settle(choice("lottery"), cast, s, poll).option for s in SECRETS)
        assert sorted(wins) == [0, 2]
        assert 430 < wins[2] < 570


def test_replies_decide_when_the_poll_is_empty_and_nothing_does_when_nobody_votes():
    assert votes.settle(choice("majority"), voters(1), "s", (0, 0, 0)).option == 1
    assert votes.settle(choice("majority"), [], "s") is None
