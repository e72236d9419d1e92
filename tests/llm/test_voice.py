"""A model as the voice of a bot: what it is sent, which wordings are used, and its failures."""

import asyncio
import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

import moonhollow
from moonhollow.learning.equipping import equip
from moonhollow.learning.store import Store
from moonhollow.match import voices
from moonhollow.match.feed import Happened, OutOfTheMatch
from moonhollow.match.model_matches import rebuild_request
from moonhollow.match.models import Models
from moonhollow.match.runner import play_match
from moonhollow.match.seating import turn_for
from moonhollow.match.session import MatchSession
from moonhollow.match.voices import MISSES_IN_A_ROW, OUTAGES_IN_A_ROW, speeches_worded
from moonhollow.players.llm import hearing_back
from moonhollow.players.llm.calls import Flaw
from moonhollow.players.llm.hearing_back import Script
from moonhollow.players.spec import PERSON, parse_player
from moonhollow.providers.chat import Fault, Finish, Reply, ServiceError
from moonhollow.providers.presets import Prices
from moonhollow.records.entries import Answered, Interrupted, MatchRecord
from moonhollow.records.match_file import read_match, write_match
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Pace, Settings
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.night import SECRET_KINDS
from moonhollow.rules.speech import Speech
from moonhollow.talk.hearing import Hearing
from moonhollow.talk.notation import stance_from
from moonhollow.text.catalogue import Language
from tests.llm.table import Host, Service, header_for, play, profile, session_for, with_open_floor
from tests.match.clients import Client, note_waits
from tests.providers.loopback import Loopback, failure
from tests.rules.twins import Change, twins

VOICE = "voice@test"
NAMES = {1: "Ilse", 2: "Bram", 3: "Mei", 4: "Goran", 5: "Suki"}
DRAFTS = {
    Language.EN: "I am the seer. I checked Bram, and he is a wolf. I trust Mei. Vote Bram.",
    Language.ZH: "我是预言家，验了2号，查杀。我信3号。今天出2号。",
}
CODES = ("claim seer", "checked_wolf 2", "trust 3", "vote 2")
SPEECH = Speech(DRAFTS[Language.EN], tuple(stance_from(code, DEFAULT_BOARD) for code in CODES))


def voiced(board="party6", **more):
    return header_for(with_open_floor(board), player=VOICE, **more)


def outcome(reply, language=Language.EN):
    earlier = ev.Spoke(4, AskKind.SPEAK, Speech("It has been a long and weary morning."))
    public = [ev.MatchBegan(DEFAULT_BOARD), ev.NightFell(1), ev.DayBroke(1), earlier]
    speech, ask = replace(SPEECH, text=DRAFTS[language]), Ask(1, 1, AskKind.SPEAK, (None,))
    if isinstance(reply, str):
        reply = Reply(json.dumps({"say": reply}))
    script = Script(speech, ask, public, NAMES, language)
    return script.flaw_in(reply) or script.wording_in(reply)


def moves(record):
    """All that was decided, without its wording."""
    answers = (entry for entry in record.entries if isinstance(entry, Answered))
    return [(a.seat, a.number, getattr(a.move, "stances", a.move), a.source) for a in answers]


def speeches(record):
    return [event for event in record.events if isinstance(event, ev.Spoke | ev.WolfSpoke)]


@pytest.fixture(scope="module")
def among_bots():
    return play_match(header_for(with_open_floor(), player="bot"))


@pytest.mark.parametrize(
    ("language", "say"),
    [
        (
            Language.EN,
            "Enough! I'm the seer, and I checked Bram: wolf. I trust Mei. Vote Bram out!",
        ),
        (
            Language.EN,
            "I'm your seer, friends. My check says Bram is a wolf, so vote Bram. I trust Mei.",
        ),
        (Language.ZH, "都别吵，我是预言家，2号查杀！3号我信。今天出2号！"),
    ],
)
def test_the_same_thing_in_other_words_is_used(language, say):
    assert outcome(say, language) == say


@pytest.mark.parametrize(
    ("reply", "flaw"),
    [
        ("I am the seer. I checked Bram, and he is good. I trust Mei. Vote Bram.", Flaw.ALTERED),
        (
            "I am the seer. I checked Bram, and he is a wolf. I suspect Mei. Vote Bram.",
            Flaw.ALTERED,
        ),
        ("I am the seer. I checked Bram, and he is a wolf. I trust Mei.", Flaw.ALTERED),
        ("I am the seer. I checked Bram, and he is a wolf. Vote Bram.", Flaw.ALTERED),
        ("What a fine morning it is.", Flaw.ALTERED),
        ("Je suis la voyante, et Bram est un loup. Mei, ça va.", Flaw.ALTERED),
        (f"{SPEECH.text} Hello, Suki.", Flaw.INVENTED),
        (f"{SPEECH.text} Ask my friend John.", Flaw.INVENTED),
        (f"{SPEECH.text} The witch agrees.", Flaw.INVENTED),
        (f"{SPEECH.text} He lied yesterday.", Flaw.INVENTED),
        (f"{SPEECH.text} I am 99% sure.", Flaw.INVENTED),
        (DRAFTS[Language.ZH], Flaw.WRONG_LANGUAGE),
        (f"{SPEECH.text} {'Truly. ' * 20}", Flaw.TOO_LONG),
        (f"[Ilse, seat 1]{' ' * 60}{SPEECH.text} And", Flaw.TOO_LONG),
        ("I'm sorry, but I can't help with that.", Flaw.REFUSED),
        (Reply("", Finish.REFUSED), Flaw.REFUSED),
        (f"Here is the draft: {SPEECH.text}", Flaw.JUNK),
        (f"*sighs* {SPEECH.text}", Flaw.JUNK),
        (f"It has been a long and weary morning. {SPEECH.text}", Flaw.JUNK),
        (" … ", Flaw.SILENT),
        (Reply(SPEECH.text), Flaw.NOT_JSON),
        (Reply('{"say": "I am the', Finish.LENGTH), Flaw.TRUNCATED),
    ],
)
def test_any_other_wording_is_refused(reply, flaw):
    assert outcome(reply) is flaw


@pytest.mark.parametrize(
    ("say", "flaw"),
    [
        ("我是预言家，验了2号，金水。我信3号。今天出2号。", Flaw.ALTERED),
        ("我是预言家，验了2号，查杀。我信3号。今天出2号，女巫别毒。", Flaw.INVENTED),
        ("I am the seer, 2 is a wolf. Trust 3. Vote 2.", Flaw.WRONG_LANGUAGE),
        ("抱歉，我无法协助这个请求。", Flaw.REFUSED),
    ],
)
def test_in_chinese_too(say, flaw):
    assert outcome(say, Language.ZH) is flaw


def test_nonsense_with_the_right_name_is_refused_even_if_it_is_heard_aright(monkeypatch):
    monkeypatch.setattr(hearing_back, "listen", lambda *_, **__: Hearing(SPEECH.stances))
    assert outcome("I am the seer, my friends. Bram's a wolf. Mei I trust.").startswith("I am")
    assert outcome("Bram will not get any compliments on Mei's skills!") is Flaw.ALTERED


def test_a_bare_answer_gives_nothing_to_check_a_wording_by(monkeypatch):
    answer = Speech("You would say that.", (stance_from("because answer 2", DEFAULT_BOARD),))
    monkeypatch.setattr(hearing_back, "listen", lambda *_, **__: Hearing(answer.stances))
    ask, public = Ask(1, 1, AskKind.REMARK, (None,)), [ev.MatchBegan(DEFAULT_BOARD)]
    assert not Script(answer, ask, public, NAMES, Language.EN).can_be_checked


def requests_in(record):
    """What would be sent if every speech in this match, night talk too, were the same draft."""
    occupants = tuple(replace(each, player=VOICE) for each in record.header.occupants)
    recorder, service = Recorder(replace(record.header, occupants=occupants)), Service(outage)
    settings = Settings(profiles=(profile(),))

    async def replay():
        for entry in record.entries:
            if isinstance(entry, Interrupted):
                recorder.interrupt(entry.seat, entry.act)
            elif isinstance(entry, Answered):
                ask = next(ask for ask in recorder.game.pending if ask.seat == entry.seat)
                if ask.takes_speech:
                    models = Models(recorder, None, lambda: settings, connect=service.connect)
                    speech = Speech("I suspect 2.", (stance_from("suspect 2", DEFAULT_BOARD),))
                    turn = turn_for(recorder.game, ask)
                    await models.voices.word(turn, Answer(speech, entry.motive), ())
                recorder.submit(ask, Answer(entry.move, entry.motive))

    asyncio.run(replay())
    return service.requests


@pytest.mark.parametrize(
    "change", [Change.ROLES, Change.WOLF_TALK, Change.MOTIVES, Change.NIGHT_CHOICES]
)
def test_twin_matches_give_every_speaker_the_same_prompts(change):
    """That includes the seats whose own card, night or motives differ between the twins."""
    pairs = twins(change, 3, board=with_open_floor("guard9").board)
    sent = [(requests_in(pair.first), requests_in(pair.second)) for pair in pairs]
    assert all(first == second for first, second in sent)
    assert sum(len(first) for first, _ in sent) > 10


def test_that_check_finds_a_planted_leak(monkeypatch):
    def with_the_card(seating, public, draft):
        return replace(request_for(seating, public, draft), conversation=cards[-1])

    def noting_the_card(viewpoint, events):
        cards.append(next(event.role for event in events if isinstance(event, ev.RoleDealt)))
        return seen_from(viewpoint, events)

    cards, request_for, seen_from = [], voices.voice_request, voices.seen_from
    monkeypatch.setattr(voices, "voice_request", with_the_card)
    monkeypatch.setattr(voices, "seen_from", noting_the_card)
    pairs = twins(Change.ROLES, 3, board=with_open_floor("guard9").board)
    assert any(requests_in(pair.first) != requests_in(pair.second) for pair in pairs)


def test_a_voice_changes_only_the_words_and_only_of_public_speeches(among_bots):
    service = Service()
    record = play(service, voiced())
    assert moves(record) == moves(among_bots)
    wordings = {json.loads(call.reply.text)["say"] for call in record.calls}
    assert (
        0
        < speeches_worded(record).worded
        == sum(e.speech.text in wordings for e in speeches(record))
    )
    assert all(
        c.draft.ask.takes_speech and c.draft.ask.kind not in SECRET_KINDS for c in record.calls
    )
    assert [rebuild_request(record, n + 1)[1] for n in range(len(record.calls))] == service.requests
    assert (record.header.is_among_bots, record.is_repeatable, service.closed) == (True, False, 1)


def test_continuing_repeats_no_call(tmp_path):
    whole = play(Service(), voiced())
    cut = whole.entries.index([call for call in whole.calls if not call.flaw][2]) + 1
    write_match(tmp_path / "m.jsonl", MatchRecord(whole.header, whole.entries[:cut]))
    begun, service = read_match(tmp_path / "m.jsonl"), Service()
    record = play(service, Recorder.restore(begun))
    assert record.entries == whole.entries
    assert len(service.requests) == len(whole.calls) - len(begun.calls)


async def junk(request):
    return Reply('{"say": "The quick brown fox."}')


async def outage(request):
    raise ServiceError(Fault.OUTAGE, "llm.no_answer", profile="test")


async def bad_key(request):
    raise ServiceError(Fault.BAD_KEY, "llm.no_answer", profile="test")


@pytest.mark.parametrize(
    ("failing", "calls"), [(junk, MISSES_IN_A_ROW), (outage, OUTAGES_IN_A_ROW), (bad_key, 1)]
)
def test_a_model_that_keeps_failing_is_dropped_with_one_notice_and_no_pause(failing, calls):
    service, host = Service(failing), Host()
    record = play(service, voiced("classic9"), host=host)
    assert record.events == play_match(header_for(with_open_floor("classic9"), player="bot")).events
    assert (len(service.requests), len(host.notices), host.reasons) == (calls, 1, [])
    assert record.fallbacks == 0


def test_a_server_error_is_not_tried_again():
    with Loopback(then=failure(500, "Down")) as server:
        recorder = Recorder(header_for(with_open_floor(), player="voice@loopback"))
        models = Models(recorder, Host(), lambda: Settings(profiles=(server.profile(),)))
        asyncio.run(MatchSession(recorder, models=models).run())
    assert len(server.requests) == OUTAGES_IN_A_ROW


def test_the_spending_cap_silences_a_voice_and_the_match_goes_on():
    capped = profile(prices=Prices(prompt=1, completion=1), spending_cap=0.025)
    service, host = Service(), Host()
    record = play(service, voiced(), host=host, settings=Settings(profiles=(capped,)))
    assert (len(service.requests), host.reasons, bool(record.result)) == (3, [], True)
    assert "spending cap" in host.notices[0]


def test_a_reader_is_not_kept_waiting_and_no_night_is_padded(monkeypatch, among_bots):
    async def never(request):
        await asyncio.Future()

    monkeypatch.setattr(voices, "LONGEST_WAIT_SECONDS", 0)
    recorder = Recorder(voiced())
    session = session_for(recorder, Service(never), Host())
    waits = note_waits(session)
    Client(session, None)
    asyncio.run(session.run())
    assert (recorder.record.events, waits) == (among_bots.events, [])
    assert {call.flaw for call in recorder.record.calls} == {Flaw.LATE}
    assert all(call.usage.prompt for call in recorder.record.calls)


def test_the_next_remark_is_worded_while_the_last_is_read():
    async def note_the_table(request):
        if recorder.game.pending[0].kind is AskKind.HAND:
            ahead.append(request)

    class Reader(Client):
        def take(self, item):
            super().take(item)
            if isinstance(item, Happened | OutOfTheMatch):
                is_a_remark = getattr(getattr(item, "event", None), "kind", None) is AskKind.REMARK
                asyncio.get_running_loop().call_later(0.05 * is_a_remark, self.feed.advance)

    async def keep_quiet(ask):
        return Answer(None) if ask.takes_speech else None

    header, ahead = voiced("classic9"), []
    occupants = (*header.occupants[:-1], replace(header.occupants[-1], player=PERSON))
    recorder, service = Recorder(replace(header, occupants=occupants)), Service(note_the_table)
    session = session_for(recorder, service, Host())
    Reader(session, 9, keep_quiet, Pace.MANUAL)
    asyncio.run(session.run())
    said = [event.speech.text for event in speeches(recorder.record)]
    calls = dict(zip(map(id, service.requests), recorder.record.calls, strict=True))
    assert any(json.loads(calls[id(request)].reply.text)["say"] in said for request in ahead)
    assert len({call.draft for call in calls.values()}) == len(calls)


@pytest.mark.parametrize(
    ("typed", "name", "model"),
    [
        (" Voice ", "voice", "llm"),
        ("VOICE＠My Model", "voice@My Model", "llm@My Model"),
        ("voice@Mock", "voice@mock", "mock"),
    ],
)
def test_its_name(typed, name, model):
    assert (parse_player(typed).name, parse_player(typed).model) == (name, model)


def test_it_has_the_skills_of_the_bot_in_force(home, monkeypatch):
    taught = replace(Store(home).current().skills, generation=3)
    monkeypatch.setattr(Store, "current", lambda _: SimpleNamespace(number=3, skills=taught))
    assert equip(voiced(), Store(home)).skills == {VOICE: taught}


def test_it_plays_in_the_library():
    plain, worded = (
        moonhollow.play("party6", seed=1, village=who) for who in ("bot", "voice@mock")
    )
    assert (worded.winner, worded.days, worded.fallbacks) == (plain.winner, plain.days, 0)
    assert worded.transcript() != plain.transcript()
