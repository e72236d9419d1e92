"""Two matches that differ only in what a seat cannot know look the same from that seat."""

import asyncio
from dataclasses import replace

import pytest

from moonhollow.match.pacing import seconds_on_stage, takes_the_stage
from moonhollow.records.entries import Watching
from moonhollow.records.settings import Pace
from moonhollow.rules.asks import AskKind
from moonhollow.rules.events import Spoke
from moonhollow.rules.views import Lens
from tests.rules.twins import Change, twins
from tests.window.hands import sit_down_at, until, visible_text, with_open_floor


def pairs(change, count, board=None):
    return [(pair.seat, pair.first, pair.second) for pair in twins(change, count, board=board)]


def first_remark(record):
    """How much of the log comes before it, or None."""
    kinds = [isinstance(event, Spoke) and event.kind for event in record.events]
    return kinds.index(AskKind.REMARK) if AskKind.REMARK in kinds else None


def last_moment(record, seat):
    """How much of the log comes before the last event that takes this seat's stage."""
    lens = Lens(seat)
    moments = [
        moment
        for moment, event in enumerate(record.events)
        if lens.admits(event) and takes_the_stage(event, seat)
    ]
    return moments[-1]


async def appearance(window, record, seat, viewpoint, folder, moment=None):
    watched = replace(record, entries=(*record.entries, Watching(viewpoint)))
    table = await sit_down_at(window, watched, folder, moment or last_moment(record, seat))
    table.top.pause.setChecked(True)
    await until(lambda: table.table.stage.page or table.table.bubbles.latest)
    await until(lambda: not table.side.copilot.thinking.is_running)
    await until(lambda: not table.table.is_animating)
    looks = []
    for tab in range(table.side.tabs.count()):
        table.side.tabs.setCurrentIndex(tab)
        await asyncio.sleep(0.02)
        # Widgets are listed in the order in which they were made, which depends on timing.
        looks.append((sorted(visible_text(window).splitlines()), window.grab().toImage()))
    for other in table.shown.board.seats:
        table.side.show_board(other)
        looks.append(visible_text(table.side))
    return looks


@pytest.mark.parametrize("change", Change)
@pytest.mark.usefixtures("sharp_scenery")
def test_the_window_shows_the_same_words_and_pixels(change, run, open_window, tmp_path):
    async def compare():
        window = open_window(
            always_advise=True, tips_seen={"viewpoint", "stances", "chance", "generation"}
        )
        for seat, first, second in pairs(change, 1):
            one = await appearance(window, first, seat, seat, tmp_path)
            assert one == await appearance(window, second, seat, seat, tmp_path)

    run(compare())


@pytest.mark.usefixtures("sharp_scenery")
def test_an_open_floor_shows_the_same_words_and_pixels(run, open_window, tmp_path):
    async def compare():
        window = open_window(
            always_advise=True, tips_seen={"viewpoint", "stances", "chance", "generation"}
        )
        seat, *both = next(
            p for p in pairs(Change.ROLES, 8, with_open_floor()) if first_remark(p[1])
        )
        one, other = [
            await appearance(window, r, seat, seat, tmp_path, first_remark(r)) for r in both
        ]
        assert window.page.table.bubbles.latest
        assert one == other

    run(compare())


@pytest.mark.usefixtures("sharp_scenery")
def test_the_comparison_tells_twins_apart_when_everything_is_shown(run, open_window, tmp_path):
    async def compare():
        window = open_window(
            always_advise=True, tips_seen={"viewpoint", "stances", "chance", "generation"}
        )
        ((seat, first, second),) = pairs(Change.ROLES, 1)
        one = await appearance(window, first, seat, "god", tmp_path)
        assert one != await appearance(window, second, seat, "god", tmp_path)

    run(compare())


@pytest.mark.parametrize("change", Change)
def test_the_show_takes_as_long(change):
    def timeline(record, seat):
        return [
            (event, seconds_on_stage(event, Pace.NORMAL, seat, {}))
            for event in Lens(seat).let_through(record.events[: last_moment(record, seat) + 1])
            if takes_the_stage(event, seat)
        ]

    for seat, first, second in (*pairs(change, 7), *pairs(change, 3, with_open_floor())):
        assert timeline(first, seat) == timeline(second, seat)
