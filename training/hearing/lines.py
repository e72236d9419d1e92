"""Reads `corpus/`. A line is "what seat 1 says => its acts", in the notation of docs/hearing.md.

In the text, {a|b} is a choice, and $name is one of the phrases on the line "$name = a | b".
In the acts, `because` is left out. In place of a seat there may stand "you", "he", "sheriff",
"last", a result such as "black", or a role as in "the-seer". At night, the pack is `PACK`.
"""

import re
from pathlib import Path
from typing import NamedTuple

from moonhollow.rules.boards import Role
from moonhollow.talk.hearing.labels import LABELS
from moonhollow.talk.hearing.vocabulary import Kind

FOLDER = Path(__file__).parent / "corpus"
SPEAKER = 1
PACK = (1, 4, 6, 8)
COLUMNS = {label.name: column for column, label in enumerate(LABELS)}

_CHOICE = re.compile(r"\{([^{}]*)\}")
_BAR = re.compile(r"\|(?![^{]*\})")
_PHRASE = re.compile(r"\$([a-z]+)")


class Act(NamedTuple):
    label: str
    who: object = None
    other: object = None
    role: Role | None = None


class Line(NamedTuple):
    text: str
    acts: tuple[Act, ...]
    phrases: dict[str, list[str]]
    is_chinese: bool
    is_night: bool

    @property
    def variety(self):
        """Roughly how many ways it can come out."""
        return 1 + self.text.count("|") + 4 * self.text.count("$")

    def worded(self, rng):
        text = self.text
        while _PHRASE.search(text):
            text = _PHRASE.sub(lambda name: rng.choice(self.phrases[name[1]]), text)
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), text)
        return " ".join(text.split())


def read_corpus():
    lines, phrases = [], {False: {}, True: {}}
    for path in sorted(FOLDER.glob("*/*.txt")):
        is_chinese, is_night = path.parent.name == "zh", path.stem == "night"
        for row in path.read_text(encoding="utf-8").splitlines():
            if defined := re.fullmatch(r"\$([a-z]+) = (.*)", row):
                phrases[is_chinese][defined[1]] = [p.strip() for p in _BAR.split(defined[2])]
            elif "=>" in row:
                text, _, codes = row.rpartition("=>")
                acts = tuple(_act(code.split()) for code in codes.split(",") if code.strip())
                lines.append(Line(text.strip(), acts, phrases[is_chinese], is_chinese, is_night))
    return [line._replace(acts=tuple(_one_a_seat(line.acts))) for line in lines]


def _one_a_seat(acts):
    for act in acts:
        yield from (Act("among", who) for who in act.who) if act.label == "among" else [act]


def _act(words):
    head, *rest = words
    if head == "among":
        return Act(head, tuple(map(_referent, rest)))
    if words == ["vote", "none"]:
        return Act("abstain")
    if head == "ask":
        who, topic, *rest = rest
        head, rest = (
            (f"ask_all_{topic}", ["none", *rest])
            if who == "all"
            else (f"ask_{topic}", [who, *rest])
        )
    elif head in ("request", "retract"):
        head = f"{head}_{rest.pop(0).replace('save', 'heal')}"
    label = head if head in COLUMNS else f"because_{head}"
    if label not in COLUMNS:
        raise ValueError(f"no such act: {words}")
    role = Role(rest.pop()) if rest and rest[-1] in list(Role) else None
    who, other, *_ = [*map(_referent, rest), None, None]
    return Act(label, who, other, role)


def _referent(word):
    if word.isdigit():
        return int(word)
    if word.startswith("the-"):
        return Role(word.removeprefix("the-"))
    return None if word == "none" else Kind(word)
