"""What a person does from their seat: answering, the open floor, and help with what to say."""

from collections.abc import Iterable
from functools import partial

from moonhollow.background import in_background
from moonhollow.belief.tells import tells_for
from moonhollow.copilot.advice import advise
from moonhollow.copilot.moves import percent
from moonhollow.party import messages as sent
from moonhollow.party.match import PartyMatch
from moonhollow.party.party import Party
from moonhollow.party.state import ask_id
from moonhollow.party.telling import Json, chip
from moonhollow.party.viewer import Viewer
from moonhollow.rules.answers import Answer, Move, check_answer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.speech import Speech, Stance
from moonhollow.rules.views import View
from moonhollow.showing.captions import capitalised
from moonhollow.showing.emblems import chance_colour
from moonhollow.showing.offers import Offers
from moonhollow.showing.stance_choices import Option
from moonhollow.talk.doubts import doubts
from moonhollow.talk.hearing import Hearing, listen
from moonhollow.talk.notation import stance_code, stance_from
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from moonhollow.text.typed import printable

_ANSWERS, _DRAFTS, _ADVICE = "answers", "drafts heard", "advice"
"""Queues apart from each other and from the bots', so that nobody's typing can delay a move."""
_REASONS = 2


class SeatRequest:
    """One message from a seated person. `take` gives the reply, if it has one."""

    def __init__(self, party: Party, match: PartyMatch, viewer: Viewer, language: Language) -> None:
        assert viewer.seat
        self._party, self._match, self._viewer = party, match, viewer
        self._seat, self._feed = viewer.seat, viewer.feed
        self._shown = viewer.told_in(language).shown
        self._words = self._shown.words

    async def take(self, message: sent.ForASeat) -> Json | None:
        view = self._shown.view
        is_out = view is None and self._shown.viewpoint != "god"
        if message.type == "see_all" and is_out and self._party.options.dead_see_all:
            self._feed.watch("god")
        if view is None or not self._shown.role or self._shown.knowledge.result:
            return None
        match message:
            case sent.Choose() | sent.Speak():
                return await self._answer(message, view)
            case sent.Interrupt(deal=deal, act=act):
                is_open = act in self._match.session.interrupts(self._seat)
                if not (is_open and deal == self._party.saved.deals):
                    raise InputError("party.error.moment_passed")
                self._feed.interrupt(act)
            case sent.Hear(typed=typed):
                return await self._heard(typed, view)
            case sent.Menu():
                return self._menu(message)
            case sent.SeatSignal(type="advice"):
                return await self._advice(view)
            case sent.SeatSignal(type="hand_up" | "hand_down"):
                self._feed.hand.put_up(message.type == "hand_up")
            case sent.SeatSignal(type="move_on"):
                self._feed.move_on()
        self._party.changed()
        return None

    async def _answer(self, message: sent.Choose | sent.Speak, view: View) -> Json | None:
        """A second tap, or a stale tab's, names an ask that is no longer open and does nothing."""
        ask = self._viewer.ask
        if not (ask and ask_id(self._party.saved.deals, ask.number) == message.ask):
            return None
        move: Move
        if isinstance(message, sent.Speak):
            move = await self._speech(message, view, ask.kind)
        else:
            move = message.choice
        check_answer(ask, Answer(move), self._shown.board)
        if not message.is_sure:
            doubt = partial(doubts, move, ask, view, self._words, self._shown.names)
            if found := await in_background(doubt, _ANSWERS):
                return {"type": "doubts", "ask": message.ask, "doubts": found}
        if self._feed.awaits(ask):
            self._feed.answer(ask, Answer(move))
        return None

    async def _speech(self, message: sent.Speak, view: View, kind: AskKind) -> Speech:
        heard = (
            (await self._listen(message.typed, view, _ANSWERS)).stances
            if message.typed.strip()
            else ()
        )
        added = filter(None, (stance_from(code, self._shown.board) for code in message.added))
        stances = (each for each in (*heard, *added) if stance_code(each) not in message.removed)
        text = printable(message.text).strip()
        is_aloud = self._party.options.is_aloud and kind is not AskKind.WOLF_TALK
        if is_aloud and not text:
            text = Words(self._match.header.language)("party.spoke_aloud")
        return Speech(text, tuple(dict.fromkeys(stances)))

    async def _listen(self, text: str, view: View, queue: str) -> Hearing:
        shown = self._shown
        is_pack = shown.is_among_wolves
        work = partial(listen, text, self._seat, shown.board, shown.names, view=view)
        pack = shown.knowledge.pack if is_pack else ()
        return await in_background(partial(work, among_wolves=is_pack, pack=pack), queue)

    async def _heard(self, typed: str, view: View) -> Json:
        hearing = await self._listen(typed, view, _DRAFTS)
        sure, unsure = self._chips(hearing.stances), self._chips(hearing.unsure)
        return {"type": "heard", "typed": typed, "sure": sure, "unsure": unsure}

    def _menu(self, message: sent.Menu) -> Json:
        offers, seat = Offers(self._shown, self._seat), message.seat
        menus = offers.at_portrait(seat) if seat and seat in self._shown.names else offers.at_hand()
        options = [Option(self._words(f"saying.menu.{k}"), more=x) for k, x in menus.items()]
        for label in message.path:
            opened = next(
                (x.more for x in options if x.more and capitalised(x.label) == label), None
            )
            options = list(opened()) if opened else []

        def entry(option: Option) -> Json:
            text = offers.phrasebook.line(option.stances).text
            line = option.stances and {"text": text, "chips": self._chips(option.stances)}
            return {
                "label": capitalised(option.label),
                "opens": bool(option.more),
                "line": line or None,
            }

        return message.model_dump() | {"options": [*map(entry, options)]}

    async def _advice(self, view: View) -> Json:
        if not self._party.options.copilot:
            raise InputError("party.error.no_copilot")
        self._viewer.feed.note_advice()
        work = partial(advise, view, tells_for(view), self._viewer.ask)
        advice, words = await in_background(work, _ADVICE), self._words
        seats = [
            {
                "seat": seat,
                "chance": chance,
                "percent": percent(chance),
                "colour": chance_colour(chance),
                "reasons": [reason.text(words) for reason in advice.reasons[seat][:_REASONS]],
            }
            for seat, chance in sorted(advice.shown.items(), key=lambda entry: -entry[1])
            if seat != advice.seat or advice.table is not None
        ]
        title = words("copilot.show.chances" if advice.table is None else "copilot.show.table")
        move = advice.move and advice.move.text(words)
        return {"type": "advice", "title": title, "move": move, "seats": seats}

    def _chips(self, stances: Iterable[Stance]) -> list[Json]:
        return [chip(stance, self._shown.narrator) for stance in stances]
