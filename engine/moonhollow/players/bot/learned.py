"""What a bot adds to its motive when something that it learned has swayed it."""

from collections.abc import Iterator, Sequence

from moonhollow.players.bot.mind import Mind
from moonhollow.players.habits import describe_way
from moonhollow.players.play_sentences import use_noted
from moonhollow.players.plays import Credit, Play
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words

TELLING = 0.6
"""In log-odds: what the reads or the habits must add up to, to be worth a word."""


def notes_on(mind: Mind, voted: Sequence[Seat], words: Words) -> Iterator[str]:
    """`voted` holds the seat that it has just voted to exile, if that was the ask."""
    playbook = mind.seating.skills.playbook_for(mind.role)
    reads = [play for seat in voted if not mind.is_wolf for play in _read_against(mind, seat)]
    for play in dict.fromkeys([*mind.occasion.used, *reads]):
        yield use_noted(play, mind.role.side, playbook.credits.get(play.name, Credit()), words)
    for watch in filter(None, map(mind.habit_watches.get, () if mind.is_wolf else voted)):
        for trait, way in watch.most_wolfish(TELLING):
            yield words("plays.habit_used", did=describe_way(trait, way, words))


def _read_against(mind: Mind, seat: Seat) -> list[Play]:
    """The read that weighs most against the seat. People are not read by these."""
    reads = {play.tell: play for play in mind.judgement.plays if play.tell}
    weights: dict[Play, float] = {}
    for sign in mind.signs if reads and seat not in mind.seating.people else ():
        terms = ["wolf>any"] * (sign.actor == seat) + ["any>wolf"] * (sign.target == seat)
        for name in (f"{tell}:{term}" for tell in sign.tells for term in terms):
            if play := reads.get(name):
                weights[play] = weights.get(play, 0) + play.weight * sign.strength
    return [max(weights, key=weights.__getitem__)] if sum(weights.values()) >= TELLING else []
