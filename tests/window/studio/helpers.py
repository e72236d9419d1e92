"""What the test match says, and ways to get about in it."""

from moonhollow.rules.boards import Role
from moonhollow.rules.speech import Speech, Stance, StanceKind
from tests.window.hands import until

LIE = Speech("<b>I am the seer.</b>", (Stance(StanceKind.CLAIM, role=Role.SEER),))
MOTIVE, NIGHT_TALK = "<i>They will never check me.</i>", "The villager tonight."


async def next_page(window, kind):
    before = window.page
    return await until(
        lambda: window.page is not before and type(window.page) is kind and window.page
    )


def place_where(studio, is_it):
    timeline = studio.analysis.timeline
    return next(place for place in range(len(timeline)) if is_it(timeline.event(place)))


def go_to_the_lie(studio):
    studio.playhead.seek(place_where(studio, lambda event: getattr(event, "speech", None) == LIE))


def turn_to(studio, name):
    studio.tabs.setCurrentWidget(page := studio.pages[name])
    return page
