"""How a character sounds, from the same phrasing that the bots speak with."""

from random import Random

from moonhollow.players.cast import CAST, Personality
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.talk.phrasing import Line, Phraser
from moonhollow.text.catalogue import Words

_REASONS = ("abstained", "changed_side", "silent", "changed_claim")


def sample_talk(personality: Personality, words: Words, seed: int, besides: str) -> list[str]:
    """An accusation and a defence, addressed to any of the cast but `besides`."""
    rng = Random(seed)
    others = rng.sample([key for key in CAST if key != besides], 2)
    names = {seat: words(f"cast.name.{key}") for seat, key in enumerate(others, 1)}
    phraser = Phraser(words, DEFAULT_BOARD, names, personality, today=2, rng=rng)
    why = Line(f"reasons.fact.{rng.choice(_REASONS)}", day=1)
    speeches = [
        [Line("speech.suspect", who=1, why=why), Line("speech.vote", who=1, link="so")],
        [Line("speech.rebuff", to=2)],
    ]
    return [phraser.say(lines) for lines in speeches]
