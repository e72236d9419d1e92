"""How a real model does as the bots' voice: `python -m benchmarks.voices --player voice@PROFILE`.

A reader sits with eight voiced bots at the classic table, with an open floor, at normal pace and in
real time. A bot makes the reader's moves at once, and they watch on after dying. With the mock as
the voice, the same matches are also played by model seats, to compare the tokens.
"""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Annotated
from unittest.mock import patch

import typer

from moonhollow.background import THINKING
from moonhollow.match import feed, voices
from moonhollow.match.model_matches import rebuild_request
from moonhollow.match.models import Models
from moonhollow.match.plan import MatchPlan, usual_board
from moonhollow.match.runner import play_match
from moonhollow.match.seating import seating_for, turn_for
from moonhollow.match.session import MatchSession
from moonhollow.match.spending import total_spent
from moonhollow.players.bot import Bot
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Pace
from moonhollow.text.catalogue import Language

BOARD = usual_board(open_floor=True)


async def sit(plan):
    """The match, its seconds, and how long each of the reader's waits took."""
    header = plan.header()
    recorder, waits = Recorder(header), []
    session = MatchSession(recorder, models=Models(recorder, queue=THINKING))
    clock, person = session.clock, Bot(seating_for(header, header.user_seat))

    def take(item):
        match item:
            case feed.Waiting(is_waiting=True):
                waits.append(clock.now)
            case feed.Waiting():
                waits[-1] = clock.now - waits[-1]
            case feed.OutOfTheMatch():
                own.advance()
            case feed.Asked(ask=ask):
                own.answer(ask, person.decide(turn_for(recorder.game, ask)))

    own = session.open_feed(header.user_seat, take, Pace.NORMAL)
    await session.run()
    return recorder.record, clock.now, waits


def is_a_copy(call):
    with suppress(ValueError, KeyError):
        return json.loads(call.reply.text)["say"].strip() == call.draft.script.text
    return False


def report(record, seconds, waits):
    calls, usage = record.calls, total_spent(record.entries).usage
    flaws = Counter(str(call.flaw or "accepted") for call in calls)
    print(f"{len(calls)} calls: {dict(flaws.most_common())}")
    print(f"{sum(is_a_copy(call) for call in calls if not call.flaw)} accepted were the bot's own")
    print("{} of {} speeches used".format(*voices.speeches_worded(record)))
    print(f"waited {sum(waits):.1f} s of {seconds:.0f} s; the longest wait {max(waits):.1f} s")
    print(
        f"{usage.prompt:,} prompt tokens ({usage.cached:,} cached), {usage.completion:,} in reply"
    )


def compare_tokens(plan, matches):
    """Estimated alike for both, at three bytes a token."""
    for player in ("voice@mock", "mock"):
        calls = tokens = 0
        for seed in range(plan.seed, plan.seed + matches):
            players = dict.fromkeys(BOARD.seats, player)
            record = play_match(replace(plan, seed=seed, players=players, watch="god").header())
            numbers = range(1, len(record.calls) + 1)
            tokens += sum(rebuild_request(record, n)[1].estimated_tokens for n in numbers)
            calls += len(numbers)
        print(
            f"{player}: {calls / matches:.0f} calls, {tokens / matches:,.0f} prompt tokens a match"
        )


def benchmark(
    player: Annotated[str, typer.Option(help="voice, voice@PROFILE or voice@mock.")] = "voice@mock",
    seed: int = 100,
    lang: Language = Language.EN,
    matches: Annotated[int, typer.Option(help="For the mock's comparison of tokens.")] = 5,
    keep_calling: Annotated[bool, typer.Option(help="Even if the wording keeps failing.")] = False,
):
    players = dict.fromkeys(BOARD.seats, player)
    plan = MatchPlan(board=BOARD, language=lang, seed=seed, players=players)
    if player == "voice@mock":
        compare_tokens(plan, matches)
        return
    with patch.object(voices, "MISSES_IN_A_ROW", 10**6 if keep_calling else voices.MISSES_IN_A_ROW):
        report(*asyncio.run(sit(plan)))


if __name__ == "__main__":
    typer.run(benchmark)
