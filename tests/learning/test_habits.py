from dataclasses import replace
from functools import cache
from random import Random

import pytest

from benchmarks.tricks import BaitsWithAPackmate, Scripted, is_first_speech, play
from moonhollow.analysis.decisions import prefix
from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import bot_tells
from moonhollow.learning.backup import reset
from moonhollow.learning.equipping import equip
from moonhollow.learning.guests import GuestBook
from moonhollow.learning.habits import (
    MOST_OTHERS,
    REMEMBERED,
    Habit,
    HabitBook,
    Notes,
    Sighting,
    describe_habit,
    habits_for_bots,
    spot_habits,
)
from moonhollow.learning.mining import players_of
from moonhollow.learning.privacy import forget_person
from moonhollow.match.seating import cast_table, place_person
from moonhollow.players.bot.habit_watch import HabitWatch
from moonhollow.players.habits import NOTHING, WAYS, Conduct, Trait, habit_name
from moonhollow.players.spec import BOT, GUEST, PERSON
from moonhollow.records.entries import Answered, Parent, Source
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Spoke
from moonhollow.rules.game import Setup
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.rules.views import seen_from
from moonhollow.text.catalogue import Language, Words
from tests.learning.stock import contents

W = Role.WEREWOLF
FALSE_HUNTER = habit_name(Trait.CLAIM, Role.HUNTER, W)


class ClaimsHunter(Scripted):
    def bend(self, move, turn, known):
        if not is_first_speech(turn):
            return move
        kinds = (StanceKind.SUSPECT, StanceKind.VOTE, StanceKind.TRUST, StanceKind.READ)
        opinions = [stance for stance in getattr(move, "stances", ()) if stance.kind in kinds]
        return Speech("", (Stance(StanceKind.CLAIM, role=Role.HUNTER), *opinions))


@cache
def false_hunters():
    return [play(ClaimsHunter, seed, W) for seed in range(6)]


@cache
def wary_notes():
    notes = Notes()
    for number, record in enumerate(false_hunters()):
        notes = notes.with_match(record, str(number))
    return notes


@pytest.fixture
def book(store):
    book = HabitBook(store)
    for number, record in enumerate(false_hunters()):
        book.learn(record, str(number))
    return book


def notes_of(*runs):
    """Whether the person ran for sheriff in each role, where others do one time in four."""
    sightings = [
        Sighting(str(number), role, {Trait.RACE: "ran" if ran else NOTHING})
        for number, (role, ran) in enumerate(runs)
    ]
    counts = {"ran": 25, NOTHING: 75}
    others = {habit_name(Trait.RACE, w, role): n for role in Role for w, n in counts.items()}
    return Notes(sightings=tuple(sightings), others=others)


def seated(store, role):
    setup, seat = place_person(Setup(seed=9), 4, role)
    return equip(cast_table(setup, Language.EN, {seat: PERSON}), store)


def test_conduct_keeps_the_first_of_each_trait_and_only_its_own_seats():
    began = next(e for e in false_hunters()[0].events if isinstance(e, Spoke))
    conduct = Conduct(1)
    for seat, *stances in (
        (2, Stance(StanceKind.CLAIM, role=Role.WITCH)),
        (1, Stance(StanceKind.TRUST, 1), Stance(StanceKind.SUSPECT, 5)),
        (1, Stance(StanceKind.CHECKED_GOOD, 3), Stance(StanceKind.SUSPECT, 6)),
    ):
        speech = Speech("", tuple(stances))
        conduct.learn(replace(began, seat=seat, kind=AskKind.SPEAK, speech=speech))
    assert conduct.shown == {
        Trait.CLAIM: NOTHING,
        Trait.CALL: NOTHING,
        Trait.OPENING: "accused",
        Trait.FOE: 5,
        Trait.LATE_CLAIM: Role.SEER,
        Trait.CHECK: "good",
        Trait.FRIEND: 3,
    }


def test_a_habit_in_one_role_points_to_that_role():
    notes = notes_of(*[(W, True)] * 6, *[(Role.VILLAGER, False)] * 6)
    (habit,) = spot_habits(notes)
    assert (habit.role, habit.way, habit.times) == (W, "ran", 6)
    weights = habits_for_bots(notes, 1).weights
    assert weights["race.ran:werewolf"] > 1 > 0 > weights["race.nothing:werewolf"]


def test_a_way_kept_in_every_role_points_to_none():
    notes = notes_of(*[(role, True) for role in (W, Role.VILLAGER, Role.SEER)] * 4)
    habits = habits_for_bots(notes, 1)
    assert len({habits.weights[habit_name(Trait.RACE, "ran", role)] for role in Role}) == 1
    assert habits.streaks == ()


def test_chance_is_seldom_taken_for_a_habit():
    rng, roles = Random(0), Setup().board.roles
    people = [[(rng.choice(roles), rng.random() < 0.25) for _ in range(30)] for _ in range(200)]
    assert sum(bool(spot_habits(notes_of(*runs))) for runs in people) <= 10


def test_a_streak_needs_the_last_three_matches_in_the_role():
    habit = [(W, True)] * 10
    assert "race.ran:werewolf" in habits_for_bots(notes_of(*habit, (Role.SEER, False)), 1).streaks
    assert habits_for_bots(notes_of(*habit, (W, False), (W, True)), 1).streaks == ()


def test_a_repeated_trick_gives_the_person_away_once_it_is_played():
    record = play(ClaimsHunter, 100, W)
    person, events = record.header.user_seat, seen_from("public", record.events)
    claim = next(i for i, e in enumerate(events) if isinstance(e, Spoke) and e.seat == person)

    def suspicion(seen):
        wariness, belief = (
            HabitWatch(habits_for_bots(wary_notes(), person)),
            Belief.public(seen, bot_tells()),
        )
        wariness.follow(seen)
        return belief.wolf[person], wariness.colour(belief).wolf[person]

    unaware, wary = suspicion(events[:claim])
    assert wary == pytest.approx(unaware)
    unaware, wary = suspicion(events[: claim + 1])
    assert wary / (1 - wary) > 20 * unaware / (1 - unaware)


@pytest.mark.parametrize("language", Language)
def test_a_bot_says_so_at_most_once_a_match(language):
    claimed = {"en": "the hunter", "zh": "猎人"}[language]
    trick, told_in = Words(language)("habits.did.claim.role", role=claimed), []
    for seed in range(100, 104):
        record = play(ClaimsHunter, seed, W, wary_notes(), language=language, prose=True)
        told_in.append(sum(trick in e.speech.text for e in record.events if isinstance(e, Spoke)))
    assert max(told_in) == 1


def test_only_new_finished_matches_played_blind_are_noted():
    record = false_hunters()[0]
    noted, header = Notes().with_match(record, "m"), record.header
    assert noted.with_match(record, "m") == noted != Notes()
    for other in (
        prefix(record, 30),
        replace(record, header=replace(header, seed_chosen=True)),
        replace(record, header=replace(header, parent=Parent("earlier", 30))),
        replace(record, header=cast_table(header.setup, Language.EN, {})),
    ):
        assert Notes().with_match(other, "m") == Notes()


def test_the_notes_stay_small_and_forget_a_dropped_habit():
    notes, plain = wary_notes(), [play(Scripted, seed, W) for seed in range(4)]
    for number in range(200):
        notes = notes.with_match(plain[number % 4], f"later-{number}")
    assert len(notes.sightings) == REMEMBERED
    assert max(notes.others.values()) <= MOST_OTHERS
    assert not any(habit.way == Role.HUNTER for habit in spot_habits(notes))


def test_what_bots_are_told_is_the_same_whatever_the_persons_role(book, store):
    skills = [seated(store, role).skills for role in (W, Role.SEER)]
    assert skills[0] == skills[1]
    assert FALSE_HUNTER in skills[0][BOT].habits.streaks
    assert equip(cast_table(Setup(), Language.EN, {}), store).skills == {}


def test_switched_off_nothing_is_noted_or_used_and_nothing_is_lost(book, store):
    book.switch(False)
    book.learn(false_hunters()[0], "another")
    assert (seated(store, W).skills, book.matches) == ({}, 6)
    book.switch(True)
    assert seated(store, W).skills


def test_a_wipe_leaves_no_trace_even_in_a_damaged_copy(book, store):
    path = store.folder / "personal" / "habits.json"
    path.write_bytes(path.read_bytes()[:-20])
    book.wipe()
    assert seated(store, W).skills == {}
    assert not any(b"hunter" in data for data in contents(store.folder).values())


def test_a_reset_forgets_the_person_but_not_what_they_turned_off(book, store):
    book.switch(False)
    store.asks_models.write(False)
    reset(store)
    assert (book.matches, book.is_on, store.asks_models.read()) == (0, False, False)


def test_the_command_shows_switches_and_wipes(moonhollow, book):
    assert "claimed to be the Hunter straight away" in moonhollow("skills", "habits").out
    assert "Habits are off" in moonhollow("skills", "habits", "--off").out
    assert "nothing on you" in moonhollow("skills", "habits", "--on", "--wipe").out


@pytest.mark.parametrize("language", Language)
def test_every_habit_has_words(language):
    said = set()
    for trait, ways in WAYS.items():
        for way in ways:
            counts = tuple(5 * (each == way) for each in ways)
            habit = Habit(trait, W, counts, (1 / len(ways),) * len(ways), 0.9)
            told = describe_habit(habit, Words(language))
            assert (
                way not in Role.__members__.values()
                or Words(language)(f"roles.{way}.a_name") in told
            )
            said.add(told)
    assert len(said) == sum(map(len, WAYS.values()))


def test_a_trick_that_the_whole_pack_shares_is_still_the_persons_habit():
    notes = Notes()
    for seed in range(6):
        notes = notes.with_match(play(BaitsWithAPackmate, seed, W), str(seed))
    assert (Trait.VICTIM, "wolf") in [(each.trait, each.way) for each in spot_habits(notes)]


def as_guest(record):
    occupants = (
        replace(o, player=GUEST) if o.player == PERSON else o for o in record.header.occupants
    )
    return replace(record, header=replace(record.header, occupants=tuple(occupants)))


def test_a_guests_habits_are_kept_by_name_apart_from_the_users_until_they_are_wiped(store):
    guests = GuestBook(store)
    for number, record in enumerate(map(as_guest, false_hunters())):
        HabitBook(store).learn(record, str(number))
        guests.learn(record, str(number), record.header.people)
    assert HabitBook(store).matches == 0
    (seat,) = (header := record.header).people
    (habits,) = guests.equip(header, [seat]).skills[BOT].guests_habits
    assert (habits.seat, FALSE_HUNTER in habits.streaks) == (seat, True)
    forget_person(store)
    assert guests.equip(header, [seat]) == header


@pytest.mark.parametrize(
    ("damaged", "forget"),
    [
        ("guests.json", lambda store, name: GuestBook(store).forget([name])),
        ("guests.*", lambda store, _: forget_person(store)),
    ],
)
def test_a_guest_who_is_forgotten_is_not_left_in_a_damaged_copy(store, home, damaged, forget):
    record = as_guest(false_hunters()[0])
    GuestBook(store).learn(record, "1", record.header.people)
    (name,) = GuestBook(store).names
    for path in home.rglob(damaged):
        path.write_bytes(path.read_bytes()[:-9])
    forget(store, name)
    files = sorted(home.rglob("guests.*"))
    assert [path.name for path in files] == ["guests.json", "guests.spare"]
    assert not any(f'"{name}"' in path.read_text("utf-8") for path in files)


def test_what_a_bot_did_in_the_persons_seat_is_no_habit_of_theirs():
    record = false_hunters()[0]
    minded = Answered(record.header.user_seat, 99, AskKind.VOTE, None, "", Source.STAND_IN)
    record = replace(record, entries=(*record.entries, minded))
    assert (Notes().with_match(record, "1"), players_of(record)) == (Notes(), {})
