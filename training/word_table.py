"""Makes `toader_service/english/wordnet.txt`: `python -m training.word_table [WORDNET_FOLDER]`.

It needs WordNet 3.0, such as Debian's `wordnet-base`. `toader_service/english/categories.py` says
what each category means.
"""

import argparse
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from spellchecker import SpellChecker

TABLE = Path(__file__).parents[1] / "toader_service" / "english" / "wordnet.txt"
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

# A sense has a category if it is a kind of one of these, each written as a noun and the number of
# its sense. The first category that fits is taken.
ROOTS = {
    "group": """
        religious_person.1 religion.1 religion.2 ethnic_group.1 race.3 minority.1
        person_of_color.1 homosexual.1 political_orientation.1 party.1
        politician.1 politician.2 legislator.1 migrant.1 exile.2 terrorist.1 terrorism.1 racism.1
        bigot.1 transsexual.1
    """,
    "sensitive": """
        sexual_activity.1 sexual_desire.1 reproductive_organ.1 genitalia.1 contraceptive.1
        prostitute.1 pervert.1 sex_offender.1 hard_drug.1 narcotic.1 mental_illness.1
        venereal_disease.1 instrument_of_execution.1 addict.2
    """,
    "child": "juvenile.1 child.2 baby.1",
    "accusation": "bad_person.1 wrongdoer.1 unwelcome_person.1 simpleton.1 crime.1",
    "other": """
        place_of_worship.1 penal_institution.1 undergarment.1 emblem.1 instrument_of_punishment.1
        medicine.2 body_waste.1 hominid.1 vestment.1
    """,
    "being": "imaginary_being.1",
    "food": "food.1 food.2",
    "animal": "animal.1",
    "plant": "plant.2 plant_part.1 fungus.1",
    "artifact": "artifact.1",
    "nature": """
        substance.7 substance.1 geological_formation.1 body_of_water.1 celestial_body.1 rock.1
        atmospheric_phenomenon.1 body_covering.1 plane_figure.1
    """,
}
SLURS = ("ethnic_slur", "obscenity")
NAMESAKES = 2
CONCRETE = ("being", "food", "animal", "plant", "artifact", "nature")
PEOPLE = (14, 18)  # WordNet's files of groups and of persons


@dataclass(frozen=True)
class Sense:
    file: int
    spellings: tuple[str, ...]
    links: tuple[tuple[str, str], ...]  # each a symbol, and the key of another sense

    def linked(self, *symbols: str) -> list[str]:
        return [key for symbol, key in self.links if symbol in symbols]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.senses: dict[str, Sense] = {}
        self.index: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self.irregular: dict[str, str] = {}
        for part, name in PARTS_OF_SPEECH.items():
            for row in _rows(folder / f"data.{name}"):
                self.senses[part + row[0]] = _sense(row)
            for row in _rows(folder / f"index.{name}"):
                self.index[row[0]][part] = [part + key for key in row[-int(row[2]) :]]
            for form, base, *_ in _rows(folder / f"{name}.exc"):
                self.irregular.setdefault(form, base)
        self._uses: Counter[tuple[str, str]] = Counter()
        for key, _, count in _rows(folder / "cntlist.rev"):
            word, _, kind = key.partition("%")
            self._uses[word, " nvara"[int(kind[0])]] += int(count)
        self._roots = {name: set(map(self.key, roots.split())) for name, roots in ROOTS.items()}
        self._slurs = {key for slur in SLURS for key in self.index[slur]["n"]}

    def category(self, word: str) -> str:
        """That of its commonest sense, except that a noun for a thing counts as that noun."""
        parts = self.index[word]
        found = {part: [self._category(word, key) for key in keys] for part, keys in parts.items()}
        first = found[max(parts, key=lambda part: self._uses[word, part])][0]
        common = [key for key in parts.get("n", ()) if word in self.senses[key].spellings]
        noun = self._category(word, common[0]) if common else ""
        if noun in CONCRETE and found.get("a", [""])[0] != "group":
            return noun
        senses = {category for categories in found.values() for category in categories}
        if first == "name" and senses != {"name"}:
            first = "group" if "group" in senses else "other"
        return "verb" if first == "other" and "v" in parts else first

    def is_inflected(self, word: str) -> bool:
        """Whether it is a form of a common word, as the names Burns and Gates are."""
        bases = (self.irregular.get(word, ""), word.removesuffix("s"), word.removesuffix("es"))
        known = (base for base in bases if base != word and self.index.get(base))
        return any(self.category(base) not in ("name", "group") for base in known)

    def is_mostly_adjective(self, word: str) -> bool:
        return max(self._uses[word, "a"], self._uses[word, "r"]) > self._uses[word, "n"]

    def people(self) -> Iterator[list[str]]:
        """The parts of each full name of a real person."""
        for sense in self.senses.values():
            if sense.file == 18 and sense.linked("@i") and not self._is_imaginary(sense):
                names = (spelling.lower().split("_") for spelling in sense.spellings)
                yield from (name for name in names if len(name) > 1)

    def key(self, root: str) -> str:
        word, _, number = root.partition(".")
        return self.index[word]["n"][int(number) - 1]

    def ancestors(self, key: str) -> set[str]:
        return {key}.union(*map(self.ancestors, self.senses[key].linked("@", "@i")))

    def _is_imaginary(self, sense: Sense) -> bool:
        ancestors = set().union(*map(self.ancestors, sense.linked("@i")))
        return not ancestors.isdisjoint(self._roots["being"])

    def _category(self, word: str, key: str) -> str:
        sense = self.senses[key]
        if not self._slurs.isdisjoint(sense.linked(";u")):
            return "sensitive"
        if key[0] != "n":
            # An adjective speaks of a group if it has a capital, or pertains to one.
            nouns = (noun for noun in sense.linked("\\") if noun[0] == "n")
            about = {self._category(self.senses[noun].spellings[0].lower(), noun) for noun in nouns}
            return "group" if word not in sense.spellings or "group" in about else "other"
        ancestors = self.ancestors(key)
        found = next((name for name, keys in self._roots.items() if keys & ancestors), "other")
        if word in sense.spellings:
            return found
        is_people = found == "group" or (sense.file in PEOPLE and found != "being")
        return "group" if is_people and not sense.linked("@i") else "name"


def _rows(path: Path) -> Iterator[list[str]]:
    lines = path.read_text("utf-8").splitlines()
    return (line.partition(" | ")[0].split() for line in lines if not line.startswith(" "))


def _sense(row: list[str]) -> Sense:
    words_end = 4 + 2 * int(row[3], 16)
    links = row[words_end + 1 :][: 4 * int(row[words_end])]
    return Sense(
        int(row[1]),
        tuple(word.partition("(")[0] for word in row[4:words_end:2]),
        tuple(
            (symbol, part.replace("s", "a") + key)
            for symbol, key, part in zip(links[::4], links[1::4], links[2::4], strict=True)
        ),
    )


def sections(wordnet: WordNet) -> dict[str, set[str]]:
    """Proper names are left out, and so are rare words unless they name a group."""
    in_use = SpellChecker().word_frequency.dictionary
    table: dict[str, set[str]] = defaultdict(set)
    categories = {word: wordnet.category(word) for word in wordnet.index if word.isalpha()}
    for word in [word for word, category in categories.items() if category == "name"]:
        if wordnet.is_inflected(word):
            del categories[word]
    for form, base in wordnet.irregular.items():
        if form.isalpha() and base in categories:
            categories.setdefault(form, categories[base])
    for word, category in categories.items():
        if category != "name" and len(word) > 2 and (word in in_use or category == "group"):
            table[category].add(word)
    plain = set().union(*(table[name] for name in table if name != "group"))
    for phrase, parts in wordnet.index.items():
        words = phrase.split("_")
        if len(words) == 2 and "n" in parts and plain.issuperset(words):
            category = wordnet.category(phrase)
            if category in ("group", "sensitive"):
                table[category].add(phrase)
    people = [(first, last) for first, *_, last in wordnet.people() if (first + last).isalpha()]
    # "Little Richard" and "the Nazarene" begin with no given name.
    people = [
        name for name in people if "a" not in wordnet.index.get(name[0], ()) and name[0] != "the"
    ]
    for part, names in zip(("given name", "surname"), zip(*people, strict=True), strict=True):
        # A common word counts only if several people have it.
        counts = Counter(name for name in names if len(name) > 2)
        table[part] = {name for name in counts if name in plain and counts[name] >= NAMESAKES}
    table["given name"] |= {first for first, _ in people if len(first) > 2} - plain
    return table


def write_table(
    path: Path, draw: Callable[[WordNet], dict[str, set[str]]], usage: str | None
) -> None:
    """From the WordNet folder that the command line names."""
    parser = argparse.ArgumentParser(description=usage)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("/usr/share/wordnet"))
    table = draw(WordNet(parser.parse_args().folder))
    parts = (f"[{name}]\n{textwrap.fill(' '.join(sorted(table[name])), 100)}" for name in table)
    path.write_text("\n\n".join(sorted(parts)) + "\n", "utf-8")


if __name__ == "__main__":
    write_table(TABLE, sections, __doc__)
