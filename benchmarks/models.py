"""How long a reader waits on models, and what a match costs: `python -m benchmarks.models`.

A person sits with eight models at the classic table, with an open floor, once for each of its nine
cards. Their feed paces the show, as in the window. The person decides at once and watches on after
dying, so that their own thinking does not pad the match. The matches run side by side, in real
time: about 10 minutes.
"""

import asyncio
import json
from dataclasses import dataclass
from itertools import cycle, islice, takewhile
from typing import Annotated
from unittest.mock import patch

import typer

from moonhollow.background import THINKING
from moonhollow.match import feed, pacing
from moonhollow.match.model_matches import rebuild_request
from moonhollow.match.models import Models
from moonhollow.match.plan import MatchPlan, usual_board
from moonhollow.match.seating import seating_for, turn_for
from moonhollow.match.session import MatchSession
from moonhollow.players.bot import Bot
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Pace, Settings
from moonhollow.rules import events as ev
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.text.catalogue import Words
from tests.llm.table import as_request, sensibly
from tests.providers.loopback import Loopback

CALL_SECONDS = 2
SPEECH_WORDS = 45
REMARK_WORDS = 20
WORDS_A_MINUTE = 240
FILLER = "We have heard a great deal already, and there is little time left to weigh it."


@dataclass
class Figures:
    seconds: float = 0
    waited: float = 0
    calls: int = 0
    characters: int = 0
    repeated: int = 0
    tokens: int = 0
    fallbacks: int = 0


def at_length(seen):
    reply = json.loads(sensibly(seen))
    if words := reply.get("say", "").split():
        is_remark = Words()("prompt.ask.remark") in as_request(seen).messages[-1].content
        missing = max(0, (REMARK_WORDS if is_remark else SPEECH_WORDS) - len(words))
        reply["say"] = " ".join([*words, *islice(cycle(FILLER.split()), missing)])
    return json.dumps(reply)


def reading_time(event, pace, person, motives):
    if isinstance(event, ev.Spoke | ev.WolfSpoke) and event.seat != person:
        return 60 * len(event.speech.text.split()) / WORDS_A_MINUTE
    return pacing.seconds_on_stage(event, pace, person, motives)


async def sit(seed, role, server, speed):
    everyone = dict.fromkeys(DEFAULT_BOARD.seats, "llm@loopback")
    board = usual_board(open_floor=True)
    header = MatchPlan(board=board, seed=seed, role=role, players=everyone).header()
    recorder, figures = Recorder(header), Figures()
    models = Models(recorder, None, lambda: Settings(profiles=(server.profile(),)), THINKING)
    session = MatchSession(recorder, models=models)
    clock, person = session.clock, Bot(seating_for(header, header.user_seat))

    def take(item):
        match item:
            case feed.Waiting():
                figures.waited += -clock.now if item.is_waiting else clock.now
            case feed.OutOfTheMatch():
                own.advance()
            case feed.Asked(ask=ask):
                own.answer(ask, person.decide(turn_for(recorder.game, ask)))

    own = session.open_feed(header.user_seat, take, Pace.NORMAL)
    own.set_speed(speed)
    await session.run()
    figures.seconds = clock.now
    return recorder.record, figures


def weigh_prompts(record, figures):
    """A seat's first request counts as all new, though the seats share most of the briefing."""
    previous = {}
    figures.calls, figures.fallbacks = len(record.calls), record.fallbacks
    for number in range(1, figures.calls + 1):
        call, request = rebuild_request(record, number)
        text = "".join(message.content for message in request.messages)
        figures.characters += len(text)
        alike = map(str.__eq__, text, previous.get(call.draft.ask.seat, ""))
        figures.repeated += sum(takewhile(bool, alike))
        figures.tokens += request.estimated_tokens
        previous[call.draft.ask.seat] = text


def benchmark(
    seed: Annotated[int, typer.Option(help="The first match's seed.")] = 100,
    speed: Annotated[float, typer.Option(min=1, help="Divide every time by this.")] = 1,
):
    async def sit_all(server):
        cards = enumerate(DEFAULT_BOARD.roles, seed)
        return await asyncio.gather(*(sit(*card, server, speed) for card in cards))

    with (
        Loopback(then=at_length, delay=CALL_SECONDS / speed) as server,
        patch.object(feed, "seconds_on_stage", reading_time),
    ):
        matches = asyncio.run(sit_all(server))
    print("person     minutes  waiting  repeated  calls  prompt tokens  fallbacks")
    for role, (record, figures) in zip(DEFAULT_BOARD.roles, matches, strict=True):
        weigh_prompts(record, figures)
        print(row(role, figures, speed))
    columns = zip(*(vars(figures).values() for _, figures in matches), strict=True)
    print(row("mean", Figures(*(sum(column) / len(matches) for column in columns)), speed))


def row(title, f, speed):
    return (
        f"{title:<10} {f.seconds * speed / 60:>7.1f} {f.waited / f.seconds:>8.1%} "
        f"{f.repeated / f.characters:>9.1%} {f.calls:>6.0f} {f.tokens:>14,.0f} {f.fallbacks:>10.0f}"
    )


if __name__ == "__main__":
    typer.run(benchmark)
