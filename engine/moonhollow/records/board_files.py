"""Boards that people build: each is a small JSON file, to keep or to share."""

import json
from collections import Counter
from dataclasses import asdict, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from moonhollow.files import read_text, write_atomically
from moonhollow.rules.boards import BOARDS, LEAGUE, MAX_BOARD_NAME, UNNAMED, Board
from moonhollow.rules.refusals import RuleError
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded, one_line
from moonhollow.text.user_files import UserModel, first_problem

FORMAT = "moonhollow-board"
VERSION = 1
MAX_SAVED = 200


class _Label(BaseModel):
    format: str = FORMAT
    version: int = VERSION


class _BoardFile(UserModel):
    other_keys = ("format", "version")

    name: str
    roles: dict[str, int] = Field(max_length=100)
    rules: dict[str, Any] = Field(default_factory=dict)


def with_name(board: Board, typed: str) -> Board:
    """Under a name of the user's, which cannot be taken for a shipped board's."""
    name = one_line(typed)
    if not 0 < len(name) <= MAX_BOARD_NAME:
        raise InputError("board_files.name_length", most=MAX_BOARD_NAME)
    if folded(name) in (*BOARDS, UNNAMED):
        raise InputError("board_files.name_shipped", name=name)
    return replace(board, name=name)


def read_board(path: Path) -> Board:
    text = read_text(path, megabytes=1)
    try:
        label = _Label.model_validate_json(text)
        if label.format != FORMAT:
            raise InputError("board_files.not_a_board")
        if label.version > VERSION:
            raise InputError("board_files.newer", version=label.version)
        stored = _BoardFile.model_validate_json(text)
        return with_name(Board.of(stored.roles, LEAGUE.changed(stored.rules)), stored.name)
    except (ValidationError, InputError, RuleError) as error:
        reason = first_problem(error) if isinstance(error, ValidationError) else error
        raise InputError("board_files.unreadable", path=path, reason=reason) from None


def write_board(path: Path, board: Board) -> None:
    """The open floor is left out, since it is each player's own taste."""
    rules = {name: value for name, value in asdict(board.rules).items() if name != "open_floor"}
    stored = {"name": board.name, "roles": Counter(board.roles), "rules": rules}
    text = json.dumps(
        {"format": FORMAT, "version": VERSION, **stored}, ensure_ascii=False, indent=2
    )
    write_atomically(path, f"{text}\n".encode())


class SavedBoards:
    """The folder of the user's own boards. Names that differ only in letter case are one name."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "boards"

    def all(self) -> tuple[list[Board], list[InputError | OSError]]:
        """By name; and what is wrong with any file that was left out."""
        boards: list[Board] = []
        problems: list[InputError | OSError] = []
        for path in self._paths():
            try:
                boards.append(read_board(path))
            except (InputError, OSError) as error:
                problems.append(error)
        return sorted(boards, key=lambda board: folded(board.name)), problems

    def find(self, name: str) -> Board | None:
        return self._by_name().get(folded(name))

    def save(self, board: Board) -> None:
        """In place of any board of its name."""
        path = self._path_of(board.name)
        if not path.exists() and len(self._paths()) >= MAX_SAVED:
            raise InputError("board_files.too_many", most=MAX_SAVED)
        write_board(path, board)

    def import_file(self, path: Path) -> Board:
        """A different board of the same name is kept, and the newcomer gets a number."""
        board = read_board(path)
        stem, number = board.name, 1
        saved = self._by_name()
        while saved.get(folded(board.name), board) != board:
            number += 1
            board = replace(board, name=f"{stem[: MAX_BOARD_NAME - 4].strip()} {number}")
        self.save(board)
        return board

    def delete(self, name: str) -> None:
        self._path_of(name).unlink(missing_ok=True)

    def _by_name(self) -> dict[str, Board]:
        return {folded(board.name): board for board in reversed(self.all()[0])}

    def _paths(self) -> list[Path]:
        return sorted(self._folder.glob("board-*.json"))

    def _path_of(self, name: str) -> Path:
        # A hash, so that no name can choose where it is written.
        return self._folder / f"board-{sha256(folded(name).encode()).hexdigest()[:16]}.json"
