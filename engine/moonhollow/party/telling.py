"""One viewpoint's events as the page draws them, in one language: the log, seats and card."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from moonhollow.records.entries import Header
from moonhollow.rules import events as ev
from moonhollow.rules.asks import HAND_KINDS, AskKind
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance
from moonhollow.rules.views import Viewpoint
from moonhollow.showing.captions import capitalised, replies_in, side_of
from moonhollow.showing.card_facts import card_facts
from moonhollow.showing.emblems import ROLE_COLOURS, icon_for, seats_lit_by, stance_colour
from moonhollow.showing.lines import Phrasebook
from moonhollow.showing.seat_look import Tag, seat_look_for
from moonhollow.showing.shown import ShownSoFar
from moonhollow.talk.addressing import main_stances
from moonhollow.talk.narration import Narrator
from moonhollow.talk.notation import stance_code
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.typed import printable

Json: TypeAlias = dict[str, Any]

_HAN = range(0x4E00, 0xA000)


def chip(stance: Stance, narrator: Narrator) -> Json:
    text, colour = narrator.stance(stance), stance_colour(stance)
    return {"code": stance_code(stance), "text": text, "colour": colour}


class Telling:
    def __init__(self, header: Header, viewpoint: Viewpoint, language: Language) -> None:
        self.words = Words(language)
        self.shown = ShownSoFar(
            header.setup.board, header.names, self.words, viewpoint, among_bots=header.is_among_bots
        )
        self.lines: list[Json] = []
        self._followed = 0
        self._seats: list[Json] | None = None

    def follow(self, events: Sequence[ev.Event]) -> None:
        """The events must extend those of the last call."""
        for event in events[self._followed :]:
            if self.shown.offer(event) and (line := self._line(event)):
                self.lines.append(line)
            self._seats = None
        self._followed = len(events)

    @property
    def is_night(self) -> bool:
        return self.shown.knowledge.phase is Phase.NIGHT

    def phase(self, *, is_voting: bool) -> str:
        shown, known = self.shown, self.shown.knowledge
        if known.result or not known.day:
            return self.words("narration.title")
        is_floor = shown.is_floor_open and known.phase is Phase.TALK
        key = Phase.VOTE if is_voting else "floor" if is_floor else known.phase
        return self.words(f"table.phase.{key}", day=known.day)

    def seats(self) -> list[Json]:
        if self._seats is None:
            self._seats = [self._seat(seat) for seat in self.shown.board.seats]
        return self._seats

    def card(self, seat: Seat) -> Json | None:
        if (role := self.shown.knowledge.roles.get(seat)) is None:
            return None
        words, power = self.words, self.words(f"roles.{role}.power")
        facts = card_facts(role, self.shown) if self.shown.seat == seat else ()
        return {
            "role": role,
            "name": words(f"roles.{role}.name"),
            "colour": ROLE_COLOURS[role],
            "power": power,
            "acts_out_of_turn": bool(role.spec.day)
            or (role.is_wolf and self.shown.board.rules.self_destruct),
            "side": words(f"party.side.{side_of(role)}"),
            "facts": [{"text": text, "colour": colour} for text, colour in facts if text != power],
        }

    def _seat(self, seat: Seat) -> Json:
        look = seat_look_for(
            seat, self.shown, is_me=False, ballot=None, wolf_chance=None, is_tables_view=False
        )
        role = look.role and {"icon": look.role, "colour": ROLE_COLOURS[look.role]}
        tags = [_tag(tag) for tag in look.tags]
        if look.role and self.shown.knowledge.result:  # The claims matter no more.
            tags = [_tag(Tag(self.words(f"roles.{look.role}.name"), ROLE_COLOURS[look.role]))]
        return {"is_out": look.is_out, "emblem": look.emblem, "role": role, "tags": tags}

    def _line(self, event: ev.Event) -> Json | None:
        narrator, known = self.shown.narrator, self.shown.knowledge
        if isinstance(event, ev.Decided) and event.kind in HAND_KINDS:
            return None
        if not (text := narrator.tell(event)):
            return None
        icon, colour = icon_for(event)
        line = {"kind": "news", "text": capitalised(text), "icon": icon, "colour": colour}
        line_of = {
            "lit": seats_lit_by(event),
            "is_secret": isinstance(event, ev.Private),
            "night": known.day if self.is_night else None,
        }
        return line | line_of | self._particulars(event)

    def _particulars(self, event: ev.Event) -> Json:
        narrator = self.shown.narrator
        match event:
            case ev.NightFell() | ev.DayBroke():
                return {"kind": "title"}
            case ev.RoleCalled():
                return {"kind": "call"}
            case ev.Decided() | ev.RoleDealt() | ev.PackMet():
                return {"kind": "aside"}
            case ev.RoleShown() | ev.Challenged() | ev.Inspected():
                return {"icon": event.role, "colour": ROLE_COLOURS[event.role]}
            case ev.BallotCounted():
                title = self.words(f"narration.ballot.{event.kind}.{event.round}")
                return {
                    "kind": "ballot",
                    "text": title,
                    "icon": "vote" if event.kind is AskKind.VOTE else "badge",
                    "rows": narrator.ballot_lines(event),
                    "votes": event.votes,
                    "tally": event.tally,
                }
            case ev.Spoke() | ev.WolfSpoke():
                return self._speech(event)
        return {}

    def _speech(self, spoke: ev.Spoke | ev.WolfSpoke) -> Json:
        """One in the other language comes with its gist in the viewer's."""
        speech, narrator = spoke.speech, self.shown.narrator
        names = {letter for name in self.shown.names.values() for letter in name}
        is_chinese = any(ord(letter) in _HAN and letter not in names for letter in speech.text)
        is_understood = speech.text and is_chinese == (self.words.language is Language.ZH)
        book = Phrasebook(self.shown, spoke.seat)
        return {
            "kind": "speech",
            "seat": spoke.seat,
            "speaker": narrator.speaker(spoke),
            "replies": replies_in(speech, narrator),
            "text": printable(narrator.speech(spoke)),
            "gist": "" if is_understood else book.line(speech.stances).text,
            "chips": [chip(stance, narrator) for stance in main_stances(speech)],
        }


def _tag(tag: Tag) -> Json:
    """With its shortest form, for a crowded table."""
    short = tag.form(len(tag.shorter))
    return {"text": tag.text, "colour": tag.colour, "short": short and short._asdict()}
