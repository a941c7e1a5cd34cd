"""Makes `toader_service/english/nouns.txt`: `python -m training.noun_table [WORDNET_FOLDER]`.

It sorts the nouns for physical things into the classes of `toader_service/english/nouns.py`.
"""

from collections import defaultdict

from spellchecker import SpellChecker

from training.word_table import TABLE, WordNet, write_table

# A noun has the first class that its commonest sense is a kind of.
ROOTS = {
    "person": "person.1 imaginary_being.1",
    "animal": "animal.1",
    "drink": "beverage.1",
    "food": "food.1 food.2 edible_fruit.1",
    "tree": "woody_plant.1",
    "plant": "plant.2 plant_part.1 fungus.1",
    "body": "body_part.1 body_covering.1",
    "headgear": "headdress.1",
    "footwear": "footwear.1 footwear.2",
    "neckwear": "neckwear.1 scarf.1 necklace.1",
    "clothing": "clothing.1",
    "jewel": "jewelry.1 coin.1",
    "cloth": "fabric.1 piece_of_cloth.1 bedclothes.1 cushion.3",
    "cord": "cord.1 rope.1 strap.1",
    "paper": "paper.1 publication.1 document.1 sheet.2 card.1 letter.1",
    "picture": "picture.1 graphic_art.1 representation.2",
    "vehicle": "vehicle.1",
    "furniture": "furnishing.2 home_appliance.1",
    "instrument": "musical_instrument.1",
    "blade": "edge_tool.1 sword.1",
    "stick": "stick.1 rod.1",
    "crockery": "crockery.1 glass.2 bottle.1 jar.1",
    "tool": "implement.1 tableware.1 weapon.1 plaything.1 fastener.2 game_equipment.1",
    "container": "container.1",
    "structure": "structure.1 way.6 facility.1 excavation.3 opening.10 surface.1",
    "machine": "machine.1 mechanism.5 equipment.1",
    "object": "artifact.1",
    "water": "body_of_water.1",
    "landscape": "geological_formation.1 vegetation.1",
    "sky": "celestial_body.1",
    "stone": "rock.1 rock.2",
}
RAREST = 50  # the dictionary's count for words that it lists but has never seen used


def classes(wordnet: WordNet) -> dict[str, set[str]]:
    """Nouns of one word or two. `verb` has those of one word that can be verbs too."""
    counts = SpellChecker().word_frequency.dictionary
    roots = {name: set(map(wordnet.key, keys.split())) for name, keys in ROOTS.items()}
    table: dict[str, set[str]] = defaultdict(set)
    for noun, parts in wordnet.index.items():
        words = noun.split("_")
        common = [key for key in parts.get("n", ()) if noun in wordnet.senses[key].spellings]
        in_use = all(w.isalpha() and len(w) > 2 and counts.get(w, 0) > RAREST for w in words)
        if not common or not in_use or len(words) > 2 or wordnet.is_mostly_adjective(noun):
            continue
        ancestors = wordnet.ancestors(common[0])
        found = next((name for name, keys in roots.items() if keys & ancestors), None)
        is_species = len(words) == 2 and found in ("person", "animal", "tree", "plant", "body")
        if found and not is_species:
            table[found].add(noun)
            if "v" in parts:
                table["verb"].add(noun)
    return table


if __name__ == "__main__":
    write_table(TABLE.with_name("nouns.txt"), classes, __doc__)
