import csv
import json
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from moonhollow.arena.exports import as_text, export
from moonhollow.arena.matches import Contest
from moonhollow.arena.report import ArenaReport
from moonhollow.arena.runs import Run
from moonhollow.rules.boards import party_board
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from tests.arena.playing import report_of

NAMES = [
    "=1+1",
    "+1",
    "-1",
    "@SUM(A1)",
    "\t=1",
    "＝1",
    'a;=1,"b"',
    "a\r\n=1",
    "<b>a</b> | [b](c) *d* `e` &amp;",
    "{seed} 狼",
]


@pytest.fixture(scope="module")
def played():
    return report_of(Run.leaderboard(Contest(party_board(6)), 2, ["bot", "random"])).progress


@pytest.fixture
def exported(played, tmp_path):
    def exported(name, suffix):
        run = replace(played.run, entrants=(name, "random"))
        sums = [
            (g._replace(player=name) if g.player == "bot" else g, x) for g, x in played.tally.sums
        ]
        path = tmp_path / f"results{suffix}"
        export(
            ArenaReport(replace(played, run=run, tally=replace(played.tally, sums=sums))),
            path,
            Words(),
        )
        return path.read_text("utf-8-sig")

    return exported


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("name", NAMES)
def test_no_cell_of_a_spreadsheet_is_a_formula(name, delimiter, exported):
    lines = exported(name, ".csv").splitlines()
    cells = [cell for row in csv.reader(lines, delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]
    assert len(lines) == len(exported("bot", ".csv").splitlines())


@pytest.mark.parametrize("suffix", [".csv", ".md", ".json"])
def test_a_name_cannot_drive_the_terminal_that_shows_an_export(suffix, exported):
    assert "\x1b" not in exported("\x1b[31mred", suffix)


def test_a_leading_equals_sign_is_kept_behind_a_quote(exported):
    assert "rating,'=1+1," in exported("=1+1", ".CSV")


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_markdown_and_json(name, exported):
    tokens = MarkdownIt().enable("table").parse(exported(name, ".md"))
    pieces = [piece for token in tokens for piece in token.children or ()]
    assert {piece.type for piece in pieces} == {"text"}
    assert " ".join(name.split()) in [piece.content for piece in pieces]
    assert name in json.loads(exported(name, ".json"))["ratings"]


def test_columns_line_up_in_the_terminal(played):
    table = as_text(ArenaReport(played), Words()).split("\n\n")[1].splitlines()
    assert {len(line) - len(line.split("  ", 1)[1].lstrip()) for line in table} == {11}


def test_an_unknown_kind_of_file_is_refused(exported, tmp_path):
    with pytest.raises(InputError, match=r"\.json, \.csv or \.md"):
        exported("bot", ".xlsx")
    assert not (tmp_path / "results.xlsx").exists()
