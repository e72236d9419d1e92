"""Werewolf without a screen. The names in `__all__` are the library; all else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from moonhollow.api import Advice, Match, advise, load, play
    from moonhollow.players.player import Player, Seating, Turn
    from moonhollow.rules import events
    from moonhollow.rules.answers import Answer
    from moonhollow.rules.asks import Act, Ask, AskKind
    from moonhollow.rules.boards import BOARDS, Board, Role, Rules, SelfSave, WolvesWin
    from moonhollow.rules.events import Winner
    from moonhollow.rules.game import Game, Setup
    from moonhollow.rules.knowledge import Knowledge
    from moonhollow.rules.refusals import RuleError
    from moonhollow.rules.roles.spec import Effect
    from moonhollow.rules.seats import Side
    from moonhollow.rules.speech import Ground, Speech, Stance, StanceKind, Topic
    from moonhollow.rules.views import View
    from moonhollow.text.errors import InputError

__all__ = [
    "BOARDS",
    "Act",
    "Advice",
    "Answer",
    "Ask",
    "AskKind",
    "Board",
    "Effect",
    "Game",
    "Ground",
    "InputError",
    "Knowledge",
    "Match",
    "Player",
    "Role",
    "RuleError",
    "Rules",
    "Seating",
    "SelfSave",
    "Setup",
    "Side",
    "Speech",
    "Stance",
    "StanceKind",
    "Topic",
    "Turn",
    "View",
    "Winner",
    "WolvesWin",
    "advise",
    "events",
    "load",
    "play",
]

_HOMES = (
    ".rules.seats",
    ".rules.asks",
    ".rules.roles.spec",
    ".rules.boards",
    ".rules.answers",
    ".rules.events",
    ".rules.game",
    ".rules.knowledge",
    ".rules.refusals",
    ".rules.speech",
    ".rules.views",
    ".rules",
    ".text.errors",
    ".players.player",
    ".api",
)
"""The lightest first."""

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports on first use, so that a command or a worker loads only what it needs."""
        if name in __all__:
            for home in _HOMES:
                if hasattr(module := import_module(home, __name__), name):
                    return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
