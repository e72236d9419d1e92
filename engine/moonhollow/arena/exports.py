"""An arena report as plain text, Markdown, CSV and JSON. A player's name stays text in each."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeAlias

from rich.cells import cell_len, set_cell_size

from moonhollow.arena.report import ALL_SEATS, REPORTED, ArenaReport
from moonhollow.arena.tables import ReportTable, ReportTables
from moonhollow.arena.tally import Measure, SeatGroup
from moonhollow.files import read_text, write_atomically
from moonhollow.records.transcript import escape_markdown
from moonhollow.rules.events import Winner
from moonhollow.rules.seats import Side
from moonhollow.stats import Interval
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from moonhollow.text.typed import one_line

FORMAT = "moonhollow-arena"
VERSION = 1
COLUMNS = ("measure", "player", "opponent", "side", "role", "value", "low", "high", "matches")

_Numbers: TypeAlias = dict[str, Any] | None
"""A figure as it is exported."""
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def as_text(report: ArenaReport, words: Words) -> str:
    tables = ReportTables(report, words, one_line)
    return "\n\n".join([tables.title(), *map(_aligned, tables.all()), words("arena.intervals")])


def as_markdown(report: ArenaReport, words: Words) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(escape_markdown, cells))} |"

    tables = ReportTables(report, words, one_line)
    blocks = [f"# {escape_markdown(tables.title())}", words("arena.intervals")]
    for table in tables.all():
        rule = "|:--|" + "--:|" * (len(table.headings) - 1)
        body = "\n".join([line(table.headings), rule, *map(line, table.rows)])
        blocks += [f"## {table.title}", body]
    return "\n\n".join(blocks) + "\n"


def as_csv(report: ArenaReport) -> str:
    """A figure a row. The mark at its start tells Excel that it is UTF-8."""
    text = io.StringIO()
    text.write("\ufeff")
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for about, numbers in _rows(report):
        if numbers:
            writer.writerow({column: _inert(x) for column, x in about.items() if x} | numbers)
    return text.getvalue()


def is_figures_csv(path: Path) -> bool:
    """Whether a file is as `as_csv` writes it, with no row or column of someone's own."""
    heading, *rows = csv.reader(read_text(path, megabytes=4).splitlines())
    return heading == list(COLUMNS) and all(
        len(row) == len(COLUMNS) and row[-1].isdecimal() for row in rows if row
    )


def as_json(report: ArenaReport) -> dict[str, Any]:
    run, tally, contest = report.run, report.tally, report.run.contest

    def figures(group: SeatGroup) -> dict[str, Any]:
        return {measure: _measured(report, group, measure) for measure in REPORTED}

    def by_side(player: str | None) -> dict[Side, Any]:
        groups = {side: SeatGroup(side, None, player) for side in Side}
        return {side: figures(group) for side, group in groups.items() if group in report.groups}

    document = {
        "format": FORMAT,
        "version": VERSION,
        "board": asdict(contest.board),
        "seed": contest.seed,
        "games": tally.games,
        "village_wins": report.wins(Winner.VILLAGE),
        "wolf_wins": report.wins(Winner.WOLVES),
        "lovers_wins": report.wins(Winner.LOVERS),
        "jester_wins": report.wins(Winner.JESTER),
        "draws": report.wins(Winner.DRAW),
        "fallbacks": report.total(Measure.FALLBACKS),
        "seconds": round(report.progress.seconds, 6),
        **report.spent.as_json(),
        "days": _numbers(report.days, tally.games),
        "lengths": dict(sorted(tally.lengths.items())),
        "table": figures(ALL_SEATS),
        "sides": by_side(None),
        "roles": {group.role: figures(group) for group in report.groups if group.role},
        "players": {p: {**figures(SeatGroup(player=p)), "sides": by_side(p)} for p in run.players},
    }
    if not run.entrants:
        seats = dict(sorted(contest.seats.items()))
        return document | {"village": contest.village, "wolves": contest.wolves, "seats": seats}
    ranked = report.ratings
    return document | {
        "deals": tally.deals,
        "ratings": {player: _rating(report, player) for player in ranked},
        "head_to_head": {a: {b: _score(report, a, b) for b in ranked if b != a} for a in ranked},
    }


def export(report: ArenaReport, path: Path, words: Words) -> None:
    """The suffix picks the kind."""
    match path.suffix.lower():
        case ".json":
            text = json.dumps(as_json(report), ensure_ascii=False, indent=1) + "\n"
        case ".csv":
            text = as_csv(report)
        case ".md":
            text = as_markdown(report, words)
        case _:
            raise InputError("arena.errors.export_kind", path=path)
    write_atomically(path, text.encode())


def _rows(report: ArenaReport) -> Iterator[tuple[dict[str, str | None], _Numbers]]:
    games = report.tally.games
    for player in report.ratings:
        yield {"measure": "rating", "player": player}, _rating(report, player)
    for a, b in report.head_to_head:
        yield {"measure": "head_to_head", "player": a, "opponent": b}, _score(report, a, b)
    yield {"measure": "draw_rate"}, _numbers(report.share_of(Winner.DRAW), games)
    for winner in (Winner.LOVERS, Winner.JESTER):
        if report.wins(winner):
            yield {"measure": f"{winner}_rate"}, _numbers(report.share_of(winner), games)
    yield {"measure": "days"}, _numbers(report.days, games)
    for group in report.groups:
        for measure in REPORTED:
            yield {"measure": measure, **group._asdict()}, _measured(report, group, measure)


def _measured(report: ArenaReport, group: SeatGroup, measure: Measure) -> _Numbers:
    return _numbers(report.figure(group, measure), report.matches(group, measure))


def _rating(report: ArenaReport, player: str) -> _Numbers:
    matches = report.matches(SeatGroup(player=player), Measure.WIN_RATE)
    return _numbers(report.ratings[player], matches)


def _score(report: ArenaReport, player: str, opponent: str) -> _Numbers:
    return _numbers(report.head_to_head[player, opponent], 2 * report.tally.deals)


def _numbers(figure: Interval | None, matches: int) -> _Numbers:
    if figure is None:
        return None
    low, high = (round(end, 6) if figure.is_bounded else None for end in figure[1:])
    return {"value": round(figure.value, 6), "low": low, "high": high, "matches": matches}


def _inert(label: str) -> str:
    """So that a spreadsheet takes no part of it for a formula, even one that splits at `;`."""
    parts = one_line(label).split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(_FORMULA_SIGNS) else p for p in parts)


def _aligned(table: ReportTable) -> str:
    rows = [[table.title, *table.headings[1:]], *table.rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
