"""A quick estimate of a board's balance, from club bots playing it in worker processes."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from time import monotonic

from PySide6.QtWidgets import QWidget

from moonhollow.arena.matches import Contest
from moonhollow.players.skills import Level
from moonhollow.players.spec import BOT
from moonhollow.rules.boards import Board
from moonhollow.rules.events import Winner
from moonhollow.stats import rate_interval
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from moonhollow.workers import cores, worker_pool
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context, LatestTask
from moonhollow_desktop.widgets.basics import Button, Remark, column, row
from moonhollow_desktop.widgets.controls import Meter

MATCHES = 200
FEWEST_MATCHES = 30
SECONDS = 20
"""After this long a large board makes do with fewer matches."""
CLOSE = 0.56
LOPSIDED = 0.6
"""A side is said to be favoured once it surely wins more than this share."""


class BalanceEstimate(QWidget):
    def __init__(self, context: Context, board: Callable[[], Board]) -> None:
        super().__init__()
        self._words = words = context.words
        self._board = board
        self.playing = LatestTask(context, self)
        self.run = Button(words("new_match.balance.run"), self._start)
        self.meter = Meter(words("new_match.balance.run"))
        self.told = Remark(theme.INK)
        self.setLayout(column(row(self.run, self.meter, grow=[0, 1]), self.told, spacing=6))
        self.forget()

    def forget(self) -> None:
        """The board has changed, so what was found no longer holds."""
        self.playing.cancel()
        self.meter.fill(0)
        self.told.say()

    def _start(self) -> None:
        self.forget()
        with self.told.showing_errors(self._words):
            self.playing.start(self._play(self._board()))

    async def _play(self, board: Board) -> None:
        club = f"{BOT}@{Level.CLUB}"
        contest, began = Contest(board, club, club), monotonic()
        wins: Counter[Winner] = Counter()
        self.meter.spin()
        # One core is left to the window.
        with worker_pool(max(1, cores() - 1)) as pool:
            try:
                for match in [pool.submit(contest.winner, deal) for deal in range(MATCHES)]:
                    wins[await asyncio.wrap_future(match)] += 1
                    played, spent = wins.total(), (monotonic() - began) / SECONDS
                    share = max(played / MATCHES, min(played / FEWEST_MATCHES, spent))
                    self.meter.fill(min(1.0, share))
                    self.told.say(told(wins, self._words, is_final=share >= 1))
                    if share >= 1:
                        return
            except BrokenExecutor:
                raise InputError("studio.worker_lost") from None


def told(wins: Counter[Winner], words: Words, *, is_final: bool) -> str:
    played = wins.total()
    rates = {winner: rate_interval(count, played) for winner, count in wins.most_common()}
    shares = words("game.list.comma").join(
        words(f"new_match.balance.share.{winner}", share=rate.value)
        for winner, rate in rates.items()
    )
    leader, rate = next(iter(rates.items()))
    margin = round(100 * max(rate.high - rate.value, rate.value - rate.low))
    figures = words("new_match.balance.figures", count=played, shares=shares, margin=margin)
    verdict = leader if rate.low > LOPSIDED else "close" if rate.value <= CLOSE else "leaning"
    return f"{figures}\n{words(f'new_match.balance.verdict.{verdict}')}" if is_final else figures
