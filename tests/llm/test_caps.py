"""A spending cap binds wherever a model is called, and a cost that is partial says so."""

import asyncio

import pytest

from moonhollow.learning.lessons.from_models import LessonRequester
from moonhollow.learning.store import Store
from moonhollow.match.assistant import ModelAssistant
from moonhollow.match.pauses import BotsTakeOver, CapReached, Retry
from moonhollow.match.seating import cast_table
from moonhollow.match.spending import total_spent
from moonhollow.providers.chat import Reply, Usage
from moonhollow.providers.mock import reply_to
from moonhollow.providers.presets import PRESETS, PRICE_LISTS, Prices
from moonhollow.providers.profiles import STARTING_CAP, Profile
from moonhollow.records.entries import Seated
from moonhollow.records.match_file import as_file, read_match, write_match
from moonhollow.records.model_settings import profile_for
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings, save_settings
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from tests.llm.table import MODEL, Host, Service, header_for, play, profile, sensibly
from tests.providers.sandbox import KEY, serve

__all__ = ["serve"]

PRICES = Prices(prompt=100, completion=100)
"""With these, a call to the loopback service costs 1.2 cents."""
SIMULATE = ("simulate", "--players", "6", "--seed", "1", "--village", "llm")


def two_models():
    players = {seat: MODEL if seat < 4 else "llm@spare" for seat in range(1, 7)}
    return cast_table(header_for().setup, Language.EN, players)


def test_a_profiles_cap_counts_and_stops_its_own_seats_alone():
    capped = profile(prices=PRICES, spending_cap=0.025, parallel=1)
    host, settings = Host(Retry(), BotsTakeOver()), Settings(profiles=(capped, profile("spare")))
    record = play(Service(), two_models(), host=host, settings=settings)
    first, second = (reason.values["spent"] for reason in host.reasons)
    assert second - first >= 0.025
    assert total_spent(c for c in record.calls if c.profile == "test").usage.cost == second
    seated = {e.player: e.played_by for e in record.entries if isinstance(e, Seated)}
    assert seated == {MODEL: "bot", "llm@spare": "llm@spare"}


def test_with_nobody_at_the_table_the_cap_binds_at_night_too():
    service = Service()
    settings = Settings(profiles=(profile(prices=PRICES, spending_cap=0.02, parallel=1),))
    with pytest.raises(CapReached, match=r"test has cost about \$0.02"):
        play(service, settings=settings)
    assert len(service.requests) == 2


def test_a_service_that_stops_reporting_its_costs_does_not_play_on_uncounted():
    async def unpriced(request):
        return Reply(reply_to(request), usage=Usage(100, 0, 20))

    service = Service(unpriced)
    settings = Settings(profiles=(profile(preset="openrouter", parallel=1),), spending_cap=1)
    with pytest.raises(InputError, match="price of test is not known"):
        play(service, settings=settings)
    assert len(service.requests) == 3


@pytest.mark.parametrize("command", [SIMULATE, ("arena", "--games", "1", "--village", "llm")])
@pytest.mark.parametrize("is_renamed", [False, True])
def test_an_unknown_cost_is_refused_before_the_first_call(
    command, is_renamed, moonhollow, serve, monkeypatch
):
    server = serve(then=sensibly)
    saved = server.profile(prices=PRICES if is_renamed else None)
    save_settings(Settings(profiles=(saved,), spending_cap=0.05))
    monkeypatch.setenv("MOONHOLLOW_MODEL", "dearer" if is_renamed else "")
    outcome = moonhollow(*command)
    assert (outcome.status, server.requests) == (2, [])
    assert ("MOONHOLLOW_PRICES" if is_renamed else "its prices in Settings") in outcome.err


def test_a_consultation_is_refused_or_stopped_like_any_call():
    async def babble(request):
        return Reply("{}", usage=Usage(cost=1))

    recorder, service = Recorder(header_for()), Service(babble)
    for prices, told, calls in ((None, "not known", 0), (PRICES, "its spending cap", 1)):
        settings = Settings(profiles=(profile(prices=prices, spending_cap=1),))
        assistant = ModelAssistant(recorder, settings, MODEL, service.connect)
        with pytest.raises(InputError, match=told):
            asyncio.run(assistant.second_opinion(recorder.game.view(1)))
        assert len(service.requests) == calls


def test_lessons_are_not_asked_for_past_the_cap_or_at_an_unknown_cost(tmp_path):
    store = Store(tmp_path)
    record, service = play(Service()), Service()
    for prices, key in ((None, "llm.cost_unknown.saved"), (PRICES, "review.errors.cap")):
        settings = Settings(profiles=(profile(prices=prices, spending_cap=0.05),))
        answers = LessonRequester(settings, service.connect).ask(record, "match", None, store)
        assert ([problem.key for problem in answers.problems], service.requests) == ([key], [])


def test_a_paid_model_from_the_environment_alone_stops_at_the_starting_cap(
    moonhollow, serve, monkeypatch
):
    server = serve(then=sensibly)
    variables = {"BASE_URL": server.url, "PRICES": "5000,0"}
    for name, value in variables.items():
        monkeypatch.setenv(f"MOONHOLLOW_{name}", value)
    outcome = moonhollow(*SIMULATE)
    assert (outcome.status, "its spending cap of $2.00" in outcome.err) == (1, True)
    monkeypatch.setenv("MOONHOLLOW_SPENDING_CAP", "None")
    assert moonhollow(*SIMULATE, "--json").json["cost"] > STARTING_CAP


@pytest.mark.parametrize(
    ("fields", "is_counted", "cap"),
    [
        ({"preset": "deepseek", "model": "DeepSeek-Flash"}, True, STARTING_CAP),
        ({"preset": "deepseek", "model": "deepseek-flash-2"}, False, STARTING_CAP),
        ({"preset": "openrouter"}, True, STARTING_CAP),
        ({"preset": "azure"}, False, STARTING_CAP),
        ({"base_url": "https://a.example/v1"}, False, STARTING_CAP),
        ({"base_url": "127.0.0.1:4000/v1"}, False, None),
        ({"preset": "mock"}, True, None),
        ({"preset": "vllm", "base_url": "192.168.1.4:8000"}, True, None),
        ({"preset": "ollama", "base_url": "https://a.example"}, False, STARTING_CAP),
        ({"preset": "ollama", "model": "gpt-oss:120b-cloud"}, False, STARTING_CAP),
    ],
)
def test_which_new_profiles_are_counted_and_capped(fields, is_counted, cap):
    new = Profile(name="a", **fields)
    assert (not new.has_unknown_cost, new.starting_cap) == (is_counted, cap)


def test_a_stored_profile_with_no_cap_has_none_until_it_is_sent_elsewhere(monkeypatch):
    settings = Settings.model_validate({"profiles": [{"name": "a", "preset": "openai"}]})
    monkeypatch.setenv("MOONHOLLOW_PROVIDER", "openai")
    assert profile_for("llm", settings).spending_cap is None
    monkeypatch.setenv("MOONHOLLOW_BASE_URL", "https://a.example/v1")
    monkeypatch.setenv("MOONHOLLOW_MODEL", "gpt-6-luna")
    assert profile_for("llm", settings).spending_cap == STARTING_CAP


@pytest.mark.parametrize("preset", PRICE_LISTS)
def test_the_model_that_a_new_profile_starts_with_can_finish_matches_under_its_cap(preset):
    new = Profile(name="a", preset=preset, model=PRESETS[preset].models[0])
    assert new.known_prices.match_cost < STARTING_CAP / 3
    assert all(name.islower() for name in PRICE_LISTS[preset].models)


@pytest.mark.parametrize(
    ("village", "wolves", "is_partial", "told"),
    [
        ("paid", "unpriced", True, "Partial cost"),
        ("paid", "local", False, "Estimated cost"),
        ("unpriced", "unpriced", False, "The cost is unknown"),
    ],
)
def test_a_cost_that_is_partial_says_so(village, wolves, is_partial, told, moonhollow, serve):
    server = serve(then=sensibly)
    kinds = {"paid": {"prices": PRICES}, "unpriced": {}, "local": {"preset": "ollama"}}
    save_settings(Settings(profiles=[server.profile(name=n, **kinds[n]) for n in kinds]))
    outcome = moonhollow(*SIMULATE[:-1], f"llm@{village}", "--wolves", f"llm@{wolves}", "--json")
    assert (outcome.json["cost_is_partial"], told in outcome.err) == (is_partial, True)


def test_a_match_file_holds_no_headers_value_and_opens_again(tmp_path):
    seated = profile(headers={"X-Pass": KEY}, extra_fields={"top_p": [0.9]}, prices=PRICES)
    service = Service()
    record = play(service, settings=Settings(profiles=(seated,)))
    assert service.profiles[0].headers == {"X-Pass": KEY}
    assert KEY.encode() not in as_file(record)
    write_match(tmp_path / "match.jsonl", record)
    assert read_match(tmp_path / "match.jsonl").entries == record.entries
    assert "Estimated cost" in total_spent(record.entries).told(Words())
