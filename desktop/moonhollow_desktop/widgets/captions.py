"""Short texts that several screens make in the same way."""

from moonhollow.rules.boards import BOARDS
from moonhollow.text.catalogue import Words


def board_label(words: Words, name: str, players: int) -> str:
    """A board that has no text of its own goes by its name."""
    key = "party" if name.startswith("party") else name if name in BOARDS else "custom"
    key = f"boards.{key}.name"
    return words(key, players=players) if key in words.entries("boards") else name


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def shortened(text: str, letters: int) -> str:
    return text if len(text) <= max(letters, 2) else f"{text[: letters - 1]}…"
