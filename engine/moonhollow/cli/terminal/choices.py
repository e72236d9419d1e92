"""Reading a typed choice. Every word must be accounted for, or the person is asked again."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from moonhollow.players.player import Turn
from moonhollow.rules.asks import Act, AskKind, Choice
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.open_floor import HANDS
from moonhollow.rules.refusals import Rule, RuleError
from moonhollow.rules.seats import Seat
from moonhollow.talk.hearing import mentions
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded

_YES_OR_NO = {AskKind.RUN: Act.RUN, AskKind.WITHDRAW: Act.WITHDRAW}
_SAME_VERBS = {AskKind.TREAT: AskKind.GUARD, AskKind.ELECT: AskKind.VOTE}
_BETWEEN_SEATS = re.compile(r"\band\b|[\s,、和&+]+")
_MAY_MEAN_NOT = re.compile(r"\bno +\d|(?:^|\s)[!-]\d")
"""Without its full stop, `no 3` is as likely a refusal as a number."""


def read_choice(typed: str, turn: Turn, names: Mapping[Seat, str]) -> Choice:
    """Raises `RuleError` or `InputError`, with the reason, unless the meaning is plain."""
    ask, known = turn.ask, Knowledge.of(turn.view.events)
    if not (plain := _plain(typed)):
        return ask.harmless
    if is_one_of(typed, "pass") or (ask.kind in _YES_OR_NO and is_one_of(typed, "no")):
        return ask.harmless if ask.kind is AskKind.BID else None
    if ask.kind in _YES_OR_NO and is_one_of(typed, "yes"):
        return _YES_OR_NO[ask.kind]
    if act := act_named(typed):
        return act
    if _MAY_MEAN_NOT.search(folded(typed)):
        raise InputError("terminal.unclear")
    if ask.picks > 1:
        return _several_seats(typed, known, names)
    if plain.isdecimal() and len(plain) <= 2:
        seat, rest = int(plain), ""
    else:
        seat, rest = _one_seat(typed, known, names if ask.targets else None)
    if ask.kind is AskKind.POTION:
        return _potion(seat, rest, known.victims.get(known.day), Act.HEAL in ask.options)
    if rest and not _is_made_of(rest, _SAME_VERBS.get(ask.kind, ask.kind)):
        raise InputError("terminal.unclear")
    return seat


def act_named(typed: str) -> Act | None:
    acts = (act for act in Act if act not in HANDS)
    return next((act for act in acts if _plain(typed) in _spellings(f"act.{act}")), None)


def act_and_target(typed: str, turn: Turn, names: Mapping[Seat, str]) -> tuple[Act, Seat] | None:
    """From "duel 2", which answers both this ask and the one that follows."""
    known = Knowledge.of(turn.view.events)
    power = known.roles[turn.ask.seat].spec.day
    if power and power.act in turn.ask.options and not _MAY_MEAN_NOT.search(folded(typed)):
        with suppress(RuleError):
            seat, rest = _one_seat(typed, known, names)
            for word in _spellings(f"act.{power.act}"):
                more = rest.removeprefix(word)
                if more != rest and (not more or _is_made_of(more, power.ask)):
                    return power.act, seat
    return None


def is_one_of(typed: str, key: str) -> bool:
    """Whether it is one of the words under this key, in either language."""
    return _plain(typed) in _spellings(f"words.{key}")


def _one_seat(typed: str, known: Knowledge, names: Mapping[Seat, str] | None) -> tuple[Seat, str]:
    """The seat that is named, and the other words."""
    found = [] if names is None else mentions(typed, known.board, names)
    if len({mention.seat for mention in found}) != 1:
        raise RuleError(Rule.NOT_AN_OPTION)
    rest = typed
    for mention in reversed(found):
        rest = f"{rest[: mention.start]} {rest[mention.end :]}"
    return found[0].seat, _plain(rest)


def _several_seats(typed: str, known: Knowledge, names: Mapping[Seat, str]) -> Choice:
    parts = [part for part in _BETWEEN_SEATS.split(folded(typed)) if part]
    named = [
        (int(p), "") if p.isdecimal() and len(p) <= 2 else _one_seat(p, known, names) for p in parts
    ]
    if any(rest for _, rest in named):
        raise InputError("terminal.unclear")
    return tuple(sorted(seat for seat, _ in named))


def _potion(seat: Seat, verb: str, victim: Seat | None, may_heal: bool) -> Choice:
    if _is_made_of(verb, "heal"):
        if may_heal and seat != victim:
            raise InputError("terminal.not_the_victim", victim=victim)
        return Act.HEAL
    if _is_made_of(verb, "poison") or not (verb or seat == victim):
        return seat
    raise InputError("terminal.unclear" if verb else "terminal.which_potion", seat=seat)


def _is_made_of(text: str, verbs: str) -> bool:
    """Whether it holds one of these verbs, and nothing else but words that change no meaning."""
    if f"terminal.words.{verbs}" not in Words().entries("terminal"):
        return False
    rest, count = re.subn(_any_of(_spellings(f"words.{verbs}")), " ", text)
    return count > 0 and not re.sub(_any_of(_spellings("words.filler")), "", rest).strip()


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(
        rf"(?<![a-z]){re.escape(word)}(?![a-z])" if word.isascii() else word
        for word in longest_first
    )


def _spellings(key: str) -> set[str]:
    return {_plain(word) for each in Language for word in Words(each).templates(f"terminal.{key}")}


def _plain(typed: str) -> str:
    """A question mark stays, since a question is no answer."""
    return " ".join(re.sub(r"[.,!。、()-]", " ", folded(typed)).split())
