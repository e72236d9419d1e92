"""The moves that were open at a decision, with the chance of winning after each."""

from dataclasses import replace
from statistics import fmean

from moonhollow.analysis.decisions import Decision
from moonhollow.analysis.dilemmas import without_story
from moonhollow.copilot.outlook import Outlook
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.ballots import tally
from moonhollow.rules.events import BallotCounted
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.night import NIGHT_KINDS
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.speech import MAX_STANCES, Speech, Stance, StanceKind
from moonhollow.talk.claims import claimed_role
from moonhollow.talk.roles import CHECKS, SAVING, picking_ability, report_of

IN_DANGER = 0.25
"""The chance of exile from which the value can say whether to claim."""
_SUSPECT = 0.1
"""The least chance of being a wolf for which a good player would think of a seat."""


def chances_at(outlook: Outlook, decision: Decision) -> dict[Move, float]:
    """Empty where the worth of a move lies in what the value cannot see, such as what it tells."""
    if decision.move is Act.SELF_DESTRUCT:
        return _self_destruct(outlook)
    if decision.ask.takes_speech:
        return {} if isinstance(decision.move, Act) else _claim(outlook, decision)
    if _is_bait(outlook, decision) or _is_protection(outlook, decision):
        return {}
    chances: dict[Move, float] = {}
    chances.update(outlook.chances(decision.ask).items())
    if decision.kind is AskKind.VOTE:
        chances[None] = outlook.abstaining
    return chances


def as_dealt(
    record: MatchRecord, outlook: Outlook, decision: Decision, other: Move
) -> tuple[float, float] | None:
    """The chances after the move made and after the other, as the cards and the ballots lay."""
    if decision.ask.takes_speech or (decision.kind in NIGHT_KINDS and _is_blind(decision)):
        return None  # The first attack is blind, and so is no call at all.
    outlook = outlook.knowing(record.header.setup.roles)
    if decision.kind is not AskKind.VOTE:
        chances = chances_at(outlook, decision)
        return chances[decision.move], chances[other]
    later = record.events[decision.event :]
    if (ballot := next((e for e in later if isinstance(e, BallotCounted)), None)) is None:
        return None

    def after(vote: Move) -> float:
        votes = {**dict(ballot.votes), decision.seat: vote if isinstance(vote, int) else None}
        leaders = replace(ballot, tally=tally(votes, outlook.knowledge.sheriff)).leaders
        return fmean(outlook.foresight.exiles[seat] for seat in leaders or (None,))

    return after(decision.move), after(other)


def _is_blind(decision: Decision) -> bool:
    return decision.day == 1 and decision.role.is_wolf


def is_worth_a_thought(outlook: Outlook, decision: Decision, move: Move) -> bool:
    """Nobody is praised for sparing a packmate, or told to abstain."""
    if decision.ask.takes_speech or isinstance(move, Act):
        return True
    if not isinstance(move, int):
        return not outlook.is_wolf and decision.kind is not AskKind.VOTE
    wolf = outlook.belief.wolf[move]
    return wolf >= _SUSPECT if decision.role.is_good else wolf < 1


def _is_protection(outlook: Outlook, decision: Decision) -> bool:
    """Its worth hangs on guessing the pack's victim, and play-outs do not bear the guess out."""
    ability = picking_ability(outlook.power_for(decision.ask))
    return ability is not None and ability.effect in (*SAVING, Effect.SLEEP)


def _is_bait(outlook: Outlook, decision: Decision) -> bool:
    """An attack on a packmate is meant to draw the antidote, and the witch's trust with it."""
    if decision.kind is not AskKind.ATTACK or decision.move not in outlook.knowledge.pack:
        return False
    has_healer = outlook.knowledge.board.roles_that_can(Effect.HEAL)
    return bool(has_healer) and Effect.HEAL in outlook.foresight.scene.potions


def _self_destruct(outlook: Outlook) -> dict[Move, float]:
    """One in the election is for the badge."""
    if outlook.knowledge.phase not in (Phase.TALK, Phase.VOTE):
        return {}
    foresight = outlook.foresight
    return {
        Act.SELF_DESTRUCT: max(outlook.blasts.values()),
        None: foresight.today(outlook.ballot),
    }


def _claim(outlook: Outlook, decision: Decision) -> dict[Move, float]:
    """For a power role that the vote is turning on: to say what it is, or not."""
    me, role, known, said = outlook.seat, decision.role, outlook.knowledge, outlook.claims
    if said.claims_power(me) or outlook.ballot.exiles().get(me, 0) < IN_DANGER:
        return {}
    foresight, made = outlook.foresight, decision.move
    hidden = foresight.today(outlook.ballot)
    shown = foresight.claim(me, role, None, said, known.tied, outlook.unspoken)
    claim = claimed_role(known.board, made.stances if isinstance(made, Speech) else ())
    if claim is role:
        return {made: shown, without_story(made): hidden}
    if claim and claim.has_power:
        return {}
    checks = [r for _, use in known.secrets if (r := report_of(use)).kind in CHECKS]
    stances = (Stance(StanceKind.CLAIM, role=role), *checks, *without_story(made).stances)
    return {made: hidden, Speech("", stances[:MAX_STANCES]): shown}
