from concurrent.futures import ThreadPoolExecutor

import pytest

from moonhollow.records.library import Library
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow_desktop.studio import play_outs, sheets
from moonhollow_desktop.studio.screen import StudioScreen
from tests.analysis.matches import HUNTER, OTHER_WOLF, SEER, VILLAGER, WOLF, Story, with_person
from tests.window.studio.helpers import LIE, MOTIVE, NIGHT_TALK, next_page


@pytest.fixture(autouse=True)
def shallow(monkeypatch):
    monkeypatch.setattr(sheets, "WHAT_IF_ROUNDS", 4)


@pytest.fixture
def open_studio(open_window, home, monkeypatch):
    """Opens a record, with a thread for its play-outs unless worker processes are asked for."""

    async def open_studio(record, *, processes=False, **settings):
        if not processes:
            monkeypatch.setattr(play_outs, "worker_pool", lambda workers: ThreadPoolExecutor(1))
        window, library = open_window(**settings), Library(home)
        window.path = library.add(record) if record.result else library.start_fork(record)
        window.routes.open_studio(window.path, back=window.routes.show_replays)
        return await next_page(window, StudioScreen)

    return open_studio


@pytest.fixture(scope="module")
def watched():
    """A wolf claims to be the seer, and the hunter believes it."""
    story = Story()
    story.answer(AskKind.WOLF_TALK, {WOLF: Speech(NIGHT_TALK)})
    story.night(attack=VILLAGER, check=WOLF)
    story.answer(AskKind.SPEAK, {WOLF: Answer(LIE, MOTIVE)})
    story.exile(OTHER_WOLF)
    story.say(HUNTER, Stance(StanceKind.TRUST, WOLF))
    story.exile(WOLF)
    return story.record


@pytest.fixture(scope="module")
def match(watched):
    return with_person(watched, SEER)
