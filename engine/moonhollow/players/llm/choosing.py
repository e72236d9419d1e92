"""Which choice a model means. Anything that could mean two is asked again, never guessed."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from moonhollow.players.llm.calls import Flaw, Unusable
from moonhollow.rules.asks import Act, Ask, AskKind, Choice, choice_of
from moonhollow.rules.seats import Seat
from moonhollow.text.typed import folded

_NOTHING = re.compile(r"none|null|nobody|no one|abstain|pass|skip|no|false|弃票|无|不|否|空刀|过")
_YES = re.compile(r"yes|true|是|要")
_HEAL = re.compile(r"\b(?:heal|save|antidote)\b|解药|救")
_POISON = re.compile(r"\bpoison\b|毒")
_FILLER = re.compile(
    r"\b(?:seat|player|number|i|will|choose|pick|vote|for|exile|check|attack|kill|shoot|guard"
    r"|protect|bid|to|take|duel|charm|sleep|put|inspect|bind)\b|\bno\.|号位?|玩家|座位|我|选择?|投票?|给|出|查?验|刀|守护?|决斗|魅惑|梦|连"
)
_NUMBER = re.compile(r"-?[0-9]{1,3}(?:\.0)?|十[一二三四五六]?|[一二三四五六七八九]")
_NUMERALS = [*"一二三四五六七八九十", *(f"十{unit}" for unit in "一二三四五六")]
_BETWEEN_SEATS = re.compile(r"[+,、和&]|\band\b|(?<=[0-9])\s+(?=[0-9])")
_ACTS: Mapping[str, Act] = {act.value: act for act in Act} | {
    "上警": Act.RUN,
    "退水": Act.WITHDRAW,
    "决斗": Act.DUEL,
}


def choice_from(written: str, ask: Ask, names: Mapping[Seat, str], victim: Seat | None) -> Choice:
    """The legal choice that is meant. `victim` is whom the seat was shown tonight."""
    choice = choice_meant(written, ask, names, victim)
    if ask.rule_against(choice):
        raise Unusable(Flaw.ILLEGAL)
    return choice


def choice_meant(written: str, ask: Ask, names: Mapping[Seat, str], victim: Seat | None) -> Choice:
    text = _plain(written)
    if _NOTHING.fullmatch(text):
        return None
    if _YES.fullmatch(text) and ask.kind in (AskKind.RUN, AskKind.WITHDRAW):
        return ask.options[-1]
    if text in _ACTS:
        return _ACTS[text]
    if ask.picks > 1 and not _HEAL.search(text):
        parts = _BETWEEN_SEATS.split(_POISON.sub(" ", text))
        return choice_of([_number(part, names) for part in parts])
    if ask.kind is AskKind.POTION:
        return _potion(text, names, victim)
    return _number(text, {} if ask.kind is AskKind.BID else names)


def is_yes(value: object) -> bool:
    return bool(_YES.fullmatch(_plain(str(value))))


def _potion(text: str, names: Mapping[Seat, str], victim: Seat | None) -> Choice:
    if _HEAL.search(text):
        whom = _HEAL.sub(" ", text).strip()
        if whom and _number(whom, names) != victim:
            raise Unusable(Flaw.ILLEGAL)
        return Act.HEAL
    seat = _number(_POISON.sub(" ", text), names)
    if seat == victim and not _POISON.search(text):
        raise Unusable(Flaw.UNCLEAR)  # She may as well mean to save them.
    return seat


def _number(text: str, names: Mapping[Seat, str]) -> int:
    """One seat by its number or name or both, with no other words but harmless ones."""
    seats = {_plain(name): seat for seat, name in names.items()}
    if len(seats) < len(names):
        seats = {}  # Two players share a name.
    meant = {_value(number) for number in _NUMBER.findall(text)}
    rest = _NUMBER.sub(" ", re.sub(r"(?<=[a-z])_?(?=[0-9])", " ", text))
    if words := " ".join(re.findall(r"\w+", _FILLER.sub(" ", rest))):
        # Only a slip of spelling: "not Tomas" is also close to "Tomas".
        alike = [name for name in seats if len(name.split()) == len(words.split())]
        close = [words] if words in seats else get_close_matches(words, alike, cutoff=0.85)
        if not close:
            raise Unusable(Flaw.UNCLEAR)
        meant |= {seats[name] for name in close}
    if len(meant) != 1:
        raise Unusable(Flaw.UNCLEAR)
    return meant.pop()


def _value(number: str) -> int:
    return _NUMERALS.index(number) + 1 if number in _NUMERALS else int(float(number))


def _plain(text: str) -> str:
    return folded(text).strip(" \t\n\"'“”‘’.。!")
