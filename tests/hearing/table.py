"""Reads the model-labelled sentences in `sentences/`: "what is said => what should be heard"."""

from pathlib import Path

from moonhollow.rules.boards import BOARDS
from moonhollow.talk.hearing import hear
from moonhollow.talk.notation import stance_code

BOARD = BOARDS["classic12"]
SPEAKER = 1
NAMES = {1: "You", 4: "Ilse", 6: "Bram", 8: "温妮", 9: "托马斯", 10: "Old Tom"}
HOSTILE = [
    "3 ",
    "3, ",
    "9",
    "a",
    "a'",
    "的",
    "我",
    "不",
    "3号是",
    "i vote ",
    '"',
    "3 says ",
    "x of 3 is ",
    "验3金水",
]
"""Repeated to the length limit, these are the texts that take longest to hear."""
FOLDER = Path(__file__).parent / "sentences"


def sentences(name):
    lines = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.partition("=>") for line in lines if "=>" in line]
    return [(said.strip(), wanted.strip()) for said, _, wanted in rows]


def heard(text, board=BOARD, names=NAMES, **options):
    """In the notation: "claim seer, checked_wolf 3"."""
    return ", ".join(map(stance_code, hear(text, SPEAKER, board, names, **options)))
