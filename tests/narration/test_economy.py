"""A post says each thing once, in order, and leaves out what is no news."""

import re

from tests.engine.scenes import Loaded, do, effect, fixture, place
from tests.narration.posts import opening, post_of, room, story, texts
from toader_service.engine import events as ev
from toader_service.engine.plan import Step
from toader_service.english.grammar import listing
from toader_service.narration.blocks.credits import without_words
from toader_service.narration.formats.plain import blocks_to_text, story_of, to_text
from toader_service.narration.occasion import Draw, Occasion, Quote, Tally

SMALL = "######\n#@.m.#\n######"


def told(world, *events):
    return story_of(post_of(world, list(events)))


def words_above(post):
    return len(blocks_to_text(post.above).split())


def test_a_scripts_gifts_are_in_the_line_of_changes_and_not_told_twice():
    world = room(SMALL)
    gifts = effect("give", what="pie", amount=2), effect("money", amount=5)
    post = post_of(
        world, do(world, edicts=(effect("tell", text="The well sends up lunch."), *gifts))
    )
    assert story_of(post) == "The well sends up lunch."
    assert "+pie x2 · +¤5" in texts(post.above)


def test_a_gift_that_no_script_speaks_of_is_told():
    assert "a pie" in story(room(SMALL), edicts=(effect("give", what="pie"),))


def test_an_allys_level_is_one_entry_in_the_line_of_changes():
    world, _ = opening()
    fox = world.state.things["fox"]
    post = post_of(world, [ev.Levelled(fox, 2), ev.Changed(fox, "HP", 3, 8)])
    assert "Fox: level 2" in texts(post.above)
    assert "level" not in story_of(post)


def test_an_achieved_goal_is_ticked_off_outside_the_story():
    post = post_of(room(SMALL), [ev.GoalChanged("Find the monk.", done=True, side=False)])
    assert "✓ Find the monk." in texts(post.above)
    assert "Find the monk" not in story_of(post)


def test_a_bystander_who_gets_wet_is_no_news_unless_somebody_did_it():
    world = room(SMALL)
    monk = world.state.things["monk"]
    monk.conditions["wet"] = 5
    wet = ev.Afflicted(monk, "wet", gained=True)
    assert "wet" not in told(world, wet)
    assert "wet" in told(world, ev.Told("The bucket tips.", world.hero), wet)


def test_a_creature_is_met_before_it_reacts():
    world = room("######\n#@..r#\n######")
    rat = world.state.things["rat"]
    rat.conditions["afraid"] = 5
    text = told(world, ev.Afflicted(rat, "afraid", gained=True), ev.Spotted(rat))
    assert text.index("a rat") < re.search("afraid|fright", text).start()


def test_new_foes_are_named_once_and_last():
    world = room("############\n#b..@....rr#\n############")
    text = told(world, *(ev.Spotted(t) for t in world.here if t is not world.hero))
    assert text.count("rats") == 1
    assert text.index("bone") < text.index("two rats") < text.index("They ")


def test_like_things_on_two_sides_are_placed_on_both():
    world = room("############\n#r...@..r..#\n############")
    text = told(world, *(ev.Spotted(t) for t in world.here if t is not world.hero))
    assert "to the east and west" in text.lower()


def test_a_set_piece_is_described_once_and_after_the_turns_own_business():
    world = room(
        "######\n#@b.m#\n######",
        set_pieces={"vigil": {"intro": "A monk is keeping a vigil."}},
    )
    monk, bone = world.state.things["monk"], world.state.things["bone"]
    monk.piece = "vigil"
    intro = ev.Told("A monk is keeping a vigil.", world.hero, monk)
    text = told(world, intro, ev.Spotted(monk), ev.Did("took", world.hero, bone))
    assert text.endswith("A monk is keeping a vigil.")
    assert text.count("monk") == 1


def test_a_blow_that_armour_stops_is_one_fact():
    world = room("#####\n#@o.#\n#####")
    ogre, hero = world.state.things["ogre"], world.hero
    text = told(
        world,
        ev.Attacked(ogre, hero, None, True, ogre.pos, hero.pos),
        ev.Did("armour_stops", hero, amount=2),
        ev.Hurt(hero, 0, "blunt", hero.pos),
    )
    assert text.count("armour") == 1
    assert re.match(r"The ogre hits you, [^.]*armour", text)


def test_a_return_blow_is_not_hung_on_the_heros():
    world = room("#####\n#@o.#\n#####", prose={"bout.miss": "{actor} miss[es] {target}."})
    assert not re.search("which misses you", story(world, "attack ogre", dice=Loaded(then=1)))


def test_all_who_turn_hostile_share_a_sentence_and_shared_damage_is_a_total():
    world = room("######\n#@mor#\n######")
    monk, ogre = world.state.things["monk"], world.state.things["ogre"]
    hostile = (ev.Did("turned_hostile", who) for who in (monk, ogre))
    assert told(world, *hostile).startswith("The monk and the ogre ")
    burnt = (ev.Hurt(who, 3, "fire", who.pos) for who in (monk, ogre))
    assert "6 damage between them" in told(world, *burnt)


def test_a_fall_is_told_before_the_last_words():
    world = room("######\n#@mo.#\n######", prose={"fell.beaten": "{actor} yield[s]."})
    monk, ogre = world.state.things["monk"], world.state.things["ogre"]
    falls = ev.Fell(monk, "beaten", monk.pos), ev.Fell(ogre, "beaten", ogre.pos)
    text = to_text(post_of(world, [falls[0], ev.Said(monk, ("Ow.",)), falls[1]]))
    assert text.index("monk yields") < text.index("Ow.") < text.index("ogre yields")


def test_a_real_choice_is_put_once_and_other_posts_just_stop():
    exits = [
        {"kind": "arch", "to": "left", "mark": "L"},
        {"kind": "gap", "to": "right", "mark": "R"},
    ]
    world = room(
        "#########\n#L..@..R#\n#########",
        kinds={"arch": fixture(), "gap": fixture()},
        here={"exits": exits},
        places={name: place("###\n#@#\n###") for name in ("left", "right")},
    )
    first, *later = (story(world, "wait") for _ in range(8))
    assert first.endswith("Which way: the arch to the west or the gap to the east?")
    assert not any(re.search(r"\?$|arch|gap", text) for text in later)


def test_a_foe_that_has_just_swung_at_you_is_not_then_said_to_be_near():
    world = room("#####\n#@o.#\n#####")
    ogre, hero = world.state.things["ogre"], world.hero
    ogre.alert = True
    swing = ev.Attacked(ogre, hero, None, False, ogre.pos, hero.pos)
    assert "next to you" in told(world, ev.Told("Nothing stirs.", hero))
    assert "next to you" not in told(world, ev.Told("Nothing stirs.", hero), swing)


def test_what_you_set_alight_is_not_also_said_to_catch_fire():
    world = room("#####\n#@x.#\n#####", prose={"did.caught_fire": "{actor} flare[s]."})
    box = world.state.things["box"]
    assert "flares" in told(world, ev.Did("caught_fire", box))
    assert "flares" not in told(world, ev.Did("lit", world.hero, box), ev.Did("caught_fire", box))


def test_a_rule_system_can_keep_a_deed_above_the_fold():
    def above(vital):
        world = room(SMALL, prose={"did.omen": "A crow lands.", "weight.vital": vital})
        return "A crow lands." in told(world, ev.Did("omen"), ev.Told("On and on. " * 90))

    assert (above("omen"), above("other")) == (True, False)


def test_of_several_things_put_on_in_one_place_only_the_last_is_told():
    text = story(
        room("######\n#@bbb#\n######"), Step("wear", sort="bone", every=True, topic="head")
    )
    assert "away" not in text


def test_a_ware_that_is_too_dear_is_named():
    world = room("#####\n#@p.#\n#####")
    refusal = ev.Refusal("too_dear", Step("buy"), world.hero, world.state.things["pie"], 5)
    assert "The pie costs ¤5" in told(world, refusal)


def test_a_brief_that_names_its_place_stands_for_the_arrival():
    world = room(SMALL, here={"name": "The Vault", "briefs": ["The Vault is as you left it."]})
    assert told(world, ev.Entered("room", first=False)).count("Vault") == 1


def test_a_command_that_a_fight_cuts_short_waits_without_a_call_to_continue():
    world = room("#######\n#@o.b.#\n#######")
    world.state.things["ogre"].alert = True
    world.state.pending = (Step("take", "bone"),)
    assert told(world, ev.Stopped("threat")).endswith("“Take the bone” will have to wait.")


def test_a_comma_in_the_last_entry_adds_none_to_a_list():
    assert listing(["a sausage", "a fox, in a bin"]) == "a sausage and a fox, in a bin"
    assert listing(["a fox, in a bin", "a sausage"]) == "a fox, in a bin, and a sausage"


def test_the_opening_fits_above_the_fold():
    assert words_above(post_of(*opening("overdue", 1))) < 250


def test_long_orders_are_all_quoted_but_spill_under_the_fold():
    world, _ = opening()
    plea = "whenever you happen to see any bones at all please do always pick them all up"
    orders = tuple(Quote(f"blog{n}", plea, "always take bones") for n in range(12))
    post = post_of(world, do(world, "throw kobold skeleton"), orders=orders)
    assert words_above(post) < 250
    assert to_text(post).count(plea) == 12
    assert plea not in to_text(without_words(post, Occasion(2, orders=orders)))


def test_the_draw_allows_for_a_redraw_and_a_tally_drops_the_options_notes():
    tally = Tally("Who?", (("Clerk (with tea)", 2), ("Wizard (by post)", 1)), 0)
    post = post_of(
        room(SMALL),
        [],
        command=Quote("a", "wait", "wait"),
        draw=Draw(1, passed_over=1),
        tally=tally,
    )
    assert texts(post.above)[1:3] == [
        "Drawn as the only ticket left after the redraw.",
        "Who? Clerk: 2 · Wizard: 1. Carried: Clerk.",
    ]
