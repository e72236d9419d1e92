import asyncio
from random import Random

import pytest

from moonhollow.match import feed as fed
from moonhollow.match.assistant import ModelAssistant
from moonhollow.match.clock import TimeLimits
from moonhollow.match.models import Models
from moonhollow.match.pauses import BotsTakeOver, CapReached, ChangeModel, Retry
from moonhollow.match.plan import MatchPlan
from moonhollow.match.session import SPEECHES_AHEAD
from moonhollow.match.spending import spent_by_seat, spent_in_the_open, total_spent
from moonhollow.providers.chat import Fault, Reply, ServiceError, Usage
from moonhollow.records.entries import Answered, MatchRecord, Seated, Source
from moonhollow.records.library import Journal
from moonhollow.records.match_file import read_match
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Pace, Settings
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.night import NIGHT_KINDS
from moonhollow.talk.notation import stance_code
from moonhollow.text.errors import InputError
from tests.llm.table import MODEL, Host, Service, header_for, play, profile, session_for
from tests.match.clients import Client, note_waits

OUTAGE = ServiceError(Fault.OUTAGE, "errors.system", reason="down")


@pytest.fixture(scope="module")
def undisturbed():
    return play(Service())


PRICES = {"prompt": 1, "completion": 1}


def failing(*, after, times=10**6):
    """A service that fails this many times, after this many calls."""

    async def first(request):
        service.count += 1
        if after < service.count <= after + times:
            raise OUTAGE

    service = Service(first)
    service.count = 0
    return service


def sources(record):
    return {entry.source for entry in record.entries if isinstance(entry, Answered)}


@pytest.mark.parametrize("parallel", [1, 2, 4])
def test_calls_overlap_up_to_the_limit_and_their_order_changes_nothing(parallel, undisturbed):
    rng = Random(parallel)
    service = Service(lambda request: asyncio.sleep(rng.random() / 200))
    record = play(service, settings=Settings(profiles=(profile(parallel=parallel),)))
    assert record.events == undisturbed.events
    assert {call.digest for call in record.calls} == {call.digest for call in undisturbed.calls}
    assert (service.most_at_once, service.closed) == (parallel, 1)


def test_the_seer_and_the_guard_decide_alongside_the_pack_and_the_witch_after_it():
    record = play(Service(), header_for("guard9"))
    kinds = [call.draft.ask.kind for call in record.calls]
    assert set(kinds[:5]) == {AskKind.GUARD, AskKind.WOLF_TALK, AskKind.CHECK}
    assert kinds.index(AskKind.POTION) > kinds.index(AskKind.ATTACK)
    assert len(kinds) == sum(isinstance(entry, Answered) for entry in record.entries)


def test_retry_carries_on_as_if_nothing_had_happened_however_long_the_pause(undisturbed):
    host = Host(Retry(), after=0.2)
    record = play(failing(after=0, times=3), host=host, limits=TimeLimits(0.01, 0.02))
    assert host.reasons == [OUTAGE]
    assert record.events == undisturbed.events
    assert sources(record) == {Source.PLAYER}


def test_a_change_of_model_is_recorded_and_holds_on_resume(tmp_path):
    journal = Journal(tmp_path / "match.jsonl", header_for())

    class Tiring(Host):
        async def paused(self, reason):
            if self.reasons:
                raise reason
            service.count = 0
            return await super().paused(reason)

    service = failing(after=8)
    with pytest.raises(ServiceError):
        play(service, journal.recorder, host=Tiring(ChangeModel("llm@spare")))
    journal.close()
    service = Service()
    record = play(service, Recorder.restore(read_match(journal.path)))
    assert Seated(MODEL, "llm@spare", profile("spare")) in record.entries
    assert service.profiles == [profile("spare")]
    assert record.result


def test_bots_take_over_for_good():
    record = play(failing(after=8), host=Host(BotsTakeOver()))
    assert sources(record) == {Source.PLAYER, Source.STAND_IN}
    cut = record.entries.index(Seated(MODEL, "bot", None)) + 1
    service = Service()
    resumed = play(service, Recorder.restore(MatchRecord(record.header, record.entries[:cut])))
    assert (resumed.events, service.requests) == (record.events, [])


@pytest.mark.parametrize("after", [1, 3, 6, 14])
def test_resuming_never_pays_twice(after, tmp_path, undisturbed):
    journal = Journal(tmp_path / "match.jsonl", header_for())
    with pytest.raises(ServiceError):
        play(failing(after=after), journal.recorder)
    journal.close()
    saved, service = read_match(journal.path), Service()
    record = play(service, Recorder.restore(saved))
    assert len(saved.calls) == after
    assert len(service.requests) == len(undisturbed.calls) - after
    assert record.events == undisturbed.events


def test_the_cap_pauses_by_day_and_retry_allows_as_much_again():
    recorder = Recorder(header_for())

    class Generous(Host):
        async def paused(self, reason):
            assert recorder.game.pending[0].kind not in NIGHT_KINDS
            self.reasons.append(reason)
            return Retry()

    host, settings = (
        Generous(),
        Settings(profiles=(profile(parallel=1, prices=PRICES),), spending_cap=0.045),
    )
    record = play(Service(), recorder, host=host, settings=settings)
    assert all(isinstance(reason, CapReached) for reason in host.reasons)
    first, second, *_ = (reason.values["spent"] for reason in host.reasons)
    assert first == pytest.approx(0.08)  # The whole first night.
    assert second - first >= 0.045
    assert record.result


def test_the_host_hears_once_of_a_model_that_keeps_failing():
    async def babble(request):
        return Reply("Lovely weather.")

    host = Host()
    record = play(Service(babble), host=host)
    assert (host.strugglers, sources(record)) == (["test"], {Source.FALLBACK})
    assert record.result


@pytest.mark.parametrize("paused", [False, True])
def test_cancelling_ends_every_call_and_any_pause(paused):
    service = failing(after=0) if paused else Service(lambda request: asyncio.Future())

    async def leave():
        match = session_for(Recorder(header_for()), service, Host(Retry(), after=60))
        running = asyncio.create_task(match.run())
        await asyncio.sleep(0.05)
        running.cancel()
        await asyncio.wait([running], timeout=5)
        return running.cancelled(), len(asyncio.all_tasks())

    assert asyncio.run(leave()) == (True, 1)
    assert service.requests
    assert (service.at_once, service.closed) == (0, 1)


def test_models_do_not_run_far_ahead_of_the_show():
    recorder = Recorder(header_for("classic12"))

    async def watch_nothing():
        session = session_for(recorder, Service())
        Client(session, None, pace=Pace.MANUAL)
        session.clock.pause()
        running = asyncio.create_task(session.run())
        for _ in range(2000):
            await asyncio.sleep(0.01)
            if sum(isinstance(e, ev.Spoke) for e in recorder.game.events) > SPEECHES_AHEAD:
                break
        await asyncio.sleep(0.1)
        running.cancel()

    asyncio.run(watch_nothing())
    assert sum(isinstance(e, ev.Spoke) for e in recorder.game.events) == SPEECHES_AHEAD + 1


def test_a_live_bill_leaves_out_the_night_and_names_no_seat(undisturbed):
    by_night = sum(call.draft.ask.kind in NIGHT_KINDS for call in undisturbed.calls)
    total = total_spent(undisturbed.entries)
    assert total.usage.cost == pytest.approx(len(undisturbed.calls) / 100)
    assert 0 < spent_in_the_open(undisturbed.entries).calls == total.calls - by_night < total.calls
    assert sum(spent.calls for spent in spent_by_seat(undisturbed).values()) == total.calls
    assert spent_by_seat(MatchRecord(undisturbed.header, undisturbed.entries[:-1])) == {}


@pytest.mark.parametrize("role", [Role.VILLAGER, Role.WEREWOLF, Role.WITCH, Role.SEER])
def test_the_night_is_shown_alike_whichever_role_the_model_has(role, monkeypatch):
    monkeypatch.setattr(Models, "call_seconds", lambda _: 2)
    seat = header_for("classic9").setup.roles.index(role) + 1
    recorder = Recorder(header_for("classic9", seats=[seat]))
    session, before_morning = session_for(recorder, Service()), set()
    waits = note_waits(session)

    class Watcher(Client):
        def take(self, item):
            super().take(item)
            if item == fed.Waiting(True) and not waits:
                before_morning.add(self.events[-1])

    Watcher(session, None)
    asyncio.run(session.run())
    assert before_morning == {ev.NightFell(1)}
    assert waits == [8] * recorder.game.result.day


@pytest.mark.parametrize(
    ("role", "calls"),
    [(Role.GUARD, [4]), (Role.WEREWOLF, [1, 4]), (Role.WITCH, [3, 4]), (Role.SEER, [4])],
)
def test_the_night_is_released_for_the_persons_own_turn(role, calls, monkeypatch):
    monkeypatch.setattr(Models, "call_seconds", lambda _: 1)
    everyone = dict.fromkeys(range(1, 10), MODEL)
    recorder = Recorder(
        MatchPlan(board=BOARDS["guard9"], seed=1, role=role, players=everyone).header()
    )
    session = session_for(recorder, Service())
    waits = note_waits(session)
    Client(session, recorder.header.user_seat)
    asyncio.run(session.run())
    assert waits[: len(calls)] == calls
    assert recorder.record.fallbacks == 0


def test_a_consultant_advises_and_hears_and_is_paid_for():
    recorder, service = Recorder(header_for(player="bot")), Service()
    assistant = ModelAssistant(recorder, Settings(profiles=(profile(),)), MODEL, service.connect)
    view = recorder.game.view(1)
    assert "most suspicious" in asyncio.run(assistant.second_opinion(view))
    heard = asyncio.run(assistant.hear(view, "I trust 2.\nVote 3."))
    assert list(map(stance_code, heard)) == ["trust 2", "vote 3"]
    assert spent_in_the_open(recorder.entries).usage.cost == pytest.approx(0.02)
    assert service.closed == 2


def test_a_consultant_that_babbles_or_is_over_the_cap_says_so():
    async def babble(request):
        return Reply("<think>hm</think>{}", usage=Usage(cost=1))

    recorder, settings = (
        Recorder(header_for()),
        Settings(profiles=(profile(prices=PRICES),), spending_cap=3),
    )
    assistant = ModelAssistant(recorder, settings, MODEL, Service(babble).connect)
    for message in ("no usable answer", "spending cap"):
        with pytest.raises(InputError, match=message):
            asyncio.run(assistant.second_opinion(recorder.game.view(1)))
