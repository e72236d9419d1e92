"""What several screens call a board or a seat's occupant, and small changes to a phrase."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from moonhollow.records.entries import Occupant
from moonhollow.rules.boards import BOARDS, MAX_BOARD_NAME, UNNAMED, Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech
from moonhollow.talk.addressing import REPLIES
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words
from moonhollow.text.typed import one_line


def board_label(words: Words, name: str, players: int) -> str:
    """A board that someone has named goes by that name."""
    if name not in BOARDS and name != UNNAMED:
        return shortened(one_line(name), MAX_BOARD_NAME)
    return words(f"boards.{board_key(name)}.name", players=players)


def board_key(name: str) -> str:
    """Under which a shipped board's texts stand. The party tables share theirs."""
    return "party" if name.startswith("party") else name


def side_of(role: Role) -> str:
    return "alone" if role.spec.wins_by_exile else role.side


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "\N{MINUS SIGN}") if number else "0"


def shortened(text: str, letters: int) -> str:
    return text if len(text) <= max(letters, 2) else f"{text[: letters - 1]}…"


def replies_in(speech: Speech, narrator: Narrator, most: int = 2) -> str:
    """Whom it answers, agrees with or disputes, to stand beside the speaker's name."""
    replies = [stance for stance in speech.stances if stance.kind in REPLIES][:most]
    say = narrator.words
    return " · ".join(say(f"table.reply.{s.kind}", seat=narrator.seat(s.seat)) for s in replies)


@dataclass(frozen=True, slots=True)
class Face:
    """The portrait, name and title with which a seat's occupant is shown."""

    character: str
    name: str
    title: str


def faces_of(occupants: Sequence[Occupant], words: Words) -> dict[Seat, Face]:
    faces = {}
    for seat, occupant in enumerate(occupants, 1):
        title = words("table.seat.title", seat=seat)
        name = occupant.name or title
        if occupant.personality:
            title += " · " + words(f"cast.personality.{occupant.personality}")
        faces[seat] = Face(occupant.character or f"seat-{seat}", name, title)
    return faces


def role_options(words: Words, roles: Iterable[Role] = Role) -> list[tuple[Role, str]]:
    """Each role once."""
    return [(role, words(f"roles.{role}.name")) for role in dict.fromkeys(roles)]


def countdown(seconds_left: float) -> str:
    minutes, seconds = divmod(max(0, ceil(seconds_left)), 60)
    return f"{minutes}:{seconds:02}"
