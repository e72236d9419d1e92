"""What the characters say after a match: what they noticed, and what they will do about it."""

from collections.abc import Sequence
from typing import NamedTuple

from moonhollow.learning.habits import Habit
from moonhollow.learning.store.evidence import Idea
from moonhollow.players.habits import describe_way
from moonhollow.players.play_sentences import sentence, what_you_did
from moonhollow.players.plays import Origin
from moonhollow.records.entries import Header
from moonhollow.rules.lots import shuffled
from moonhollow.rules.seats import Seat, Side
from moonhollow.text.catalogue import Words

MOST_REMARKS = 3


class Remark(NamedTuple):
    seat: Seat
    name: str
    text: str
    """In the match's language."""
    idea: Idea | None = None


def remarks_on(
    header: Header, habits: Sequence[Habit], hints: Sequence[Idea]
) -> tuple[Remark, ...]:
    """Each has a speaker of its own, from the side that it is of use to. There is always one."""
    words, roles = Words(header.language), header.setup.roles
    cast = [seat for seat, each in enumerate(header.occupants, 1) if each.personality]
    cast = shuffled(header.setup.seed, "remarks", cast)
    remarks: list[Remark] = []

    def say(side: Side | None, what: str, then: str, idea: Idea | None = None) -> None:
        if cast and len(remarks) < MOST_REMARKS:
            cast.remove(seat := min(cast, key=lambda seat: roles[seat - 1].side is not side))
            voice = f"story.voice.{header.occupants[seat - 1].personality}"
            is_to_the_person = then == "counters" or (idea and idea.origin is Origin.PERSON)
            first = words(f"{voice}.noticed", what=what) if is_to_the_person else what
            text = words("story.both", first=first, second=words(f"{voice}.{then}"))
            remarks.append(Remark(seat, header.names[seat], text, idea))

    for habit in habits[:1]:
        say(Side.VILLAGE, _habit(habit, words), "counters")
    for hint in {hint.gist: hint for hint in hints}.values():
        say(hint.side, _hint(hint, words), "tries", hint)
    if not remarks:
        say(None, words("story.nothing"), "practises")
    return tuple(remarks)


def _habit(habit: Habit, words: Words) -> str:
    return words(
        "story.habit_in_role" if habit.role else "story.habit",
        role=habit.role and words(f"roles.{habit.role}.a_name"),
        did=describe_way(habit.trait, habit.way, words),
        times=habit.times,
        chances=sum(habit.counts),
    )


def _hint(hint: Idea, words: Words) -> str:
    if hint.origin is Origin.PERSON:
        return what_you_did(hint.plays[0], words)
    return words(f"story.idea.{hint.origin}", play=sentence(hint.plays[0], hint.side, words))
