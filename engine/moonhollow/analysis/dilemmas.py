"""Every decision read from its own seat's view: which maxim bore on it, and what else was open."""

from collections.abc import Callable, Iterator, Mapping

from moonhollow.analysis import choice_dilemmas as choices
from moonhollow.analysis.decisions import Decision, decisions, tells_for, view_at
from moonhollow.analysis.heuristics import Dilemma
from moonhollow.analysis.situation import Situation
from moonhollow.analysis.speech_dilemmas import claim_in, claiming, speak, without_story
from moonhollow.belief.posterior import Tracker
from moonhollow.players.bot.memory import Memory
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import SPEECH_KINDS, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.speech import SILENCE, Speech

_READERS: Mapping[AskKind, Callable[[Situation], Iterator[Dilemma]]] = {
    **dict.fromkeys(SPEECH_KINDS - {AskKind.WOLF_TALK}, speak),
    AskKind.VOTE: choices.vote,
    AskKind.ELECT: choices.trust,
    AskKind.BADGE: choices.trust,
    AskKind.RUN: choices.run,
    AskKind.CHECK: choices.check,
    AskKind.POTION: choices.potion,
    AskKind.SHOOT: choices.shoot,
    AskKind.GUARD: choices.protect,
    AskKind.TREAT: choices.protect,
    AskKind.ATTACK: choices.attack,
}


def dilemmas(record: MatchRecord) -> list[Dilemma]:
    """In order. It takes no play-outs. A timeout or a fallback was nobody's choice."""
    chosen = (d for d in decisions(record) if d.was_chosen and d.kind in _READERS)
    return [found for d in chosen for found in _READERS[d.kind](_situation(record, d))]


def alternatives(record: MatchRecord, decision: Decision, limit: int = 4) -> list[Move]:
    """Other legal moves worth playing out, the most telling first."""
    s = _situation(record, decision)
    reader = _READERS.get(decision.kind)
    moves = [dilemma.alternative for dilemma in reader(s)] if reader else []
    if decision.kind is AskKind.WOLF_TALK:
        moves.append(SILENCE)
    elif decision.ask.takes_speech:
        claim = claim_in(s.move)
        stories = (Role.SEER, Role.VILLAGER) if s.role is Role.WEREWOLF else (s.role,)
        told = (claim, s.memory.claims.get(s.me))
        moves += [claiming(s, r) for r in stories if r in s.memory.board.roles and r not in told]
        moves += [without_story(s.move), SILENCE, *s.ask.options[1:]]
    else:
        # A blow is for the suspects, and a favour or the pack's attack for the trusted.
        is_blow = decision.kind in (AskKind.VOTE, AskKind.POTION, AskKind.SHOOT, AskKind.CHECK)
        wolf = (s.public if s.role is Role.WEREWOLF else s.belief).wolf
        seats = sorted(s.ask.targets, key=wolf.__getitem__, reverse=is_blow)
        moves += [*seats[:2], *(o for o in s.ask.options if o not in seats), *seats[2:]]
    fresh = {_gist(move): move for move in moves if _gist(move) != _gist(decision.move)}
    return list(fresh.values())[:limit]


def _gist(move: Move) -> object:
    """Silence is a pass, and two speeches with the same stances play out alike."""
    return (move.stances or None) if isinstance(move, Speech) else move


def _situation(record: MatchRecord, decision: Decision) -> Situation:
    events = view_at(record, decision).events
    memory = Memory(record.header.setup.board)
    memory.catch_up(events)
    return Situation(decision, memory, Tracker(tells_for(record.header)).follow(events))
