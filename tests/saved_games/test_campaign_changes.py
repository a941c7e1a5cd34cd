"""Games from part-way through each story play on, however the campaigns change.

Each was saved by the first release. Its state is where that release's sensible bot had got to.
"""

import re
import shutil

import pytest

from tests.saved_games.test_saved_games import load
from tests.turns.surroundings import rewrite
from tests.turns.table import obeyed, sqlite_only
from toader_service.campaigns import games, loader
from toader_service.campaigns.problems import CampaignError
from toader_service.campaigns.renames import stray_flags
from toader_service.engine.content.script import Effect
from toader_service.engine.plan import Plan
from toader_service.engine.saving import snapshot
from toader_service.engine.scripts import goals, reactions
from toader_service.simulation.game import Game, Setup
from toader_service.turns import worlds

pytestmark = sqlite_only

# The place, and the flag that ends the goal in hand, as they were named then.
REACHED = {
    "antechamber": ("back_office", "met:registrar"),
    "monbuilder": ("stones", "visited:roof"),
    "monolith": ("human_resources", "visited:decontamination"),
    "monopole": ("laundry", "solved:souffle"),
    "overdue": ("childrens", "visited:natural_history"),
    "weavers": ("castle", "the_end"),
}


def world_of(table):
    with table.game() as game:
        return worlds.current(game)


def progress(world):
    return world.state.place, goals.open_goals(world)[0].until


def spent(world, kind):
    thing = next(thing for thing in world.state.things.values() if thing.kind.id == kind)
    return [each.text for each in thing.kind.reactions if each not in reactions.of(world, thing)]


def editable(table, name, tmp_path):
    load(table, f"format-1/mid-story/{name}.sql")
    folder = shutil.copytree(loader.SHIPPED / name, tmp_path / name)
    table.configure(campaign=str(folder))
    return folder


def rename(folder, old, new):
    for path in folder.rglob("*.toml"):
        path.write_text(re.sub(rf"(?<=[\".:]){old}(?=[\"\].]| =)", new, path.read_text()))


@pytest.mark.parametrize("name", loader.shipped())
def test_each_story_goes_on_from_where_it_was(empty_table, name):
    table = load(empty_table, f"format-1/mid-story/{name}.sql")
    world = world_of(table)
    assert (progress(world), stray_flags(world.campaign, world.state)) == (REACHED[name], [])
    assert table.json("replay", "--from", 2) == {"turns": 1, "mismatches": []}
    table.run("tick", "--now")
    assert obeyed(table.turn(cy="look around")) == "cy"

    played = Game(world.campaign, Setup(name, turns=15), seed=1)
    played.world = world
    assert played.play().error is None


def test_renamed_flags_kinds_and_places_keep_the_story(empty_table, tmp_path):
    table, folder = empty_table, editable(empty_table, "overdue", tmp_path)
    before = world_of(table)
    flag = min(flag for flag in before.state.flags if ":" not in flag)
    rename(folder, flag, "new_flag")
    rename(folder, "childrens", "nursery")
    rewrite(folder, "[creatures.family_dog", "[creatures.bone_dog")
    rewrite(folder, "family_dog", "bone_dog")
    assert "[renamed]" in table.run("tick", "--now", code=2).output

    record = '[renamed.kinds]\nfamily_dog = "bone_dog"\n[renamed.places]\nchildrens = "nursery"\n'
    (folder / "more.toml").write_text(record)
    assert flag in table.run("doctor", code=None).output
    (folder / "more.toml").write_text(f'{record}[renamed.flags]\n{flag} = "new_flag"\n')
    after = world_of(table)
    assert progress(after) == ("nursery", "visited:natural_history")
    assert {"new_flag", "visited:nursery", "met:bone_dog"} <= after.state.flags
    assert spent(after, "bone_dog") == spent(before, "family_dog") != []
    table.run("tick", "--now")
    assert obeyed(table.turn(cy="look around")) == "cy"


FIRST = '[[fixtures.well.reactions]]\nwords = "polish"\nonce = true\ntext = "It gleams."\n\n'


def test_a_reaction_that_was_spent_by_position_stays_spent_when_it_moves(empty_table, tmp_path):
    folder = editable(empty_table, "overdue", tmp_path)
    wish = spent(world_of(empty_table), "well")
    rewrite(folder, "[[fixtures.well.reactions]]\nid", FIRST + "[[fixtures.well.reactions]]\nid")
    assert spent(world_of(empty_table), "well") == wish != []


def test_a_reaction_with_no_id_may_be_moved_and_given_one(empty_table, tmp_path):
    folder = editable(empty_table, "overdue", tmp_path)
    rewrite(folder, 'well.0 = "wished"', "")
    rewrite(folder, 'id = "wished"', "# unnamed")
    world = world_of(empty_table)
    wish, saved = spent(world, "well"), snapshot.dump(world.state)
    head = "[[fixtures.well.reactions]]\n"
    for old, new in ((f"{head}# un", f"{FIRST}{head}# un"), ("# unnamed", 'id = "at_last"')):
        rewrite(folder, old, new)
        assert spent(games.load_world(loader.load_campaign(folder), saved), "well") == wish != []


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ('kinds.lizard = "kobbold"', "Did you mean 'kobold'"),
        ('kinds.fox = "kobold"', "still in use"),
        ('flags.old = "unheard_of"', "no flag"),
        ('reactions.kobold.1 = "patted"', "Did you mean 'petted'"),
        ('colours.red = "blue"', "unknown key"),
    ],
)
def test_a_mistaken_rename_is_named(tmp_path, entry, said):
    folder = shutil.copytree(loader.SHIPPED / "antechamber", tmp_path / "mine")
    (folder / "renamed.toml").write_text(f"[renamed]\n{entry}\n")
    with pytest.raises(CampaignError, match=said):
        loader.load_campaign(folder)


@pytest.mark.parametrize("name", loader.shipped())
def test_every_shipped_reaction_that_can_be_spent_has_an_id(name):
    kinds = loader.load_campaign(name).kinds.values()
    assert [k.id for k in kinds for each in k.reactions if each.once and not each.id] == []


def test_a_rename_reaches_what_the_game_master_has_left_waiting(empty_table, tmp_path):
    table, folder = empty_table, editable(empty_table, "antechamber", tmp_path)
    table.run("tick", "--now")
    table.run("gm", "spawn", "goose")
    rename(folder, "goose", "gander")
    rewrite(folder, 'sprite = "gander"', 'sprite = "goose"')
    rewrite(folder, "[renamed.r", '[renamed.kinds]\ngoose = "gander"\n[renamed.r')
    geese = world_of(table).state.made.get("gander", 0)
    table.turn()
    assert world_of(table).state.made["gander"] == geese + 1


def test_a_renamed_set_piece_leaves_a_kind_of_the_same_name_alone():
    campaign = loader.load_campaign("antechamber")
    renamed = campaign.renamed.model_copy(update={"set_pieces": {"fox": "fox_den"}})
    plan = Plan(edicts=(Effect(do="spawn", what="fox"), Effect(do="flag", what="solved:fox")))
    today = snapshot.in_todays_names(plan, campaign.model_copy(update={"renamed": renamed}))
    assert [each.what for each in today.edicts] == ["fox", "solved:fox_den"]
