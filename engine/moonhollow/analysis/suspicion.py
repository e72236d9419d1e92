"""How likely each seat looked to be a wolf, place by place."""

from collections.abc import Mapping
from typing import TypeAlias

from moonhollow.analysis.decisions import tells_for
from moonhollow.analysis.timeline import Reel
from moonhollow.belief.posterior import Tracker
from moonhollow.rules.boards import Role
from moonhollow.rules.events import MatchEnded
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Viewpoint

Suspicion: TypeAlias = Mapping[int, Mapping[Seat, float]]
"""By place. It ends where the viewpoint's own view ends, short of the cards being shown."""


def is_own_belief(reel: Reel, viewpoint: Viewpoint) -> bool:
    """Those who know the pack are shown what an onlooker would think."""
    roles = reel.record.header.setup.roles
    return isinstance(viewpoint, int) and roles[viewpoint - 1] is not Role.WEREWOLF


def suspicion_from(reel: Reel, viewpoint: Viewpoint) -> Suspicion:
    tracker = Tracker(tells_for(reel.record.header))
    believe = tracker.advised if is_own_belief(reel, viewpoint) else tracker.public
    found = {}
    for place in reel.places(viewpoint):
        if not isinstance(reel.event(place), MatchEnded):
            tracker.follow(reel.seen(viewpoint, place))
            found[place] = believe().wolf
    return found
