"""A puzzle as it is set, in words: what is given, and the game so far."""

from collections.abc import Iterator
from typing import NamedTuple

from moonhollow.puzzles.premises import Premise
from moonhollow.puzzles.puzzle import Puzzle
from moonhollow.puzzles.solver import events_by_entry
from moonhollow.records.position_events import PositionSpeech
from moonhollow.records.positions import Position
from moonhollow.records.table_records import RecordedBallot
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.roles.spec import Effect, Group
from moonhollow.showing.captions import board_label, capitalised
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words


class StoryLine(NamedTuple):
    """One entry of the position."""

    day: int
    text: str


def title(puzzle: Puzzle, words: Words) -> str:
    board = puzzle.position.played_board()
    label = board_label(words, board.name, len(board.roles))
    return words("puzzle.title", board=label, grade=words(f"puzzle.grade.{puzzle.grade}"))


def given(puzzle: Puzzle, words: Words) -> dict[str, str]:
    """Every assumption that the answer needs, each under its name or its `Premise`."""
    position, board = puzzle.position, puzzle.position.played_board()
    deck, card = Narrator(words, {}).deck(board), role_names(position.role, words)
    you = "you_at_night" if any(entry.type == "night" for entry in position.events) else "you"
    return {
        "deck": words("puzzle.given.deck", deck=deck, count=board.wolf_count),
        "you": words(f"puzzle.given.{you}", seat=position.seat, **card),
        **{premise: _premise(premise, position, words) for premise in puzzle.premises},
        "nothing_else": words("puzzle.given.nothing_else"),
    }


def story(puzzle: Puzzle, narrator: Narrator) -> list[StoryLine]:
    """A line for each entry of the position, in order."""
    position, lines = spoken(puzzle.position, narrator), []
    for index, events in enumerate(events_by_entry(position)):
        entry = position.events[index]
        told = [*filter(None, (_tell(each, narrator, index in puzzle.added) for each in events))]
        if isinstance(entry, RecordedBallot) and entry.exiled is None:
            told.append(narrator.words("puzzle.story.no_exile"))
        lines.append(StoryLine(entry.day, "\n".join(map(capitalised, told))))
    return lines


def spoken(position: Position, narrator: Narrator) -> Position:
    """With a text for each speech, which says just what its stances do."""
    events = [
        entry.model_copy(update={"text": _speech(entry, narrator)})
        if isinstance(entry, PositionSpeech)
        else entry
        for entry in position.events
    ]
    return position.model_copy(update={"events": events})


def role_names(role: Role | None, words: Words) -> dict[str, str]:
    if role is None:
        return {}
    return {"role": words(f"roles.{role}.name"), "a_role": words(f"roles.{role}.a_name")}


def _speech(speech: PositionSpeech, narrator: Narrator) -> str:
    words, sentences = narrator.words, []
    for stance in speech.stances or ():
        key = f"puzzle.says.{stance.kind}"
        if stance.seat == speech.seat and f"{key}_self" in words.entries("puzzle"):
            key += "_self"
        names = role_names(stance.role, words)
        sentences.append(words(key, seat=narrator.seat(stance.seat), **names))
    return words("puzzle.space").join(sentences)


def _tell(event: ev.Event, narrator: Narrator, is_added: bool) -> str:
    words, seat = narrator.words, narrator.seat
    match event:
        case ev.NightFell() | ev.DayBroke():
            return ""
        case ev.Checked():
            side = "wolf" if event.is_wolf else "good"
            return words(f"puzzle.story.checked_{side}", seat=seat(event.target))
        case ev.VictimShown():
            return words("puzzle.story.victim", seat=seat(event.victim))
        case ev.Healed():
            return words("puzzle.story.healed")
        case ev.Poisoned():
            return words("puzzle.story.poisoned", seat=seat(event.target))
        case ev.RoleShown():
            key = "puzzle.story.added" if is_added else "puzzle.story.shown"
            return words(key, seat=seat(event.seat), **role_names(event.role, words))
        case ev.BallotCounted():
            return "\n".join(_ballot(event, narrator))
    return narrator.tell(event)


def _ballot(ballot: ev.BallotCounted, narrator: Narrator) -> Iterator[str]:
    """Voters go by number, so that a ballot can be taken in at a glance."""
    words = narrator.words
    yield words(f"narration.ballot.vote.{ballot.round}")
    for target in (*(seat for seat, _ in ballot.tally), None):
        if voters := [str(voter) for voter, choice in ballot.votes if choice == target]:
            key = "puzzle.story.votes" if target else "puzzle.story.abstained"
            listed = words("game.list.comma").join(voters)
            yield words(key, seat=narrator.seat(target), voters=listed)


def _premise(premise: Premise, position: Position, words: Words) -> str:
    board = position.played_board()
    if premise is Premise.SEEN:
        return _seen(position, words)
    if premise is Premise.GOES_ON:
        survivors = (
            words(f"puzzle.given.survivor.{group.name.lower()}", roles=roles)
            for group in (Group.WOLVES, Group.VILLAGERS, Group.POWERS)
            if (roles := _either(_roles_in(group, board), words))
        )
        key = f"puzzle.given.goes_on.{board.rules.wolves_win}"
        return words(key, survivors=words.listing(survivors))
    return words(f"puzzle.given.{premise}", powers=_either(_roles_in(Group.POWERS, board), words))


def _seen(position: Position, words: Words) -> str:
    """A sentence for each kind of proof that the table has seen."""
    kinds = dict.fromkeys(
        f"puzzle.given.seen.{entry.type}"
        for entry in position.events
        if not isinstance(entry, RecordedBallot) or entry.pardoned
    )
    shooters = _either(position.played_board().roles_that_can(Effect.SHOOT), words)
    keys = (key for key in kinds if key in words.entries("puzzle"))
    return words("puzzle.space").join(words(key, shooters=shooters) for key in keys)


def _roles_in(group: Group, board: Board) -> tuple[Role, ...]:
    return board.roles_where(lambda role: role.spec.group is group)


def _either(roles: tuple[Role, ...], words: Words) -> str:
    names = [words(f"roles.{role}.name") for role in roles]
    first = words("game.list.comma").join(names[:-1])
    return words("puzzle.given.or").join(filter(None, [first, *names[-1:]]))
