"""An arena report in words and tables, for the terminal, Markdown and the window alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from moonhollow.arena.report import ALL_SEATS, ArenaReport
from moonhollow.arena.tally import RATES, Measure, SeatGroup
from moonhollow.rules.events import Winner
from moonhollow.rules.seats import Side
from moonhollow.stats import Interval
from moonhollow.text.catalogue import Words

NOTHING = "—"
_DIGITS = {Measure.FALLBACKS: 2, Measure.CALLS: 1, Measure.TOKENS: 0, Measure.COST: 4}


@dataclass(frozen=True, slots=True)
class ReportTable:
    """One table of figures, as text."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    """The first cell of each names it."""


def percent_with_range(figure: Interval | None) -> str:
    return _told(figure, lambda value: f"{100 * value:.1f}", "%")


def points(figure: Interval | None) -> str:
    return _told(figure, "{:.0f}".format)


def amount(figure: Interval | None, digits: int) -> str:
    return _told(figure, lambda value: f"{value:,.{digits}f}")


def _told(figure: Interval | None, number: Callable[[float], str], unit: str = "") -> str:
    if figure is None:
        return NOTHING
    if not figure.is_bounded:
        return f"{number(figure.value)}{unit}"
    return f"{number(figure.value)}{unit} ({number(figure.low)}–{number(figure.high)})"


@dataclass(frozen=True, slots=True)
class ReportTables:
    """Makes the title and every table of a report."""

    report: ArenaReport
    words: Words
    name: Callable[[str], str] = str
    """A player's, as it is to be shown."""
    board: str = ""
    """In place of the board's own name."""

    def title(self) -> str:
        run, tally, words = self.report.run, self.report.tally, self.words
        contest = run.contest
        board = self.board or contest.board.name
        facts = {"games": tally.games, "board": board, "seed": contest.seed}
        if run.entrants:
            return words("arena.title.leaderboard", deals=tally.deals, **facts)
        parts = [self._seats_of(player) for player in dict.fromkeys(contest.seats.values())]
        if len(contest.seats) < len(contest.board.seats):
            village, wolves = self.name(contest.village), self.name(contest.wolves)
            parts.insert(0, words("arena.title.sides", village=village, wolves=wolves))
        return words("arena.title.contest", players=words("arena.title.and").join(parts), **facts)

    def all(self) -> list[ReportTable]:
        groups = self.report.groups
        players = [group for group in groups if group.player]
        # A player that kept to one side has its line under that side's name.
        by_player = [
            group
            for group in players
            if group.side or all(group._replace(side=side) in groups for side in Side)
        ]
        spenders = [*(group for group in players if not group.side), ALL_SEATS]
        costs = [m for m in _DIGITS if m is Measure.FALLBACKS or self.report.total(Measure.CALLS)]
        return [
            *([self._ratings(), self._head_to_head()] if self.report.ratings else []),
            self._outcomes(),
            self._measures("side", [g for g in groups if g.side and not g.player], RATES),
            self._measures("role", [group for group in groups if group.role], RATES),
            self._measures("player", by_player, RATES),
            self._measures("usage", spenders, costs),
        ]

    def _seats_of(self, player: str) -> str:
        seats = [seat for seat, each in self.report.run.contest.seats.items() if each == player]
        key = "arena.title.seats" if len(seats) > 1 else "arena.title.seat"
        return self.words(key, player=self.name(player), seats=self.words.listing(seats))

    def _ratings(self) -> ReportTable:
        headings = [self.words(f"arena.column.{key}") for key in ("player", "rating", *Side)]
        rows = []
        for place, (player, rating) in enumerate(self.report.ratings.items(), 1):
            rates = [self._cell(SeatGroup(side, None, player), Measure.WIN_RATE) for side in Side]
            rows.append([f"{place}. {self.name(player)}", points(rating), *rates])
        return ReportTable(self.words("arena.table.ratings"), headings, rows)

    def _head_to_head(self) -> ReportTable:
        ranked, scores = self.report.ratings, self.report.head_to_head
        rows = [
            [self.name(a), *(percent_with_range(scores.get((a, b))) for b in ranked)]
            for a in ranked
        ]
        return ReportTable(
            self.words("arena.table.head_to_head"), ["", *map(self.name, ranked)], rows
        )

    def _outcomes(self) -> ReportTable:
        report, words = self.report, self.words
        rows = [
            [
                words(f"game.winner.{w}"),
                percent_with_range(report.share_of(w)),
                f"{report.wins(w):,}",
            ]
            for w in Winner
            if w in (Winner.VILLAGE, Winner.WOLVES, Winner.DRAW) or report.wins(w)
        ]
        rows.append([words("arena.days"), amount(report.days, 2), f"{report.tally.games:,}"])
        return ReportTable(
            words("arena.table.outcomes"), ["", "", words("arena.column.matches")], rows
        )

    def _measures(
        self, key: str, groups: Sequence[SeatGroup], measures: Sequence[Measure]
    ) -> ReportTable:
        headings = ["", *(self.words(f"arena.measure.{measure}") for measure in measures)]
        rows = [[self._label(g), *(self._cell(g, m) for m in measures)] for g in groups]
        return ReportTable(self.words(f"arena.table.{key}"), headings, rows)

    def _cell(self, group: SeatGroup, measure: Measure) -> str:
        figure = self.report.figure(group, measure)
        return percent_with_range(figure) if measure in RATES else amount(figure, _DIGITS[measure])

    def _label(self, group: SeatGroup) -> str:
        if group.role:
            return self.words(f"roles.{group.role}.name")
        if not group.player:
            return self.words(f"arena.side.{group.side or 'all'}")
        name = self.name(group.player)
        return self.words(f"arena.as_side.{group.side}", player=name) if group.side else name
