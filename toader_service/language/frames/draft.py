"""Reads a reply clause by clause, and collects what each one asks for."""

from dataclasses import dataclass, field, replace

from toader_service.engine.plan import Order, Rule, Step
from toader_service.english.inflection import base_form
from toader_service.language.data import Words, listed, pattern
from toader_service.language.frames import evidence, orders
from toader_service.language.frames.deeds import make_deed
from toader_service.language.frames.shapes import Deed
from toader_service.language.frames.traits import find_trait, idle_wish
from toader_service.language.grounding.mentions import Discourse, Mention
from toader_service.language.syntax.lexicon import Sense
from toader_service.language.syntax.mood import (
    Request,
    find_late_request,
    find_request,
    find_second_request,
    find_verbless_request,
    strip_fillers,
)
from toader_service.language.syntax.triggers import Terms, read_trigger, split_terms
from toader_service.language.text.clauses import Clause, sentences

_PLAINLY_MEANT = 1.7  # the weight of an order or trait that has a wording of its own
_NAMED_LATE = 0.4
_CARRIES_ON = ("and", "then", "or", "&", "+")


@dataclass(frozen=True, slots=True)
class Asked:
    request: Request
    deed: Deed
    terms: Terms
    weight: float
    in_sequence: bool  # joined to the clause before by "and" or "then"


@dataclass(slots=True)
class Draft:
    talk: Discourse
    for_good: bool = False  # all that the reply asks for is to last
    amended: tuple[Request, Deed] | None = None  # what one clause means, whatever it says
    commands: list[Asked] = field(default_factory=list)
    standing: list[tuple[Rule, float]] = field(default_factory=list)
    ordered: list[Asked] = field(default_factory=list)  # the clauses that gave orders
    forbidden: list[Asked] = field(default_factory=list)  # for now: "don't drink it"
    remarks: list[Words] = field(default_factory=list)
    wishes: list[Step] = field(default_factory=list)
    loose_terms: Terms = field(
        default_factory=Terms
    )  # all that were met, with or without a request
    _terms: Terms = field(default_factory=Terms)  # those that cover the rest of the sentence
    _last: Asked | None = None  # the clause before, if it asked for something
    _after_remark: bool = False
    _hearsay: bool = False  # the sentence reports or imagines what follows
    _hearer: Mention | None = None  # the ally that it is addressed to

    def read(self, words: Words) -> None:
        for sentence in sentences(words):
            if self.for_good:
                self._terms |= Terms(lasting=True)
            self._read_sentence(sentence)

    def _read_sentence(self, sentence: list[Clause]) -> None:
        self._last, self._after_remark, self._hearsay, self._hearer = None, False, False, None
        before = len(self.commands) + len(self.standing) + len(self.remarks)
        for clause in sentence:
            self._read_clause(clause)
        # "New rule." covers the sentence after it.
        if before != len(self.commands) + len(self.standing) + len(self.remarks):
            self._terms = Terms()

    def _read_clause(self, clause: Clause) -> None:
        talk = self.talk
        if clause.joiner == "but" and pattern("own_view").match(clause.text):
            self._hearsay = False
        if pattern("second_thoughts").search(clause.text):
            self.commands.clear()
        if pattern("second_thoughts").fullmatch(clause.text) or self._read_set_wording(clause):
            return
        split = split_terms(clause.words, talk)
        self._terms |= split.first
        self.loose_terms |= split.first
        action = replace(clause, words=split.action)
        if not strip_fillers(action.words):
            return
        trait = find_trait(strip_fillers(action.words), self._terms.lasting, talk)
        if trait and not self._hearsay and not split.trigger and not clause.question:
            self._keep(trait, clause.words)
        elif request := self._find_request(action):
            self._ask_each(request, action, split.trigger)
        elif not self._read_noun(action, split.trigger):
            self._remark(action)
            self.loose_terms |= read_trigger(split.trigger, talk)

    def _read_set_wording(self, clause: Clause) -> bool:
        words, talk = clause.words, self.talk
        if lasting := orders.find_repeal(words, talk) or orders.find_keep_back(words, talk):
            self._keep(lasting, words)
        elif pattern("wishful").match(" ".join(strip_fillers(words))) and not self._hearsay:
            self._ask(Request(Sense("wish"), words[1:]), clause, "")
        else:
            return False
        return True

    def _keep(self, lasting: Rule, words: Words) -> None:
        outside = evidence.is_outside(words, self.talk.scene)
        self.standing.append((lasting, 0 if outside else _PLAINLY_MEANT))

    def _find_request(self, clause: Clause) -> Request | None:
        leads: frozenset[str] = frozenset()
        if self._last and (clause.joiner in _CARRIES_ON or not self._last.request.negated):
            leads = self._last.request.leads - {"late", "reworded", "verbless"}
            if clause.joiner != "or" and "stop" not in leads:
                leads -= {"not", "never"}
            if "stop" in leads and not clause.words[0].endswith("ing"):
                leads -= {"stop"}
        elif self._hearsay or (self._after_remark and clause.joiner in _CARRIES_ON):
            leads = frozenset({"hearsay"})
        request = find_request(clause, self.talk.scene, leads)
        if not leads and (request is None or evidence.reads_as_noun(request)):
            request = find_verbless_request(clause, self.talk.scene) or request
        if request and self._last and self._is_another_object(clause, request):
            return None
        return request

    def _is_another_object(self, clause: Clause, request: Request) -> bool:
        """The "torch" of "take the key and torch"."""
        return not request.rest and self.talk.scene.weight(clause.words[0]) > 0.9

    def _ask_each(self, request: Request, clause: Clause, trigger: str) -> None:
        at = find_second_request(request, self.talk.scene)
        self._ask(replace(request, rest=request.rest[:at]), clause, trigger)
        if at is not None:
            self._read_clause(Clause(request.rest[at:], "then"))

    def _ask(self, request: Request, clause: Clause, trigger: str) -> None:
        talk = self.talk
        if self._hearer and not request.ally:
            request = replace(request, ally=self._hearer.thing)
        if not request.rest and self._last is None and self._wants_topic(request):
            request = replace(request, rest=("it",))  # "the kobold is so round. befriend"
        amended = self.amended and self.amended[0] == request and self.amended[1]
        deed = amended or make_deed(request, talk)
        weight = evidence.weigh(request, deed, talk.scene)
        for mention in (deed.other, deed.target)[:: -1 if deed.step.verb == "put" else 1]:
            talk.note(mention)
        terms = self._terms | read_trigger(trigger, talk)
        weight += evidence.weigh_setting(request, deed, clause, terms)
        weight += evidence.weigh_remarks([tuple(trigger.split())], talk.scene) * (not terms.when)
        asked = Asked(request, deed, terms, weight, clause.joiner in _CARRIES_ON)
        alternative = clause.joiner == "or" and self._last is not None
        if orders.is_lasting(request, deed, terms):
            self._adopt_with_routine(asked, clause)
        elif request.negated:
            self.forbidden.append(asked)
        elif not alternative:
            self.commands.append(asked)
        self._last, self._after_remark = asked, False
        self._hearsay = self._hearsay or pattern("reporting").match(clause.text) is not None

    def _wants_topic(self, request: Request) -> bool:
        verb, lone = request.sense.verb, " " not in request.said
        return lone and bool(self.talk.mentions) and verb in listed("needing_objects")

    def _adopt_with_routine(self, asked: Asked, clause: Clause) -> None:
        last, talk = self._last, self.talk
        # "Gather mushrooms, and sell them whenever…": the gathering is part of the routine.
        if last and self.commands and self.commands[-1] is last and clause.joiner in _CARRIES_ON:
            shared = last.deed.target.sort and last.deed.target.sort == asked.deed.target.sort
            if shared or (last.terms == Terms() == self._terms and not asked.terms.when):
                self.commands.pop()
                routine = orders.make_order(last.request, last.deed, Terms(True), talk)
                self.standing.append((routine, last.weight))
                self.ordered.append(last)
        self.adopt(asked)

    def adopt(self, asked: Asked) -> None:
        order = orders.make_order(asked.request, asked.deed, asked.terms, self.talk)
        if asked.terms.untestable and isinstance(order, Order):
            self.wishes += order.steps
            verb, _, rest = asked.request.said.partition(" ")
            verb = base_form(verb, "ing", self.talk.scene.lexicon) or verb
            order = idle_wish(f"{verb} {rest}", order.mode == "never", asked.terms.untestable)
        doubt = evidence.weigh_as_order(asked.request, asked.deed)
        self.standing.append((order, asked.weight + doubt))
        self.ordered.append(asked)

    def _read_noun(self, clause: Clause, trigger: str) -> bool:
        """A clause that only names something: another object, a target, or who is to act."""
        words, last = strip_fillers(clause.words), self._last
        if len(words) > 7 or not listed("finite_verbs").isdisjoint(words):
            return False
        mention = self.talk.find(words[:4])
        if not mention.named and not (mention.absent and last and clause.joiner in _CARRIES_ON):
            return False
        self.talk.note(mention)
        if last is None:
            self._hearer = mention if self.talk.scene.is_ally(mention.thing) else None
            if len(words) <= 3:
                self._supply_target(mention)
            return len(words) <= 3
        if clause.joiner in _CARRIES_ON or (clause.joiner == "," and last.deed.target.named):
            if words[0] not in listed("subjects"):
                self._ask(replace(last.request, rest=words), clause, trigger)
        elif len(words) <= 4:
            self._supply_target(mention)
        return True

    def _supply_target(self, mention: Mention) -> None:
        """ "Get him (the skeleton)": the name comes after the command that lacked it."""
        last = self.commands[-1] if self.commands else None
        if last is None or last.deed.target.named or self.talk.scene.is_ally(mention.thing):
            return
        if last.deed.step.verb in listed("aimed_at_trigger") or last.deed.target.things:
            deed = replace(last.deed, target=mention)
            self.commands[-1] = replace(last, deed=deed, weight=last.weight + _NAMED_LATE)

    def _remark(self, clause: Clause) -> None:
        late = None if self._hearsay else find_late_request(clause, self.talk.scene)
        words = clause.words[: late[0]] if late else clause.words
        self.remarks.append(words)
        # "Wait, the skeleton has shoes?" and "look, I'm not saying…" only ask for attention.
        if self.commands and self.commands[-1].request.said in listed("interjections"):
            self.commands.pop()
        named = tuple(word for word in words if self.talk.scene.weight(word) > 0.7)
        self.talk.note(self.talk.find(named[-1:]))
        self._last, self._after_remark = None, not listed("subjects").isdisjoint(words)
        self._hearsay = self._hearsay or pattern("reporting").search(" ".join(words)) is not None
        if late:
            self._ask(late[1], clause, "")
