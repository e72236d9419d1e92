"""The host's choices, as both the window and the page offer them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from moonhollow.party.party import Party
from moonhollow.party.saved import Way
from moonhollow.players.skills import Level
from moonhollow.showing.captions import board_label
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError

_NUMBERS = {"turn_seconds": (60, 120, 240, 600), "call_seconds": (12, 20, 35, 60), "speed": (1, 2)}


class Setting(NamedTuple):
    name: str
    title: str
    value: str
    choices: dict[str, str]
    """Each value's label."""
    hint: str = ""


def settings_of(party: Party, words: Words) -> Iterator[Setting]:
    options, board = party.options, party.options.board

    def setting(name: str, values: Iterable[object], hint: str = "") -> Setting:
        choices = {_spelt(value): words(f"party.{name}.{_spelt(value)}") for value in values}
        title, value = words(f"party.{name}.title"), _spelt(getattr(options, name))
        return Setting(name, title, value, choices, hint)

    yield setting("way", Way, words(f"party.way.about.{options.way}"))
    boards = {
        name: words("party.board.entry", name=board_label(words, name, count), count=count)
        for name, each in sorted(party.boards.items(), key=lambda entry: len(entry[1].roles))
        if (count := len(each.roles))
    }
    deck = Narrator(words, {}).deck(board)
    yield Setting("board", words("party.board.title"), board.name, boards, deck)
    if options.way is not Way.MODERATOR:
        yield setting("level", Level)
    tongues = {each.value: words(f"party.language.{each}_name") for each in Language}
    yield Setting("language", words("party.language.title"), options.language, tongues)
    for name, usual in _NUMBERS.items():
        value = getattr(options, name)
        labels = {
            _spelt(n): words(f"party.{name}.entry", count=_spelt(n))
            for n in sorted({*usual, value})
        }
        yield Setting(name, words(f"party.{name}.title"), _spelt(value), labels)
    yield setting("copilot", (False, True))
    yield setting("dead_see_all", (False, True))


def change_setting(party: Party, name: str, value: str) -> None:
    """Only to what is on offer. With no bots, the board follows the number who have come."""
    if not any(each.name == name and value in each.choices for each in settings_of(party, Words())):
        raise InputError("party.error.not_offered")
    changes: dict[str, object] = {name: party.boards[value] if name == "board" else value}
    count = len(party.members) + len(party.saved.agent_tokens)
    if changes == {"way": Way.MODERATOR} and len(party.options.board.roles) != count:
        fitting = (board for board in party.boards.values() if len(board.roles) == count)
        changes["board"] = next(fitting, party.options.board)
    party.choose(**changes)


def _spelt(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).lower()
