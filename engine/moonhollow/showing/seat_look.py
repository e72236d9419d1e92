"""What to draw at each seat, worked out from what has been shown."""

from dataclasses import dataclass
from typing import NamedTuple

from moonhollow.copilot.moves import percent
from moonhollow.records.entries import Marked
from moonhollow.rules.boards import Role
from moonhollow.rules.events import BallotCounted, Checked
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.showing import palette
from moonhollow.showing.emblems import ROLE_COLOURS, chance_colour
from moonhollow.showing.shown import ShownSoFar

_REPORT_LOOKS = {
    StanceKind.CHECKED_WOLF: (palette.RED, "werewolf"),
    StanceKind.CHECKED_GOOD: (palette.GREEN, "villager"),
    StanceKind.SAVED: (palette.GREEN, "antidote"),
}


class TagForm(NamedTuple):
    text: str
    icon: str = ""


@dataclass(frozen=True, slots=True)
class Tag:
    text: str
    colour: str
    shorter: tuple[TagForm | None, ...] = ()
    """Its form at each step of crowding. None leaves it to an emblem that says the same."""

    def form(self, step: int) -> TagForm | None:
        forms = (TagForm(self.text), *self.shorter)
        return forms[min(step, len(forms) - 1)]


@dataclass(frozen=True, slots=True)
class SeatLook:
    name: str = ""
    is_out: bool = False
    emblem: str | None = None
    """The icon of the badge, or of a candidate's raised hand."""
    role: Role | None = None
    tags: tuple[Tag, ...] = ()
    mark: Tag | None = None
    score: Tag | None = None
    """Votes received, or the copilot's figure."""
    note: str = ""


def seat_look_for(
    seat: Seat,
    shown: ShownSoFar,
    *,
    is_me: bool,
    has_hand_up: bool = False,
    hide_secrets: bool = False,
    mark: Marked | None = None,
    ballot: BallotCounted | None,
    wolf_chance: float | None,
    is_tables_view: bool,
) -> SeatLook:
    """`is_tables_view` says that the chance is how the table sees the seat, not the viewer."""
    words, knowledge = shown.words, shown.knowledge
    name = words("cast.name.you") if is_me else shown.names[seat]
    role = None if hide_secrets else knowledge.roles.get(seat)
    hand = Tag(words("table.seat.hand_up"), palette.GOLD, (TagForm("", "hand"),))
    known = [] if hide_secrets else _known_tags(seat, shown)
    tags = [
        *[hand] * has_hand_up,
        *_ballot_tags(seat, shown, ballot),
        *_death_tags(seat, shown),
        *known,
        *([] if hide_secrets else _bond_tags(seat, shown)),
        *_claim_tags(seat, shown),
        *_report_tags(seat, shown, hides_own=any(t.colour == palette.GREEN for t in known)),
    ]
    score = None
    if ballot and (count := dict(ballot.tally).get(seat)):
        score = Tag(words("table.seat.votes", count=f"{count:g}"), palette.GOLD)
    elif wolf_chance is not None and not (ballot or hide_secrets or seat in knowledge.deaths):
        key = "table.seat.suspected" if is_tables_view else "table.seat.wolf_chance"
        score = Tag(words(key, chance=percent(wolf_chance)), chance_colour(wolf_chance))
    emblem = "badge" if seat == knowledge.sheriff else None
    return SeatLook(
        name=f"{seat}  {name}".strip(),
        is_out=seat in knowledge.deaths,
        emblem="hand" if seat in knowledge.candidates else emblem,
        role=role,
        tags=tuple(dict.fromkeys(tags)),
        mark=_mark_tag(mark, shown),
        score=score,
        note=mark.note if mark else "",
    )


def _ballot_tags(seat: Seat, shown: ShownSoFar, ballot: BallotCounted | None) -> list[Tag]:
    votes = dict(ballot.votes) if ballot else {}
    if seat not in votes:
        return []
    if votes[seat] is None:
        return [Tag(shown.words("table.seat.abstained"), palette.MUTED, (TagForm("–", "vote"),))]
    text = shown.words("table.seat.voted", seat=votes[seat])
    shorter = TagForm(text), TagForm(text), TagForm(str(votes[seat]), "vote")
    return [Tag(text, palette.GOLD, shorter)]


def _death_tags(seat: Seat, shown: ShownSoFar) -> list[Tag]:
    if death := shown.knowledge.deaths.get(seat):
        text = shown.words(f"table.exit.{death.exit}", day=death.day)
        return [Tag(text, palette.MUTED, (TagForm(text), None))]
    if seat in shown.knowledge.pardoned:
        return [Tag(shown.words("table.seat.no_vote"), palette.MUTED, (TagForm("×", "vote"),))]
    return []


def _bond_tags(seat: Seat, shown: ShownSoFar) -> list[Tag]:
    knowledge = shown.knowledge
    if seat in knowledge.lovers:
        return [Tag(shown.words("table.seat.lover"), palette.PINK, (TagForm("", "heart"),))]
    living = (bound for holder, bound in knowledge.bonds.items() if holder not in knowledge.deaths)
    if any(seat in bound for bound in living) and seat not in knowledge.deaths:
        return [Tag(shown.words("table.seat.charmed"), palette.PINK, (TagForm("", "wolf_beauty"),))]
    return []


def _known_tags(seat: Seat, shown: ShownSoFar) -> list[Tag]:
    words = shown.words
    if role := shown.knowledge.roles.get(seat):
        return [Tag(words(f"roles.{role}.name"), ROLE_COLOURS[role], (None,))]
    if seat in shown.knowledge.wolves:
        return [Tag(words("table.seat.known_wolf"), palette.RED, (TagForm("", "werewolf"),))]
    if seat in shown.knowledge.cleared:
        return [Tag(words("table.seat.proved_good"), palette.GREEN, (TagForm("", "duel"),))]
    checks = (secret for _, secret in shown.knowledge.secrets if isinstance(secret, Checked))
    if any(check.target == seat for check in checks):
        short = TagForm(words("table.seat.my_check"), "villager")
        return [Tag(words("table.seat.known_good"), palette.GREEN, (short,))]
    return []


def _claim_tags(seat: Seat, shown: ShownSoFar) -> list[Tag]:
    role = shown.claims.roles.get(seat)
    if role is None or seat in shown.claims.shown:
        return []
    name = shown.words(f"roles.{role}.name")
    text = shown.words("table.seat.claims", role=name)
    quoted = TagForm(shown.words("table.seat.quoted", role=name))
    shorter = TagForm(text), TagForm(text), quoted, TagForm("?", role)
    return [Tag(text, palette.BLUE if role.has_power else palette.MUTED, shorter)]


def _report_tags(seat: Seat, shown: ShownSoFar, *, hides_own: bool) -> list[Tag]:
    """The viewer's own good check needs no second tag for having been reported."""
    tags = []
    for said in shown.claims.standing_reports(seat):
        if hides_own and (said.speaker, said.stance.kind) == (shown.seat, StanceKind.CHECKED_GOOD):
            continue
        colour, emblem = _REPORT_LOOKS[said.stance.kind]
        text = shown.words(f"table.seat.{said.stance.kind}", seat=said.speaker)
        tags.append(Tag(text, colour, (TagForm(str(said.speaker), emblem),)))
    return tags


def _mark_tag(mark: Marked | None, shown: ShownSoFar) -> Tag | None:
    if mark and mark.guess:
        return Tag(shown.words(f"roles.{mark.guess}.guess"), ROLE_COLOURS[mark.guess])
    return Tag("···", palette.INK) if mark and mark.note else None
