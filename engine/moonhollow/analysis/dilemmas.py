"""Every decision read from its own seat's view: which maxim bore on it, and what else was open."""

from collections.abc import Callable, Iterator, Mapping

from moonhollow.analysis import choice_dilemmas as choices
from moonhollow.analysis.decisions import Decision, decisions, tells_for, view_at
from moonhollow.analysis.heuristics import Dilemma
from moonhollow.analysis.situation import SeatPosition
from moonhollow.analysis.speech_dilemmas import claim_in, claiming, speak, without_story
from moonhollow.belief.posterior import Tracker
from moonhollow.players.bot.memory import Memory
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import SPEECH_KINDS, AskKind
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.speech import SILENCE, Speech

_READERS: Mapping[AskKind, Callable[[SeatPosition], Iterator[Dilemma]]] = {
    **dict.fromkeys(SPEECH_KINDS - {AskKind.WOLF_TALK}, speak),
    AskKind.VOTE: choices.vote,
    AskKind.ELECT: choices.trust,
    AskKind.BADGE: choices.trust,
    AskKind.RUN: choices.run,
    AskKind.ATTACK: choices.attack,
}
"""For the asks that are not of a role's own power."""


def dilemmas(record: MatchRecord) -> list[Dilemma]:
    """In order. It takes no play-outs. A timeout or a fallback was nobody's choice."""
    chosen = (d for d in decisions(record) if d.was_chosen)
    return [found for decision in chosen for found in _read(_situation(record, decision))]


def alternatives(record: MatchRecord, decision: Decision, limit: int = 4) -> list[Move]:
    """Other legal moves worth playing out, the most telling first."""
    s = _situation(record, decision)
    moves = [dilemma.alternative for dilemma in _read(s)]
    if decision.kind is AskKind.WOLF_TALK:
        moves.append(SILENCE)
    elif decision.ask.takes_speech:
        stories = (*s.cards.seers[:1], *s.cards.plain[:1]) if s.role.is_wolf else (s.role,)
        told = (claim_in(s), s.claims.standing.get(s.me))
        moves += [claiming(s, role) for role in stories if role not in told]
        moves += [without_story(s.move), SILENCE, *s.ask.options[1:]]
    else:
        # The village aims a blow at its suspects. A favour, or a wolf's blow, is for the trusted.
        is_for_trusted = s.effect in (None, Effect.PROTECT, Effect.HEAL) or s.role.is_wolf
        wolf = (s.public if s.role.is_wolf else s.belief).wolf
        seats = sorted(
            s.ask.targets,
            key=wolf.__getitem__,
            reverse=decision.kind is AskKind.VOTE or not is_for_trusted,
        )
        moves += [*seats[:2], *(o for o in s.ask.options if o not in seats), *seats[2:]]
    fresh = {_gist(move): move for move in moves if _gist(move) != _gist(decision.move)}
    return list(fresh.values())[:limit]


def _read(s: SeatPosition) -> Iterator[Dilemma]:
    reader = choices.use_power if s.power else _READERS.get(s.ask.kind)
    return reader(s) if reader else iter(())


def _gist(move: Move) -> object:
    """Silence is a pass, and two speeches with the same stances play out alike."""
    return (move.stances or None) if isinstance(move, Speech) else move


def _situation(record: MatchRecord, decision: Decision) -> SeatPosition:
    events = view_at(record, decision).events
    memory = Memory(record.header.setup.board)
    memory.catch_up(events)
    return SeatPosition(decision, memory, Tracker(tells_for(record.header)).follow(events))
