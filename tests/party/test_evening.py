"""An evening over real sockets: the lobby, matches, leaving and coming back, and afterwards."""

import asyncio
import json
from contextlib import closing
from random import Random

import pytest

from moonhollow import background
from moonhollow.learning.guests import GuestBook
from moonhollow.learning.habits import HabitBook
from moonhollow.learning.store import Store
from moonhollow.party import party as parties
from moonhollow.party.party import Party
from moonhollow.party.saved import Options, Way
from moonhollow.party.state import ask_id
from moonhollow.records import library as libraries
from moonhollow.records.entries import Answered, GaveUp, Source
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.records.recorder import Recorder
from moonhollow.records.summaries import summarise
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Board, Role
from moonhollow.text.errors import InputError
from tests.party.guests import members, serving, until, watcher

SIX = BOARDS["classic6"]
VILLAGERS_FIRST = sorted(SIX.roles, key=lambda role: role is not Role.VILLAGER)


def stored(home):
    return [read_match(path) for path in sorted(Library(home).folder.glob("*.jsonl"))]


def answers(party, seat):
    entries = party.match.journal.recorder.entries
    return [
        e
        for e in entries
        if isinstance(e, Answered) and e.seat == seat and e.kind is not AskKind.HAND
    ]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ＡＤＡ ", "already"),
        ("", "1 to 12"),
        ("\u200b", "1 to 12"),
        ("a" * 13, "1 to 12"),
        ("Seer", "Seer"),
        ("3", "3"),
    ],
)
def test_a_name_that_would_mislead_is_refused_with_the_cause(home, name, cause):
    async def check():
        async with serving(home) as party:
            await members(party, "Ada")
            refusal = await (await watcher(party)).request("join", name=name, face="friend-2")
            assert cause in refusal["text"]
            assert len(party.members) == 1

    asyncio.run(check())


def test_the_lobby_offers_only_what_can_be_played(home):
    async def check():
        async with serving(home, most_people=5) as party:
            ada, *_ = await members(party, "Ada", "Bo", "Cy", "Di", "Ed")
            late = await (await watcher(party, language="zh")).request(
                "join", name="Flo", face="friend-2"
            )
            assert "座位已满" in late["text"]
            assert "not one of" in (await ada.request("set", name="speed", value="-1"))["text"]
            await ada.request("set", name="way", value="moderator")
            assert (party.options.board.name, party.obstacle) == ("aiwolf5", None)
            await ada.request("set", name="board", value="classic9")
            assert "needs 9 players" in (await ada.request("start"))["text"]
            assert party.match is None

    asyncio.run(check())


def test_a_match_with_bots_goes_to_the_library_and_is_played_again(home, deal_as):
    deal_as(VILLAGERS_FIRST)

    async def check():
        async with serving(home, board=SIX) as party:
            (ada,), (bram,) = (
                await members(party, "Ada", is_remembered=True),
                await members(party, "Bram"),
            )
            await ada.send("start")
            await until(lambda: party.match)
            late = await watcher(party, language="zh")
            assert "No finished" in (await bram.request("story"))["text"]
            assert "not allowed" in (await ada.request("advice"))["text"]
            assert Library(home).unfinished() == []
            await asyncio.gather(ada.play(), bram.play())
            await until(lambda: late["result"])
            assert not any(line["is_secret"] for line in late.lines)
            assert all(line["gist"] for line in late.lines if line.get("chips"))
            story = await late.request("story")
            assert sum(line["kind"] == "aside" for line in story["lines"]) > 6
            await bram.request("again")
            assert party.saved.deals == 1
            await ada.request("again")
            await until(lambda: late["match"]["number"] == 2)
            await ada.request("lobby", deal=1)
            assert party.is_in_play
            await ada.request("lobby", deal=2)
            await until(lambda: late["lobby"])

    asyncio.run(check())
    finished, given_up = sorted(stored(home), key=lambda record: not record.result)
    assert Recorder.restore(finished).record == finished
    assert len(set(finished.header.names.values())) == 6
    assert (summarise(finished).person, finished.header.people) == (None, [1, 2])
    assert GaveUp() in given_up.entries
    background.start(lambda: None, "guests").result()
    assert (GuestBook(Store(home)).names, HabitBook(Store(home)).matches) == (["ada"], 0)
    assert not (home / "party" / "party.json").exists()


@pytest.mark.parametrize("role", [r for r in Role if r.spec.night or r is Role.WEREWOLF])
def test_every_role_that_wakes_is_asked_and_its_answer_recorded(home, deal_as, role):
    """The others' calls are cut short, since nobody is there to notice."""
    rest = [Role.WEREWOLF, *[Role.VILLAGER] * 5]
    deal_as([role, *rest])
    wanted = role.spec.night.ask if role.spec.night else AskKind.ATTACK

    async def check():
        async with serving(home, board=Board("custom", (role, *rest)), call_seconds=500) as party:
            (ada,) = await members(party, "Ada")
            await ada.send("start")
            session, kind = await until(lambda: party.match and party.match.session), None
            (viewer,) = party.match.viewers.values()

            def own_ask():
                if session.timer and session._called is not role:
                    session.clock._banked += max(0, session.timer.ends - session.clock.now)
                ask = viewer.ask
                is_shown = ask and ada["ask"] and ada["ask"]["id"] == ask_id(1, ask.number)
                return session._called is role and is_shown and ask

            while kind != wanted:
                kind = (await until(own_ask)).kind
                message, fields = ada.any_move(Random(1))
                assert await ada.request(message, **fields) is None
                await until(lambda: ada["taken"] == fields["ask"])  # noqa: B023
            last = answers(party, 1)[-1]
            assert (last.kind, last.source) == (wanted, Source.PLAYER)
            assert json.loads(json.dumps(last.move)) == fields["choice"]

    asyncio.run(check())


def test_a_double_tap_and_a_stale_tab_act_once_and_a_reload_finds_its_ask(home, deal_as):
    deal_as(VILLAGERS_FIRST)

    async def check():
        async with serving(home, board=SIX) as party:
            (ada,) = await members(party, "Ada")
            await ada.send("start")
            ask = await until(lambda: ada["ask"])
            await ada.socket.close()
            first, second = await watcher(party, key=ada.key), await watcher(party, key=ada.key)
            assert (first["ask"], first.lines) == (ask, ada.lines)
            slip = {"ask": ask["id"], "text": "I am a werewolf.", "typed": "I am a werewolf."}
            assert (await first.request("speak", **slip))["type"] == "doubts"
            said = {"ask": ask["id"], "text": "<b>I suspect 3.</b>", "typed": "I suspect 3."}
            said |= {"added": ["claim villager", "nonsense"]}
            await asyncio.gather(*(tab.send("speak", **said) for tab in (first, first, second)))
            await until(lambda: second["ask"] and second["ask"]["id"] != ask["id"])
            await first.request("speak", **said)
            (only,) = answers(party, 1)
            assert (only.move.text, len(only.move.stances)) == (said["text"], 2)

    asyncio.run(check())


def test_a_bot_minds_an_empty_seat_until_its_person_is_back(home, deal_as, monkeypatch):
    deal_as(VILLAGERS_FIRST)
    monkeypatch.setattr(parties, "GRACE_SECONDS", 0.2)

    async def check():
        async with serving(home, board=BOARDS["classic6"]) as party:
            ada, bo = await members(party, "Ada", "Bo")
            await ada.send("start")
            await bo.play(stop=lambda: ada["ask"])
            await ada.request("pause")
            await ada.socket.close()
            await until(lambda: bo["me"]["is_leader"])
            assert (bo["match"]["minded"], answers(party, 1)) == ([], [])
            await bo.request("resume")
            await until(lambda: bo["match"]["minded"] == [1] and answers(party, 1))
            party.pause(is_paused=True)
            assert answers(party, 1)[0].source is Source.STAND_IN
            await ada.connect()
            await until(lambda: bo["match"]["minded"] == [] and ada["me"]["is_leader"])
            await ada.request("resume")
            await asyncio.gather(ada.play(), bo.play())
            assert Source.PLAYER in {each.source for each in answers(party, 1)[1:]}

    asyncio.run(check())


def test_someone_who_is_there_and_lets_the_time_run_out_passes(home, deal_as):
    deal_as(VILLAGERS_FIRST)

    async def check():
        async with serving(home, board=SIX, turn_seconds=0.3) as party:
            (ada,) = await members(party, "Ada")
            onlooker = await watcher(party)
            await ada.send("start")
            await until(lambda: ada["turn"] and ada["turn"].get("missed"))
            assert any((each.get("timer") or {}).get("kind") == "speak" for each in onlooker.heard)
            assert (await until(lambda: answers(party, 1)))[0].source is Source.TIMEOUT

    asyncio.run(check())


@pytest.mark.parametrize("is_allowed", [False, True])
def test_the_dead_see_what_the_host_allows_and_the_living_never_do(home, deal_as, is_allowed):
    deal_as(
        [
            Role.WEREWOLF,
            Role.VILLAGER,
            *[r for r in SIX.roles if r.has_power],
            Role.VILLAGER,
            Role.WEREWOLF,
        ]
    )

    async def check():
        options = {"dead_see_all": is_allowed, "copilot": is_allowed}
        async with serving(home, board=SIX, **options) as party:
            wolf, bo = await members(party, "Ada", "Bo")
            await wolf.send("start")
            await bo.play(stop=lambda: wolf["ask"] and wolf["turn"]["interrupts"])
            await wolf.request("see_all")
            assert not wolf["match"]["is_all_shown"]
            assert (await wolf.request("advice"))["type"] == ("advice" if is_allowed else "refused")
            await wolf.request("interrupt", deal=1, act="self_destruct")
            await until(lambda: wolf["turn"].get("is_out"))
            await wolf.request("pause")
            await wolf.request("see_all")
            await wolf.request("ping")
            known = sum(seat["role"] is not None for seat in wolf["secret_seats"])
            assert known == (6 if is_allowed else 2)

    asyncio.run(check())


def test_with_no_bots_people_speak_aloud_and_tap_their_claims(home, deal_as):
    board = BOARDS["aiwolf5"]
    deal_as(board.roles)

    async def check():
        async with serving(home, board=board, way=Way.MODERATOR) as party:
            guests = await members(party, "Ada", "Bo", "Cy", "Di", "Ed")
            await guests[0].send("start")
            first = await until(
                lambda: next((g for g in guests if g["ask"] and g["match"]["night"] is None), None)
            )
            menu = await first.request("menu", path=["Claim"])
            line = next(each["line"] for each in menu["options"] if each["label"] == "Seer")
            tapped = {"text": "", "typed": "", "added": [each["code"] for each in line["chips"]]}
            await first.request("speak", ask=first["ask"]["id"], **tapped)
            await asyncio.gather(*(each.play() for each in guests))

    asyncio.run(check())
    (record,) = stored(home)
    spoke = next(event for event in record.events if isinstance(event, ev.Spoke))
    assert (spoke.speech.text, spoke.speech.stances[0].role) == ("(Spoke aloud.)", Role.SEER)
    assert not record.header.bots


def test_a_failing_disk_stops_the_match_and_loses_nothing(home, deal_as, monkeypatch):
    deal_as(VILLAGERS_FIRST)

    def full(path, _):
        raise OSError(28, "No space left on device", str(path))

    async def check():
        async with serving(home, board=SIX) as party:
            (ada,) = await members(party, "Ada")
            await ada.send("start")
            ask = await until(lambda: ada["ask"])
            with monkeypatch.context() as patch:
                patch.setattr(libraries, "append_entries", full)
                await ada.send("choose", ask=ask["id"], choice=None)
                await until(lambda: ada["party"]["is_stopped"])
            assert str(home) not in json.dumps(ada.heard)
            assert ada["taken"] != ask["id"]
            await ada.send("carry_on")
            await until(lambda: ada["ask"] == ask and not ada["party"]["is_stopped"])
            await ada.play()

    asyncio.run(check())


def test_one_copy_hosts_at_a_time_and_a_damaged_party_is_kept_aside(home):
    with closing(Party(home, Options())), pytest.raises(InputError, match="Another copy"):
        Party(home, Options())
    (home / "party" / "party.json").write_text("{")
    with pytest.raises(InputError, match="is kept as"):
        Party(home, Options())
    Party(home, Options()).close()
    assert [path.read_text() for path in (home / "party").glob("unreadable-*")] == ["{"]


def test_in_one_room_no_bot_speaks_for_a_phone_that_is_asleep(home, deal_as, monkeypatch):
    deal_as(VILLAGERS_FIRST)
    monkeypatch.setattr(parties, "GRACE_SECONDS", 0)

    async def check():
        async with serving(home, board=SIX, way=Way.ROOM, turn_seconds=0.2) as party:
            (ada,) = await members(party, "Ada")
            await ada.socket.close()
            party.start()
            spoke = (await until(lambda: answers(party, 1)))[0]
            assert (spoke.kind, spoke.move, party.minded_seats) == (AskKind.SPEAK, None, [])

    asyncio.run(check())


def test_a_seat_whose_key_is_lost_is_handed_over_only_once_a_bot_minds_it(home, deal_as):
    deal_as(VILLAGERS_FIRST)

    async def check():
        async with serving(home, board=SIX) as party:
            ada, bo = await members(party, "Ada", "Bo")
            await ada.send("start")
            await until(lambda: ada["ask"] or bo["ask"])
            await ada.request("pause")
            (again,) = await members(party, "Bob")
            ids = {"name": bo["me"]["id"], "value": again["me"]["id"]}
            await ada.request("hand_over", **ids)
            assert again["card"] is None
            await ada.request("mind", name=ids["name"])
            await ada.request("hand_over", **ids)
            await until(lambda: again["card"] and not bo["card"])
            assert (again["me"]["name"], again["match"]["minded"]) == ("Bo", [])

    asyncio.run(check())


def test_a_pause_and_a_public_address_outlast_the_host_and_an_empty_table_waits(home):
    async def check():
        async with serving(home) as party:
            (ada,) = await members(party, "Ada")
            await ada.request("start")
            party.server.use_public_link("https://wolves.example.org/")
        for is_paused in (False, True):
            async with serving(home) as party:
                await until(lambda: party.match)
                assert (party.is_paused, party.link) == (True, "https://wolves.example.org/")
                ada.http = party.http
                assert (await ada.connect())["match"]["is_paused"] == is_paused
                await ada.request("pause")

    asyncio.run(check())


def test_another_match_is_dealt_when_the_last_who_had_not_asked_leaves(home, deal_as):
    deal_as(VILLAGERS_FIRST)

    async def check():
        async with serving(home, board=SIX) as party:
            ada, bo = await members(party, "Ada", "Bo")
            await ada.send("start")
            await asyncio.gather(ada.play(), bo.play())
            await ada.request("again")
            await bo.request("leave")
            assert party.saved.deals == 2

    asyncio.run(check())
