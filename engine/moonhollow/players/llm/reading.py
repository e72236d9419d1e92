"""Reading a model's reply as a move or a speech."""

import re
from collections.abc import Mapping
from typing import Any

from moonhollow.players.llm.calls import Flaw, Unusable
from moonhollow.players.llm.choosing import choice_from, is_yes
from moonhollow.players.llm.leak_check import leaks_the_pack
from moonhollow.players.llm.notation import MAX_MOTIVE
from moonhollow.players.llm.parsing import json_object, json_text, prose, written_values
from moonhollow.players.llm.question import OPINIONS
from moonhollow.players.player import Turn
from moonhollow.providers.chat import Reply
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.boards import Board
from moonhollow.rules.events import WolfSpoke
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_STANCES, PACK_STANCES, Speech, Stance, StanceKind
from moonhollow.talk.hearing import hear, mentions
from moonhollow.talk.notation import stance_from
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.typed import folded

MAX_SPEECH = 1_500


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
    if Act.SELF_DESTRUCT in ask.options and is_yes(fields.get("self_destruct")):
        return Answer(Act.SELF_DESTRUCT, motive)
    if ask.takes_speech:
        return Answer(_speech(fields, turn, known, names), motive)
    written = written_values(text, "choice", "target")
    if not written:
        raise Unusable(Flaw.NOT_JSON)
    choices = {choice_from(each, ask, names, known.victims.get(known.day)) for each in written}
    if len(choices) > 1:
        raise Unusable(Flaw.UNCLEAR)
    return Answer(choices.pop(), motive)


def listed_stances(codes: object, board: Board, *, among_wolves: bool) -> tuple[Stance, ...]:
    """Those that make sense here, each once."""
    stances = (stance_from(code, board) for code in (codes if isinstance(codes, list) else [codes]))
    fitting = (s for s in stances if s and (among_wolves or s.kind not in PACK_STANCES))
    return tuple(dict.fromkeys(fitting))[:MAX_STANCES]


def _speech(
    fields: Mapping[str, Any], turn: Turn, known: Knowledge, names: Mapping[Seat, str]
) -> Speech:
    seat, board, kind = turn.ask.seat, known.board, turn.ask.kind
    text = _without_own_name(prose(fields.get("say")), seat, board, names)
    if not text:
        raise Unusable(Flaw.SILENT)
    if len(text) > MAX_SPEECH:
        raise Unusable(Flaw.TOO_LONG)
    among_wolves = kind is AskKind.WOLF_TALK
    pack = known.pack if among_wolves else ()
    heard = hear(text, seat, board, names, among_wolves=among_wolves, pack=pack)
    listed = listed_stances(fields.get("stances"), board, among_wolves=among_wolves)
    if among_wolves:
        return Speech(text, listed or heard)
    if known.roles[seat].is_wolf:
        pack_talk = [e.speech.text for e in turn.view.events if isinstance(e, WolfSpoke)]
        if leaks_the_pack(text, pack_talk, may_confess=kind is AskKind.LAST_WORDS):
            raise Unusable(Flaw.LEAKED_THE_PACK)
    if _calls_in_vain(text, heard, turn.ask, known, names):
        raise Unusable(Flaw.VAIN_CALL)
    named = {seat, *(mention.seat for mention in mentions(text, board, names))}
    spoken = [s for s in listed if s in heard or _may_have_been_said(s, text, named)]
    idle = {
        *(Stance(opinion, seat) for opinion in OPINIONS),
        *(Stance(StanceKind.VOTE, dead) for dead in known.deaths),
    }
    return Speech(text, tuple(stance for stance in spoken or heard if stance not in idle))


def _without_own_name(text: str, seat: Seat, board: Board, names: Mapping[Seat, str]) -> str:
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


def _may_have_been_said(stance: Stance, text: str, named: set[Seat]) -> bool:
    """Stances are public, and a model may list its true card or check though it kept it quiet."""
    if stance.kind is not StanceKind.CLAIM:
        return stance.kind in OPINIONS or stance.seat in named
    titles = (Words(language)(f"roles.{stance.role}.name").casefold() for language in Language)
    return (
        stance.role is not None
        and not stance.role.is_wolf
        and any(title in text.casefold() for title in titles)
    )
