"""The sparring partner that plays as people do."""

from dataclasses import replace
from random import Random

from moonhollow.players.bot import Bot
from moonhollow.players.bot.judgement import Ability
from moonhollow.players.player import Seating, Turn
from moonhollow.players.skills import Skills
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.speech import Speech, StanceKind

LIKE_PEOPLE = Ability(greed=0, experience=0, focus=1.2, reading=1, overlooks=0.5, heeds=1)
"""The human prior alone."""
MISHEARD = 0.1
"""The share of its opinions that the table misses, as it does some of a person's."""

_OPINIONS = (StanceKind.SUSPECT, StanceKind.TRUST, StanceKind.READ, StanceKind.VOTE)


class Partner:
    """It chooses as the people in recorded games did, and knows nothing that the bots learned."""

    def __init__(self, seating: Seating) -> None:
        untaught = replace(seating, skills=Skills(), bots=frozenset(seating.names))
        self._bot = Bot(untaught, ability=LIKE_PEOPLE)

    def decide(self, turn: Turn) -> Answer:
        answer = self._bot.decide(turn)
        if not isinstance(speech := answer.move, Speech) or turn.ask.kind is AskKind.WOLF_TALK:
            return answer
        rng = Random(turn.luck + 2)
        heard = (s for s in speech.stances if s.kind not in _OPINIONS or rng.random() > MISHEARD)
        return Answer(Speech(speech.text, tuple(heard)), answer.motive)
