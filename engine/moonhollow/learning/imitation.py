"""A bot sits in a recorded seat and chooses as its player did, to see what was passed up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from moonhollow.analysis.decisions import Decision as Made
from moonhollow.analysis.decisions import decisions
from moonhollow.match.seating import seating_for
from moonhollow.players.bot import Bot
from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.judgement import Choosing, Schooling
from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.prey import prey_options
from moonhollow.players.player import Turn
from moonhollow.players.plays import FALSE_POWERS, Play
from moonhollow.players.skills import Playbook, Skills
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.seats import Seat, Side
from moonhollow.rules.speech import Speech, StanceKind
from moonhollow.rules.views import View, seen_from
from moonhollow.talk.claims import claimed_role
from moonhollow.talk.roles import CHECKS

OPEN_MINDED = Playbook(plays=tuple(Play(verb, weight=1e-6) for verb in sorted(FALSE_POWERS)))
"""With these a wolf thinks of every false claim, and is no likelier to make one."""


class Copied(NamedTuple):
    """A recorded choice, among the options that a bot would have had."""

    made: Made
    choosing: Choosing
    taken: int


def imitate(
    record: MatchRecord,
    seats: Sequence[Seat],
    playbook: Playbook | None = None,
    schooling: Schooling | None = None,
) -> Iterator[Copied]:
    """Each bot has its seat's view alone. A move that no bot would think of is passed over."""
    header, events, nights = record.header, record.events, set()
    done: dict[Decision, Sequence[object]] = {}
    seen: list[tuple[Choosing, int]] = []

    def follow(choosing: Choosing, place: int) -> int:
        if choosing.decision is Decision.RALLY:
            return 0  # Whether the pack rallied is not on record, so a ballot is the wolf's own.
        for taken, option in enumerate(choosing.options):
            if option.choice in done.get(choosing.decision, ()):
                seen.append((choosing, taken))
                return taken
        return place

    skills = Skills(playbooks=dict.fromkeys(Side, playbook or Playbook()))
    seatings = {s: replace(seating_for(header, s, prose=False), skills=skills) for s in seats}
    bots = {seat: Bot(seating, schooling, observer=follow) for seat, seating in seatings.items()}
    for made in decisions(record):
        is_attack, is_silent = (
            made.kind is AskKind.ATTACK,
            made.move is None and made.ask.takes_speech,
        )
        is_repeat = is_attack and made.day in nights  # The pack has one victim a night.
        if made.seat not in bots or made.kind is AskKind.WOLF_TALK or is_silent or is_repeat:
            continue
        nights |= {made.day} if is_attack else set()
        view = View(made.seat, seen_from(made.seat, events[: made.event]), header.is_among_bots)
        bot, turn = bots[made.seat], Turn(made.ask, view, made.event)
        mind = bot.mind_at(turn)
        done = _choices_in(made, mind)
        if is_attack:  # Left to itself, a bot would only repeat what the pack had agreed.
            mind.choose(Decision.ATTACK, prey_options(mind))
        else:
            bot.decide(turn)
        # Now, as the bot's memory is about to move on.
        yield from (Copied(made, *each) for each in seen if made.was_chosen)
        seen.clear()


def _choices_in(made: Made, mind: Mind) -> dict[Decision, Sequence[object]]:
    move = made.move
    if made.kind is AskKind.ATTACK:  # A bot offers only itself as bait.
        return {Decision.ATTACK: [mind.me if move in mind.pack else move]}
    if move is Act.SELF_DESTRUCT:
        return {Decision.SELF_DESTRUCT: [True]}
    if move is Act.DUEL:  # Its opponent is a choice of its own.
        return {}
    if not isinstance(move, Speech):
        return {decision: [move] for decision in Decision}
    role = claimed_role(mind.board, move.stances, mind.claim)
    calls = [stance.seat for stance in move.stances if stance.kind is StanceKind.VOTE]
    return {
        Decision.CLAIM: [None if role is mind.claim else role],
        Decision.SUSPECT: calls if len(calls) == 1 else [],
        Decision.CALL: [bool(calls)],
        Decision.FALSE_CHECK: [
            (s.seat, s.kind is CHECKS[True]) for s in move.stances if s.kind in CHECKS
        ],
        Decision.SELF_DESTRUCT: [False],
        Decision.DUEL: [None],
    }
