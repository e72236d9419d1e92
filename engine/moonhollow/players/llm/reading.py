"""Reading a model's reply as a move or a speech."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from moonhollow.players.llm.calls import Flaw, Unusable
from moonhollow.players.llm.choosing import choice_from, is_yes
from moonhollow.players.llm.leak_check import leaks_the_pack
from moonhollow.players.llm.notation import MAX_MOTIVE
from moonhollow.players.llm.parsing import json_object, json_text, prose, written_values
from moonhollow.players.llm.stances import (
    OF_THE_MOMENT,
    OPINIONS,
    listed_stances,
    may_have_been_said,
)
from moonhollow.players.player import Turn
from moonhollow.providers.chat import Reply
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import OUT_OF_TURN, Ask, AskKind
from moonhollow.rules.boards import Board
from moonhollow.rules.events import WolfSpoke
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_REMARK, MAX_STANCES, Speech, Stance, StanceKind
from moonhollow.talk.addressing import REPLIES
from moonhollow.talk.hearing import hear, mentions
from moonhollow.talk.owed import is_for_a_remark, replies_owed
from moonhollow.text.typed import folded

MAX_SPEECH = 1_500

_PASS = re.compile(r"\W*(?:(?:i )?pass(?:es)?|none|null|nothing|silence|过|不说|无|跳过)?\W*")
_SENTENCE_END = re.compile(r"""[.!?]["'”’)]*(?=\s)|[。！？][”」）]*""")
_LABELS = (
    re.compile(r"[^:：]{1,50}[:：][*\s]*"),
    re.compile(r"[\[【(（<][^\]】)）>]{1,40}[\]】)）>][*\s]*"),
    re.compile(r"[^-–—]{1,50} [-–—] (?!\d)"),
)
_VOTE_FOR_ME = re.compile(
    r"(?:^|[.!。])\s*(?:(?:please|everyone|let's),? |大家|请|今天)*"
    r"(?:vote (?:for me|me out)|exile me|(?:出|投|放逐)我)(?: today|吧|出局)?(?:[.!。]|$)"
)
"""Only as a sentence of its own: after an "if", it is a dare."""
_BESIDE_A_NAME = re.compile(r"\([^()]*\)|seat|player|says|said|speech|玩家|发言|说|[\W_]")


def read_reply(reply: Reply, turn: Turn, names: Mapping[Seat, str]) -> Answer:
    """A legal answer, or `Unusable`."""
    ask, known = turn.ask, Knowledge.of(turn.view.events)
    text = json_text(reply)
    fields = json_object(text)
    motive = prose(fields.get("motive"))
    if len(motive) > MAX_MOTIVE:
        motive = motive[: MAX_MOTIVE - 1] + "…"
    if ask.takes_speech:
        for act in OUT_OF_TURN:
            if act in ask.options and is_yes(fields.get(act)):
                return Answer(act, motive)
        return Answer(_speech(fields, turn, known, names), motive)
    written = written_values(text, "choice", "target")
    if not written:
        raise Unusable(Flaw.NOT_JSON)
    choices = {choice_from(each, ask, names, known.victims.get(known.day)) for each in written}
    if len(choices) > 1:
        raise Unusable(Flaw.UNCLEAR)
    return Answer(choices.pop(), motive)


def _speech(
    fields: Mapping[str, Any], turn: Turn, known: Knowledge, names: Mapping[Seat, str]
) -> Speech | None:
    """None passes the floor."""
    view, seat, board, kind = turn.view, turn.ask.seat, known.board, turn.ask.kind
    whole = without_own_name(prose(fields.get("say")), seat, board, names)
    is_remark = is_for_a_remark(turn.ask, view.events)
    if is_remark and "say" in fields and _is_a_pass(fields["say"]):
        return None
    text = _first_sentences(whole, MAX_REMARK) if is_remark else whole
    if not text:
        raise Unusable(Flaw.SILENT)
    if len(text) > MAX_SPEECH:
        raise Unusable(Flaw.TOO_LONG)
    among_wolves = kind is AskKind.WOLF_TALK
    pack = known.pack if among_wolves else ()
    heard = hear(text, seat, board, names, among_wolves=among_wolves, pack=pack, view=view)
    # What was listed for a remark that has been trimmed may be in the part that went.
    codes = fields.get("stances") if text == whole else []
    listed = listed_stances(codes, board, among_wolves=among_wolves)
    if among_wolves:
        return Speech(text, _merged(listed, heard))
    if known.roles[seat].is_wolf:
        pack_talk = [e.speech.text for e in view.events if isinstance(e, WolfSpoke)]
        if leaks_the_pack(text, pack_talk, may_confess=kind is AskKind.LAST_WORDS):
            raise Unusable(Flaw.LEAKED_THE_PACK)
    if _calls_in_vain(text, heard, turn.ask, known, names):
        raise Unusable(Flaw.VAIN_CALL)
    named = {seat, *(mention.seat for mention in mentions(text, board, names))}
    latest, owed = Exchange.of(view.events).latest, replies_owed(view.events, seat)
    spoken_to = {*owed.asked_by, *owed.accused_by, *([latest.seat] if latest else [])}
    spoken = [s for s in listed if s in heard or may_have_been_said(s, text, named, spoken_to)]
    return Speech(text, tuple(s for s in _merged(spoken, heard) if not _is_idle(s, seat, known)))


def _is_a_pass(said: object) -> bool:
    return said is None or (isinstance(said, str) and bool(_PASS.fullmatch(folded(said))))


def _first_sentences(text: str, most: int) -> str:
    """As many as fit. One that is too long by itself is cut at a pause, and marked as cut."""
    if len(text) <= most:
        return text
    if ends := [end.end() for end in _SENTENCE_END.finditer(text[: most + 1]) if end.end() <= most]:
        return text[: ends[-1]]
    return re.sub(r"(?<=\w)[\s,，、；;]+[^\s,，、；;]*$", "", text[: most - 1]) + "…"


def _merged(listed: Sequence[Stance], heard: Sequence[Stance]) -> tuple[Stance, ...]:
    """A model seldom lists its questions, reasons and replies, so those are added as heard."""
    added = (stance for stance in heard if not listed or stance.kind in OF_THE_MOMENT)
    return tuple(dict.fromkeys([*listed, *added]))[:MAX_STANCES]


def _is_idle(stance: Stance, speaker: Seat, known: Knowledge) -> bool:
    """Whether it is an opinion of the speaker or a word to them, or is wasted on the dead."""
    kind = stance.kind
    if stance.seat == speaker:
        return kind in (*OPINIONS, *REPLIES, StanceKind.ASK) and stance.role is None
    return stance.seat in known.deaths and kind in (StanceKind.VOTE, StanceKind.ASK)


def without_own_name(text: str, seat: Seat, board: Board, names: Mapping[Seat, str]) -> str:
    """Models write as in a script, "Ilse (seat 1): ...", and the table shows the speaker anyway."""
    said = text
    for pattern in _LABELS * 2:  # Some write it twice.
        if (label := pattern.match(said)) and _names_only(label[0], seat, board, names):
            said = said[label.end() :]
    return said[1:-1] if said != text and re.fullmatch(r'["“][^"“”]*["”]', said) else said


def _names_only(label: str, seat: Seat, board: Board, names: Mapping[Seat, str]) -> bool:
    rest, found = label, mentions(label, board, names)
    for mention in reversed(found):
        rest = rest[: mention.start] + rest[mention.end :]
    return {each.seat for each in found} == {seat} and not _BESIDE_A_NAME.sub("", folded(rest))


def _calls_in_vain(
    text: str,
    heard: tuple[Stance, ...],
    ask: Ask,
    known: Knowledge,
    names: Mapping[Seat, str],
) -> bool:
    """Whether it calls to exile the dead or the speaker. A candidate may well ask for votes."""
    called = {stance.seat for stance in heard if stance.kind is StanceKind.VOTE}
    if called & (known.deaths.keys() - {ask.seat}):
        return True
    if ask.kind in (AskKind.CAMPAIGN, AskKind.CAMPAIGN_TIE):
        return False
    if _VOTE_FOR_ME.search(folded(text)):
        return True
    # Heard from another's mouth, only a call by number or name falls on the speaker.
    other = next(seat for seat in known.board.seats if seat != ask.seat)
    return Stance(StanceKind.VOTE, ask.seat) in hear(text, other, known.board, names)
