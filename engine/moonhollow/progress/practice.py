"""Practice: a real position that calls for one kind of choice, and a verdict on that choice."""

from collections.abc import Mapping

from moonhollow.analysis.decisions import decisions
from moonhollow.journey import moments
from moonhollow.journey.moments import Moment, Situation
from moonhollow.journey.set_up import Scenario
from moonhollow.match.plan import usual_board
from moonhollow.players.skills import Level
from moonhollow.progress.par import Compared, Panel, Topic
from moonhollow.records.entries import Header, MatchRecord
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role


def _a_read(now: Situation) -> bool:
    return now.is_my_speech and now.known.day > 1 and now.can_be_read


def _a_claim(now: Situation) -> bool:
    """With something to tell."""
    return now.is_my_speech and bool(now.known.secrets)


def _a_vote(now: Situation) -> bool:
    """Where the table is split."""
    if now.kind is not AskKind.VOTE:
        return False
    return len({*now.said.calls[now.known.day].values()}) > 1 and now.can_be_read


def _a_poison(now: Situation) -> bool:
    is_armed = now.kind is AskKind.POTION and bool(now.turn.ask.targets)
    return is_armed and now.known.day > 1 and now.can_be_read


def _a_cover(now: Situation) -> bool:
    return now.is_my_speech and bool(now.said.seers)


def _a_hunt(now: Situation) -> bool:
    """With no packmate left to follow."""
    pack = [seat for seat in now.known.pack if seat not in now.known.deaths]
    return now.kind is AskKind.ATTACK and pack == [now.me]


_POSITIONS: Mapping[Topic, tuple[Role, Moment]] = {
    Topic.READS: (Role.VILLAGER, _a_read),
    Topic.SIDES: (Role.VILLAGER, moments.two_seers),
    Topic.CLAIMS: (Role.WITCH, _a_claim),
    Topic.VOTES: (Role.VILLAGER, _a_vote),
    Topic.POWERS: (Role.WITCH, _a_poison),
    Topic.COVER: (Role.WEREWOLF, _a_cover),
    Topic.HUNT: (Role.WEREWOLF, _a_hunt),
}


def practice_of(topic: Topic, *, open_floor: bool) -> Scenario:
    role, begins = _POSITIONS[topic]
    board = usual_board(open_floor=open_floor)
    return Scenario(
        name=_name_of(topic), board=board, level=Level.CLUB, role=role, begins=begins, by_day=4
    )


def topic_practised(header: Header) -> Topic | None:
    name = header.evening.name if header.evening else None
    return next((topic for topic in Topic if _name_of(topic) == name), None)


def verdict_on(record: MatchRecord) -> list[Compared]:
    """On the person's first decision, from their view alone, since the match goes on."""
    header = record.header
    assert header.user_seat
    own = (d for d in decisions(record) if d.seat == header.user_seat and d.was_chosen)
    first = next(own, None)
    panel = Panel(header, header.user_seat, with_hindsight=False)
    return list(panel.compare(record, first)) if first else []


def _name_of(topic: Topic) -> str:
    return f"practice.{topic}"
