"""Where everyone stands, as lines of text. It holds only what was said and done in public."""

from collections.abc import Iterator, Sequence

from moonhollow.rules.events import Event
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.claims import Claims
from moonhollow.talk.narration import Narrator


def standings(events: Sequence[Event], narrator: Narrator) -> Iterator[str]:
    """A line a seat, with its ballots beneath. The living come first."""
    words, claims, sheriff = narrator.words, Claims(events), Knowledge.of(events).sheriff
    comma = words("game.list.comma")
    yield words("terminal.stands.title")
    for seat in sorted(claims.board.seats, key=claims.dead.__contains__):
        marks = [words("terminal.stands.sheriff")] * (seat == sheriff)
        marks += [words("terminal.stands.out")] * (seat in claims.dead)
        marks += [words(f"roles.{claims.shown[seat]}.name")] if seat in claims.shown else []
        who = narrator.seat(seat)
        if marks:
            who = words("narration.with_role", seat=who, role=comma.join(marks))
        chips = [narrator.stance(stance) for stance in _position(claims, seat)]
        if seer := claims.sided_with.get(seat):
            chips.append(words("terminal.stands.sides", seat=seer))
        said = " ".join(f"[{chip}]" for chip in chips) or words("terminal.stands.nothing")
        yield "  " + words("narration.speech", speaker=who, text=said)
        if ballots := list(_ballots(claims, seat, narrator)):
            yield "      " + comma.join(ballots)


def _position(claims: Claims, seat: Seat) -> Iterator[Stance]:
    if role := claims.standing.get(seat):
        yield Stance(StanceKind.CLAIM, role=role)
    yield from claims.reports[seat]
    if plan := claims.check_plans.get(seat):
        yield from (Stance(StanceKind.WILL_CHECK, promised) for promised in plan.seats)
        yield from plan.branches
    if called := claims.calls[claims.day].get(seat):
        yield Stance(StanceKind.VOTE, called)
    elif seat in claims.abstainers:
        yield Stance(StanceKind.ABSTAIN)
    told = {called, claims.sided_with.get(seat), *claims.checks[seat], *claims.dead}
    for other, is_liked in sorted(claims.likes[seat].items()):
        if other not in told:
            yield Stance(StanceKind.TRUST if is_liked else StanceKind.SUSPECT, other)


def _ballots(claims: Claims, seat: Seat, narrator: Narrator) -> Iterator[str]:
    for day, ballot in claims.ballots:
        if seat in (votes := dict(ballot.votes)):
            key = f"terminal.stands.{ballot.kind}.{ballot.round}"
            yield narrator.words(key, day=day, seat=votes[seat] or narrator.seat(None))
