"""What a browser may ask to read: the rules, and the whole story of the latest match."""

from functools import lru_cache
from pathlib import Path

from moonhollow.party.telling import Json, Telling
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.rules.boards import Board
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow.showing.rule_sheet import rule_sections
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError


def rules_of(board: Board, words: Words) -> Json:
    roles = [
        {"icon": role, "colour": ROLE_COLOURS[role]}
        | {part: words(f"roles.{role}.{part}") for part in ("name", "power")}
        for role in dict.fromkeys(board.roles)
    ]
    sections = [
        {"title": words(f"rules.heading.{key}"), "texts": texts, "roles": roles * (key == "roles")}
        for key, texts in rule_sections(board, words).items()
    ]
    return {"type": "rules", "sections": sections}


@lru_cache(len(Language))
def story_of(data_folder: Path, match: str | None, language: Language) -> Json:
    """A finished match with nothing hidden. It blocks while the file is read."""
    try:
        record = read_match(Library(data_folder).folder / f"{match}.jsonl")
    except (InputError, OSError):
        raise InputError("party.error.no_story") from None
    telling = Telling(record.header, "god", language)
    telling.follow(record.events)
    players = [{"name": each.name, "face": each.character} for each in record.header.occupants]
    return {"type": "story", "players": players, "lines": telling.lines}
