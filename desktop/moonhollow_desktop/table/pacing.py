from moonhollow.match import pacing
from moonhollow.records.settings import Pace
from moonhollow.rules.events import Event
from moonhollow_desktop.table.shown import ShownSoFar


def seconds_on_stage(event: Event, shown: ShownSoFar, pace: Pace, person: int | None) -> float:
    return pacing.seconds_on_stage(
        event, pace, person, shown.motives.get(getattr(event, "seat", 0), "")
    )
