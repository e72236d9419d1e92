"""What the cast says of a match is checked against its events, by other means than it was found."""

import os
import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import pairwise, product

import pytest

from moonhollow.characters import deed_index
from moonhollow.characters.banter import banter
from moonhollow.characters.deeds import DeedKind, deeds_in
from moonhollow.characters.greetings import greetings
from moonhollow.characters.meetings import is_all_recalled, read_meetings, tallies
from moonhollow.characters.memories import Doer, Feeling, Memory, Voice, plainly
from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table
from moonhollow.players.cast import Personality
from moonhollow.players.spec import GUEST, PERSON
from moonhollow.records.entries import Answered, GaveUp, MatchRecord, Occupant, Parent, Source
from moonhollow.records.library import Library
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.speech import Stance, StanceKind, is_charge
from moonhollow.text.catalogue import Language, Words
from tests.rules.wild import play_wildly

EN = Words()
LAST_TIME = {Language.EN: r"(?i)\blast\b|before", Language.ZH: "上回|上次|以前|已经"}


def with_occupant(record, seat, **changes):
    occupants = list(record.header.occupants)
    occupants[seat - 1] = replace(occupants[seat - 1], **changes)
    return replace(record, header=replace(record.header, occupants=tuple(occupants)))


@cache
def played(seed, board="classic9"):
    """By bots, and then with the person's name on seat 1."""
    record = play_match(MatchPlan(board=BOARDS[board], seed=seed, watch="public").header())
    return with_occupant(
        record, 1, name="Sam", player=PERSON, character="traveller", personality=None
    )


@cache
def many_matches():
    games = (play_wildly(seed)[0] for seed in range(150))
    wild = [
        MatchRecord(cast_table(game.setup, Language.EN, {1: PERSON}), tuple(game.events))
        for game in games
    ]
    boards = ("classic9", "whitewolf12", "lovers10", "jester8", "gargoyle12")
    return [*wild, *(played(1, board) for board in boards)]


def shelve(library, records):
    start = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(len([*library.folder.glob("*.jsonl")]))
    dated = (replace(r.header, started=start + timedelta(i)) for i, r in enumerate(records))
    return [library.add(replace(r, header=h)) for r, h in zip(records, dated, strict=True)]


def is_true(deed, record):
    kind, doer, target, day = deed
    events, result = record.events, record.result
    falls = [i for i, e in enumerate(events) if isinstance(e, ev.NightFell)]
    today = events[falls[day - 1] : [*falls, None][day]]
    pair, winners = {doer, target}, set(result.winners)
    in_pack = all(result.roles[seat - 1].spec.in_pack for seat in pair)

    def among(kinds, log=today):
        return [event for event in log if type(event) in kinds]

    def aimed(*kinds):
        return [e for e in among(kinds) if (e.seat, e.target) == (doer, target)]

    def said(seat, log=events):
        return [s for e in among([ev.Spoke], log) if e.seat == seat for s in e.speech.stances]

    def won_by_vote(outcome, ask):
        ballots = [e for e in among([ev.BallotCounted]) if e.kind is ask]
        return outcome(target) in today and (doer, target) in ballots[-1].votes

    attacks = [e for e in among([ev.PackVoted]) if e.target == target]
    died = any(target in dawn.dead for dawn in among([ev.Dawn]))
    charges = [s for e in among([ev.Spoke]) for s in e.speech.stances if is_charge(s)]
    checks = {
        DeedKind.SOLD_OUT: lambda: in_pack and won_by_vote(ev.Exiled, AskKind.VOTE),
        DeedKind.VOTED_OUT: lambda: won_by_vote(ev.Exiled, AskKind.VOTE),
        DeedKind.ELECTED: lambda: won_by_vote(ev.SheriffElected, AskKind.ELECT),
        DeedKind.LOVERS: lambda: any(pair == {*e.lovers} for e in among([ev.Bound], events)),
        DeedKind.TOOK_ALONG: lambda: aimed(ev.Taken),
        DeedKind.SHOT: lambda: aimed(ev.Shot),
        DeedKind.DUELLED: lambda: aimed(ev.Duelled),
        DeedKind.POISONED: lambda: aimed(ev.Poisoned) and died,
        DeedKind.SAVED: lambda: aimed(ev.Healed, ev.Protected, ev.Lulled) and attacks and not died,
        DeedKind.GUARDED: lambda: aimed(ev.Protected) and not died,
        DeedKind.KILLED: lambda: died and any((doer, target) in e.votes for e in attacks),
        DeedKind.UNMASKED: lambda: aimed(ev.Checked) and result.roles[target - 1].is_wolf,
        DeedKind.CLEARED: lambda: any(not check.is_wolf for check in aimed(ev.Checked)),
        DeedKind.BADGE: lambda: ev.BadgePassed(doer, target) in today,
        DeedKind.RIVALS: lambda: all(
            Stance(StanceKind.CLAIM, role=Role.SEER) in said(seat) for seat in pair
        ),
        DeedKind.DEFENDED: lambda: (
            Stance(StanceKind.TRUST, target) in said(doer, today)
            and any(charge.seat == target for charge in charges)
        ),
        DeedKind.FOOLED: lambda: (
            has_lied(doer, said(doer, today), record) and has_believed(target, doer, record)
        ),
        DeedKind.PACKMATES: lambda: in_pack,
        DeedKind.BEAT: lambda: pair & winners == {doer},
        DeedKind.WON_TOGETHER: lambda: pair <= winners,
        DeedKind.LOST_TOGETHER: lambda: winners and not pair & winners,
    }
    return doer != target and bool(checks[kind]())


def has_lied(seat, stances, record):
    """A report may be false in too many ways to list here. `test_lies.py` goes through them."""
    reports = ("checked_good", "checked_wolf", "saved", "poisoned", "protected")
    role = record.result.roles[seat - 1]
    return any(s.kind in reports or (s.kind == "claim" and s.role is not role) for s in stances)


def has_believed(seat, liar, record):
    speeches = [event for event in record.events if isinstance(event, ev.Spoke)]
    mine, theirs = (
        [s for e in speeches if e.seat == x for s in e.speech.stances] for x in (seat, liar)
    )
    framed = {stance.seat for stance in theirs if stance.kind is StanceKind.CHECKED_WOLF}
    ballots = [event for event in record.events if isinstance(event, ev.BallotCounted)]
    return (
        any(stance.kind in ("trust", "read") and stance.seat == liar for stance in mine)
        or ev.BadgePassed(seat, liar) in record.events
        or any((seat, liar) in each.votes for each in ballots if each.kind is AskKind.ELECT)
        or any((seat, other) in each.votes for each in ballots for other in framed)
    )


def test_every_deed_is_true_of_the_record_and_every_kind_occurs():
    seen = Counter()
    for record in many_matches():
        deeds = deeds_in(record)
        assert [deed for deed in deeds if not is_true(deed, record)] == []
        assert all(one.kind.rank <= other.kind.rank for one, other in pairwise(deeds))
        seen.update(deed.kind for deed in deeds)
    assert set(seen) == set(DeedKind)


def test_banter_tells_only_deeds_between_its_speakers_and_nobody_speaks_twice():
    for record in many_matches()[-60:]:
        lines, deeds = banter(record, EN), deeds_in(record)
        assert len({line.seat for line in lines}) == len(lines) <= 4
        assert len(lines) >= 2 or not record.result.winners
        for before, line in pairwise([None, *lines]):
            assert line.seat != record.header.user_seat
            if line.memory is None:
                assert (line.seat, line.to) == (before.to, before.seat)
                continue
            ways = {Doer.ME: [(line.seat, line.to)], Doer.YOU: [(line.to, line.seat)]}
            pairs = ways.get(line.memory.doer, [(line.seat, line.to), (line.to, line.seat)])
            assert any((line.memory.kind, *pair, line.memory.day) in deeds for pair in pairs)
            statements = EN.templates(f"memories.deed.{line.memory.kind}.{line.memory.doer}")
            told = [each.format(day=line.memory.day).lower() for each in statements]
            assert any(each in line.text.lower() for each in told)


def test_a_match_of_bots_alone_has_two_exchanges():
    record = with_occupant(played(1), 1, player="bot", personality=Personality.JOKER)
    assert [line.memory is None for line in banter(record, EN)] == [False, True] * 2


def test_an_unfinished_match_or_a_fork_feeds_no_memory(home):
    record, library = played(1), Library(home)
    cut = replace(record, entries=record.entries[:-1])
    given_up = replace(cut, entries=(*cut.entries, GaveUp()))
    assert deeds_in(cut) == deeds_in(given_up) == banter(given_up, EN) == []
    fork = replace(record, header=replace(record.header, parent=Parent("other", 9)))
    shelve(library, [cut, given_up, fork])
    assert read_meetings(library) == {}


def test_the_person_is_not_credited_with_what_a_stand_in_did():
    def minded(record, until):
        entries = [
            replace(entry, source=Source.STAND_IN)
            if isinstance(entry, Answered) and entry.seat == 1 and place < until
            else entry
            for place, entry in enumerate(record.entries)
        ]
        return replace(record, entries=tuple(entries))

    def mine(record):
        return {deed for deed in deeds_in(record) if 1 in (deed.doer, deed.target)}

    dropped, kept = set(), set()
    for record in map(played, range(4)):
        assert mine(minded(record, len(record.entries))) == set()
        later = minded(record, record.entries.index(ev.NightFell(2)))
        assert set(deeds_in(later)) - mine(later) == set(deeds_in(record)) - mine(record)
        assert not any(d.day == 1 and not d.kind.is_mutual for d in mine(later))
        dropped |= mine(record) - mine(later)
        kept |= mine(later)
    assert dropped
    assert kept


def test_a_friend_who_wore_a_face_is_not_that_character(home):
    record = with_occupant(played(1), 2, player=GUEST)
    shelve(Library(home), [record])
    assert record.header.occupants[1].character not in read_meetings(Library(home))
    assert all(2 not in (line.seat, line.to) for line in banter(record, EN))


@pytest.mark.parametrize("language", Language)
def test_every_voice_can_tell_every_memory_and_a_name_is_only_text(language):
    words, name = Words(language), "{0}{fact}<b>"
    doers = {True: [Doer.WE], False: [Doer.YOU, Doer.ME]}
    memories = [Memory(kind, doer, 2) for kind in DeedKind for doer in doers[kind.is_mutual]]
    assert len({plainly(memory, words) for memory in memories}) == len(memories)
    heard = {}
    for personality, turn in product(Personality, range(4)):
        voice = Voice(Occupant("Ilse", "bot", "ilse", personality), words, turn)
        for memory in memories:
            text = voice.say(memory.feeling, Occupant(name, PERSON), voice.statement(memory))
            assert voice.statement(memory)[1:] in text
            assert "{" not in text.replace(name, "")
        for occasion in ("hello", "excuse", "welcome", "agree", *Feeling):
            text = voice.say(occasion, Occupant(name, PERSON), "it")
            assert heard.setdefault(text, personality) is personality
    assert any(name in text for text in heard)


@pytest.mark.parametrize("language", Language)
def test_ten_evenings_bring_true_greetings_and_few_repeats(home, language):
    library, words, said = Library(home), Words(language), []
    for record in map(played, range(10)):
        occupants, meetings = record.header.occupants, read_meetings(library)
        lines = greetings(occupants, 1, meetings, words)
        assert len({line.seat for line in lines} - {1}) == 3
        for line in lines:
            speaker = occupants[line.seat - 1]
            if ours := meetings.get(speaker.character):
                assert re.search(LAST_TIME[language], line.text)
                assert line.memory in (None, *ours[0].memories[:1])
            else:
                hellos = words.templates(f"cast_voices.{speaker.personality}.hello")
                assert line.text in [hello.format(you="Sam") for hello in hellos]
        said += [line.text for line in lines]
        shelve(library, [record])
    assert len(set(said)) >= 28


def again_and_again(library, times):
    """The same match, in which the person votes a character out. Gives a table for the two."""
    record, deed = next(
        (record, deed)
        for record in map(played, range(10))
        for deed in deeds_in(record)
        if deed[:2] == (DeedKind.VOTED_OUT, 1)
        and deed == next(d for d in deeds_in(record) if {d.doer, d.target} == {1, deed.target})
    )
    shelve(library, [with_occupant(record, 1, name="x" * (n + 1)) for n in range(times)])
    return record.header.occupants[0], record.header.occupants[deed.target - 1]


def test_a_tally_is_told_only_once_every_match_is_recalled(home):
    library = Library(home)
    table = again_and_again(library, 3)
    meetings = read_meetings(library, most_new=2)
    assert [m.memories is None for m in meetings[table[1].character]] == [False, False, True]
    assert "voted me out twice" not in greetings(table, 1, meetings, EN)[0].text
    meetings = read_meetings(library, most_new=2)
    assert is_all_recalled(ours := meetings[table[1].character])
    assert tallies(ours)[DeedKind.VOTED_OUT, Doer.YOU] == 3
    assert "you've voted me out three times" in greetings(table, 1, meetings, EN)[0].text


def test_a_match_is_read_once_and_the_index_can_be_lost(home, monkeypatch):
    library, read = Library(home), []
    first, second = shelve(library, [played(1), played(2)])
    meetings = read_meetings(library)
    monkeypatch.setattr(deed_index, "deeds_in", lambda r: read.append(r) or deeds_in(r))
    assert (read_meetings(library), len(read)) == (meetings, 0)
    os.utime(first, (1e9, 1e9))
    assert (read_meetings(library), len(read)) == (meetings, 1)
    (library.folder / "deeds.json").write_text("{")
    assert (read_meetings(library), len(read)) == (meetings, 3)
    second.unlink()
    assert {m.path for each in read_meetings(library).values() for m in each} == {first}
