"""Writes the site a chapter at a time, so that a long game's posts are never all in memory."""

import shutil
import textwrap
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from toader_service.errors import UsageError
from toader_service.narration.formats.html import to_html
from toader_service.narration.formats.plain import story_of
from toader_service.narration.formats.redacting import StandIn
from toader_service.narration.post import Picture
from toader_service.operations.chronicle import pictures, story
from toader_service.turns import worlds
from toader_service.turns.game import Game
from toader_service.turns.moderation import history

TURNS_A_CHAPTER = 25
# It marks a folder as ours to write in.
STYLE = "chronicle.css"
_PAGES = Path(__file__).with_name("pages")


@dataclass(frozen=True, slots=True)
class Scene:
    number: int
    day: date
    choices: tuple[str, ...]
    html: str
    teaser: str
    picture: Picture | None = None
    frame: str = ""
    still: str = ""


@dataclass(frozen=True, slots=True)
class Chapter:
    number: int
    first: Scene
    last: Scene
    cover: Scene | None


@dataclass(frozen=True, slots=True)
class Still:
    """A step of the time-lapse."""

    src: str
    turn: int
    chapter: int
    caption: str


@dataclass
class Site:
    game: Game
    out: Path
    stand_ins: list[StandIn]
    chapters: list[Chapter] = field(default_factory=list)
    stills: list[Still] = field(default_factory=list)
    written: set[Path] = field(default_factory=set)
    templates: Environment = field(
        default_factory=lambda: Environment(
            loader=FileSystemLoader(_PAGES), autoescape=True, undefined=StrictUndefined
        )
    )

    def add_chapter(self, numbers: list[int], is_last: bool) -> None:
        number = len(self.chapters) + 1
        scenes = [self._scene(story.entry(self.game, turn, self.stand_ins)) for turn in numbers]
        shown = [scene for scene in scenes if scene.still]
        chapter = Chapter(number, scenes[0], scenes[-1], shown[len(shown) // 2] if shown else None)
        self.chapters.append(chapter)
        self.stills += (Still(s.still, s.number, number, _caption(s)) for s in shown)
        page = f"chapter-{number}.html"
        self._render("chapter.html", page, chapter=chapter, scenes=scenes, is_last=is_last)

    def add_index(self, turns: int) -> None:
        if self.stills:
            lapse = self.out / "time-lapse.gif"
            pictures.write_lapse([self.out / still.src for still in self.stills], lapse)
            self.written.add(lapse)
        steps = [(s.src, s.turn, s.chapter, s.caption) for s in self.stills]
        self._render("index.html", "index.html", chapters=self.chapters, steps=steps, turns=turns)

    def remove_stale(self) -> None:
        """An earlier export may show turns that have been rewound since."""
        for pattern in ("chapter-*.html", "frames/turn-*", "time-lapse.gif"):
            for path in set(self.out.glob(pattern)) - self.written:
                path.unlink()

    def _scene(self, entry: story.Entry) -> Scene:
        teaser = textwrap.shorten(story_of(entry.post), 150, placeholder="…")
        scene = Scene(entry.number, entry.day, entry.choices, to_html(entry.post, None), teaser)
        placed = entry.frame and pictures.place(entry.frame, self.out / "frames")
        if not placed:
            return scene
        self.written.update(placed)
        frame, still = (f"frames/{path.name}" for path in placed)
        return replace(scene, picture=entry.post.picture, frame=frame, still=still)

    def _render(self, template: str, name: str, **values: object) -> None:
        page = self.templates.get_template(template).render(campaign=self.game.campaign, **values)
        (self.out / name).write_text(page, encoding="utf-8")
        self.written.add(self.out / name)


def export(game: Game, out: Path) -> int:
    """Counts the turns."""
    numbers = story.timeline(game)
    if not numbers:
        raise UsageError("There is no story yet. Post the opening with `toader tick` first.")
    _prepare(out)
    verbatim = game.settings.quote_replies
    site = Site(game, out, [] if verbatim else history.paraphrases(game, worlds.current(game)))
    for start in range(0, len(numbers), TURNS_A_CHAPTER):
        end = start + TURNS_A_CHAPTER
        site.add_chapter(numbers[start:end], is_last=end >= len(numbers))
    site.add_index(len(numbers))
    site.remove_stale()
    return len(numbers)


def _prepare(out: Path) -> None:
    if out.exists() and not (out / STYLE).exists() and (out.is_file() or any(out.iterdir())):
        raise UsageError(
            f"{out} is not a chronicle, and was left alone. Give --out a new or empty folder."
        )
    out.mkdir(parents=True, exist_ok=True)
    for name in (STYLE, "chronicle.js"):
        shutil.copyfile(_PAGES / name, out / name)
    (out / "frames").mkdir(exist_ok=True)


def _caption(scene: Scene) -> str:
    return textwrap.shorten(
        scene.choices[-1] if scene.choices else scene.teaser, 80, placeholder="…"
    )
