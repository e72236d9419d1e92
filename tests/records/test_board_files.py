import json

import pytest

from moonhollow.records.board_files import SavedBoards, read_board, with_name, write_board
from moonhollow.rules.boards import BOARDS, Board
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, explain

PLAIN = {"name": "Friday", "roles": {"werewolf": 2, "knight": 1, "villager": 4}}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "board.json"


@pytest.mark.parametrize("name", BOARDS)
def test_a_board_comes_back_as_it_was_written(name, path):
    board = with_name(BOARDS[name], " 周五\n../局 ")
    write_board(path, board)
    assert read_board(path) == board
    assert board.name == "周五 ../局"


def test_a_file_as_people_write_it_is_the_same_board(path):
    typed = {"Name": "Friday", "ROLES": {"Wolves": "2", "骑士": 1, " Villager": 4}, "note": "hi"}
    text = json.dumps(typed | {"rules": {"Sheriff": "yes"}}, indent=1, ensure_ascii=False)
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_board(path) == Board.of(PLAIN["roles"], name="Friday")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"roles": {"vampire": 1}}, "no role called 'vampire'"),
        ({"roles": {"villager": 6}}, "at least one werewolf"),
        ({"roles": {"werewolf": 2, "villager": 15}}, "3 to 16 seats"),
        ({"roles": {"werewolf": 2, "cupid": 2, "villager": 3}}, "only one Cupid"),
        ({"roles": {"werewolf": 2, "villager": -4}}, "below zero"),
        ({"rules": {"sherif": True}}, "no switch called 'sherif'"),
        ({"rule": {}}, "rules"),
        ({"name": "Classic9"}, "comes with the game"),
        ({"name": " "}, "needs a name"),
        ({"version": 2}, "newer"),
        ({"format": "moonhollow-character"}, "another kind of file"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_saves_nothing(change, cause, path, tmp_path):
    path.write_text(json.dumps(PLAIN | change))
    with pytest.raises(InputError) as refused:
        SavedBoards(tmp_path).import_file(path)
    assert cause in (told := explain(refused.value, Words()))
    assert path.name in told
    assert SavedBoards(tmp_path).all() == ([], [])


def test_an_import_never_replaces_a_board_of_its_name(path, tmp_path):
    saved, mine = SavedBoards(tmp_path), with_name(BOARDS["jester8"], "friday")
    saved.save(mine)
    path.write_text(json.dumps(PLAIN))
    assert saved.import_file(path) == saved.import_file(path)
    assert [board.name for board in saved.all()[0]] == ["friday", "Friday 2"]
    assert saved.find("FRIDAY") == mine


def test_a_damaged_board_is_told_of_and_the_others_open(tmp_path):
    saved = SavedBoards(tmp_path)
    saved.save(with_name(BOARDS["jester8"], "One"))
    (tmp_path / "boards" / "board-0.json").write_text("{")
    boards, problems = saved.all()
    assert (len(boards), len(problems)) == (1, 1)
