"""Drop-downs that more than one screen offers."""

from collections.abc import Iterable, Sequence

from moonhollow.learning.store import Store
from moonhollow.players.cast import Personality
from moonhollow.players.skills import Level
from moonhollow.players.spec import BOT, VOICE
from moonhollow.providers.profiles import MOCK
from moonhollow.records.settings import Settings
from moonhollow.rules.boards import Board
from moonhollow.rules.views import Viewpoint
from moonhollow.showing.captions import board_label
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Language, Words
from moonhollow_desktop.widgets.fields import DropDown


def language_choice(words: Words) -> DropDown[Language]:
    names = [(language, words(f"app.language.name_{language}")) for language in Language]
    choice = DropDown(words("settings.language"), names)
    choice.choose(words.language)
    return choice


def generation_options(words: Words, store: Store) -> list[tuple[str, str]]:
    """The bots in force, then each generation from the latest, as players with their labels."""
    numbers = sorted((generation.number for generation in store.generations()), reverse=True)
    keys = {n: "new_match.a_generation" if n else "new_match.first_generation" for n in numbers}
    best = (BOT, words("new_match.latest", number=store.current().number))
    return [best, *((f"{BOT}@{n}", words(key, number=n)) for n, key in keys.items())]


def level_options(words: Words) -> list[tuple[str, str]]:
    """The bots as they are shipped, at each level, as players with their labels."""
    return [(f"{BOT}@{level}", words(f"new_match.level.{level}.player")) for level in Level]


def model_options(words: Words, settings: Settings) -> list[tuple[str, str]]:
    """The players that are language models, each with its label."""
    saved = [(f"llm@{profile.name}", profile.name) for profile in settings.profiles]
    return [*saved, (MOCK.name, words("new_match.player.mock"))]


def voice_options(words: Words, settings: Settings) -> list[tuple[str, str]]:
    """The bots whose speeches a model words, each with its label."""
    names = dict.fromkeys([*(profile.name for profile in settings.profiles), MOCK.name])
    return [(f"{VOICE}@{name}", voice_label(words, name)) for name in names]


def voice_label(words: Words, profile: str) -> str:
    model = words("new_match.player.mock") if profile == MOCK.name else profile
    return words("new_match.player.voice", model=model)


def personality_options(words: Words) -> list[tuple[Personality, str]]:
    return [(each, words(f"cast.personality.{each}")) for each in Personality]


def viewpoint_choice(narrator: Narrator, viewpoints: Iterable[Viewpoint]) -> DropDown[Viewpoint]:
    def title(viewpoint: Viewpoint) -> str:
        if isinstance(viewpoint, int):
            return narrator.words("table.view.seat", seat=narrator.seat(viewpoint))
        return narrator.words(f"table.view.{viewpoint}")

    return DropDown(narrator.words("table.view.title"), [(v, title(v)) for v in viewpoints])


def board_choice(words: Words, boards: Iterable[Board]) -> DropDown[str]:
    """Each with its village's power roles, by which people know it."""

    def title(board: Board) -> str:
        powers = (words(f"roles.{r}.name") for r in board.roles_where(lambda role: role.has_power))
        name = board_label(words, board.name, len(board.roles))
        return f"{name} · {words('game.list.comma').join(powers)}".removesuffix(" · ")

    choice = DropDown(words("new_match.board"), [(board.name, title(board)) for board in boards])
    choice.setMinimumWidth(120)
    return choice


def levels_label(words: Words, levels: Sequence[Level]) -> str:
    return " / ".join(words(f"new_match.level.{level}.name") for level in levels)
