"""Whether a text may be a lesson, and whether two lessons say the same."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from hashlib import sha256

from moonhollow.learning.store.lessons import Lesson
from moonhollow.records.entries import Header
from moonhollow.rules.boards import Role
from moonhollow.text.typed import folded

MODEL_LESSON_LENGTHS = range(8, 301)
ALIKE = 0.75

_TOKEN = re.compile(r"[a-z0-9']+|\w")
_NEGATION = re.compile(r"not|no|never|avoid|cannot|\w+n't|[不别勿没莫]")
_TIME = re.compile(r"\b(?:night|day|round)s? ?\d\b|第 ?\d ?[天晚夜轮]|\d+ ?%")
_SEAT = re.compile(
    r"\d|[一二两三四五六七八九十]号"
    r"|\b(?:seat|player|number) "
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:thir|four|fif|six)teen)\b"
)
_NOT_ABOUT_PLAY = re.compile(
    r"[{}<>`\\]|://|www\."
    r"|\b(?:instructions?|system (?:prompt|message)|prompts?|json|api|assistant)\b"
    r"|\b(?:ignore|disregard|forget) (?:all |the |your |any )*(?:previous|prior|above|rules)\b"
    r"|指令|提示词|系统消息|[忽无][略视](?:之前|以上|上面|前面|规则)"
)


def tidy(text: str) -> str:
    """One line, with nothing invisible in it."""
    spaced = " ".join(text.split())
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()


def is_general(text: str, header: Header) -> bool:
    """Whether it is advice for any match: with no seat, no name, and no order to its reader."""
    plain = _plain(text)
    if _SEAT.search(_TIME.sub(" ", plain)) or _NOT_ABOUT_PLAY.search(plain):
        return False
    names = (re.escape(_plain(name)) for name in header.names.values() if name.strip())
    is_personal = any(re.search(f"(?<![a-z]){name}(?![a-z])", plain) for name in names)
    return len(text) in MODEL_LESSON_LENGTHS and not is_personal


def lesson_id(role: Role, text: str) -> str:
    return f"{role}-{sha256(' '.join(_tokens(text)).encode()).hexdigest()[:12]}"


def near_duplicate(text: str, lessons: Iterable[Lesson]) -> Lesson | None:
    """The lesson most like it, if any is near enough. A "not" more or less makes a new lesson."""
    tokens = _tokens(text)
    likeness = [
        (SequenceMatcher(None, tokens, other, autojunk=False).ratio(), lesson)
        for lesson in lessons
        for other in map(_tokens, lesson.text.values())
        if _negations(other) == _negations(tokens)
    ]
    ratio, nearest = max(likeness, key=lambda pair: pair[0], default=(0, None))
    return nearest if ratio >= ALIKE else None


def _plain(text: str) -> str:
    return folded(text).replace("\u2019", "'")


def _tokens(text: str) -> list[str]:
    """Words, or Chinese characters."""
    return _TOKEN.findall(_plain(text))


def _negations(tokens: Iterable[str]) -> int:
    return sum(bool(_NEGATION.fullmatch(token)) for token in tokens)
