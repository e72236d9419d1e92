"""A match that costs money is written as it goes, so that no call is ever paid for twice."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from moonhollow.arena.matches import Contest
from moonhollow.arena.plugins import Slip
from moonhollow.background import Cancelled
from moonhollow.match.models import Models
from moonhollow.match.runner import play_on_async
from moonhollow.players.spec import parse_player
from moonhollow.providers.check import list_models
from moonhollow.records.entries import MatchRecord
from moonhollow.records.library import Journal
from moonhollow.records.model_settings import profile_for
from moonhollow.records.settings import Settings, load_settings
from moonhollow.text.errors import InputError

_GLANCE_SECONDS = 0.1


def play_paid(
    contest: Contest,
    deal: int,
    path: Path,
    identities: Mapping[str, str],
    slips: dict[str, Slip],
    cancelled: Callable[[], bool],
) -> MatchRecord:
    """Takes the match up where its file ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(Journal(path, None if path.exists() else contest.header(deal))) as journal:
        recorder = journal.recorder
        if not recorder.game.result:
            seated = contest.seat(recorder.header, True, slips)
            settings = _unchanged_settings(contest, identities)
            models = Models(recorder, settings=lambda: settings)
            asyncio.run(_play_until(cancelled, play_on_async(recorder, seated, models)))
        return recorder.record


def model_identity(player: str, settings: Settings) -> str:
    """A profile that names no model plays whichever its service has loaded, so that is asked."""
    profile = profile_for(player, settings)
    if profile.model or profile.service.default_model or not profile.service.over_http:
        return profile.identity
    return " ".join([profile.identity, *asyncio.run(list_models(profile))])


def _unchanged_settings(contest: Contest, identities: Mapping[str, str]) -> Settings:
    """Settings are read for each match, and a profile may have been edited since the run began."""
    settings = load_settings()
    for player in (each for each in contest.players if parse_player(each).is_model):
        if model_identity(player, settings) != identities[player]:
            raise InputError("arena.errors.player_changed", player=player)
    return settings


async def _play_until(cancelled: Callable[[], bool], match: Coroutine[Any, Any, None]) -> None:
    playing = asyncio.create_task(match)
    while not playing.done():
        if cancelled():
            raise Cancelled
        await asyncio.wait([playing], timeout=_GLANCE_SECONDS)
    playing.result()
