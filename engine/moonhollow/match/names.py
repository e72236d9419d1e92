"""The one check of a name at the table, whether it comes from Settings or from a character."""

from moonhollow.rules.boards import BOARDS, Role
from moonhollow.talk.hearing import Mention, mentions
from moonhollow.talk.hearing.tokens import tokenise
from moonhollow.talk.hearing.vocabulary import Kind
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded

_TABLE = max(BOARDS.values(), key=lambda board: len(board.roles))
_ALSO_IN_NAMES = {Kind.OTHER, Kind.FILLER, Kind.UNIT, Kind.WILL, Kind.MAYBE, Kind.WHY, Kind.BUT}
_ALSO_IN_NAMES |= {Kind.SHERIFF, Kind.SHOOT, Kind.QUIET, Kind.AMONG, Kind.CHANGE, Kind.DODGE}
"""Words that a real name may be made of, such as Will, May, Hope and 张."""
_TABLE_TALK = {"sheriff", "mayor", "today", "everyone", "警长", "警上", "警下", "大家"}
"""Their kinds are also in names, but these would mislead as one."""
_ROLES = ([Kind.ROLE], [Kind.WOLF], [Kind.REAL, Kind.ROLE])
"""As in "The Seer"."""


def check_person_name(name: str) -> None:
    """Refuse a name that would be heard as a seat, a role or a word of the game."""
    name = name.strip()
    if name and not _is_audible(name):
        raise InputError("errors.name_misleads", name=name)


def audible(name: str) -> str:
    """A stored name, such as Knight, may have become a word of the game. A numeral parts them."""
    try:
        check_person_name(name)
    except InputError:
        check_person_name(name := f"{name.strip()} II")
    return name


def same_to_the_ear(one: str, other: str) -> bool:
    """Whether the table could not tell two names apart: letter case and script do not count."""
    one, other = one.strip(), other.strip()
    return folded(one) == folded(other) or _is_heard_as(one, other)


def _is_audible(name: str) -> bool:
    is_a_seat = any(m.end - m.start == len(name) for m in mentions(name, _TABLE))
    tokens = tokenise(name, {})
    is_one_word = len(tokens) == 1 and tokens[0].kind is not Kind.OTHER
    is_a_word = (
        all(token.kind not in _ALSO_IN_NAMES for token in tokens)
        # Chinese has no capital letter to tell a name from the word.
        or (is_one_word and len(name) > 1 and not name.isascii())
        or folded(name) in (*Role, *_TABLE_TALK)
        or [token.kind for token in tokens if token.kind is not Kind.FILLER] in _ROLES
    )
    return _is_heard_as(name, name) and not (is_a_seat or is_a_word)


def _is_heard_as(text: str, name: str) -> bool:
    as_named = mentions(text, _TABLE, {1: name})
    return as_named == [Mention(0, len(text), 1)] and as_named != mentions(text, _TABLE)
