from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, timezone
from itertools import accumulate

from hypothesis import given, settings
from hypothesis import strategies as st

from moonhollow.progress.file import ProgressFile
from moonhollow.puzzles.record import Attempt, PuzzleRecord, daily_key, ladder_key

START = datetime(2027, 3, 1, 12, tzinfo=UTC)
DAY = timedelta(days=1)
SOLVED = Attempt(is_solved=True)


def zone(hours):
    return timezone(timedelta(hours=hours))


def solved_at(*moments, record=None):
    record = record or PuzzleRecord()
    for now in moments:
        record = record.with_attempt(daily_key(now.date()), SOLVED).with_streak_kept(
            now.date(), now
        )
    return record


def days(*numbers):
    return [START + DAY * number for number in numbers]


zones = st.integers(-48, 56).map(lambda quarters: zone(quarters / 4))
moments = st.builds(
    lambda hours, tz: (START + DAY * hours / 24).astimezone(tz), st.integers(0, 200), zones
)
attempts = st.builds(
    Attempt,
    st.frozensets(st.sampled_from([(1, 2), (2, 3), (3, 4)])),
    st.frozensets(st.integers(0, 5)),
    st.booleans(),
    st.booleans(),
)
records = st.builds(
    lambda tried, solves: solved_at(*solves, record=PuzzleRecord(tried)),
    st.dictionaries(st.integers(1, 3).map(ladder_key), attempts),
    st.lists(moments, max_size=5),
)


@settings(max_examples=40)
@given(records, records, records, moments)
def test_merging_is_in_any_order_and_loses_nothing(one, two, three, now):
    both = one.merged(two)
    assert both == two.merged(one) == both.merged(one) == both.merged(both)
    assert both.merged(three) == one.merged(two.merged(three))
    assert both.rung >= one.rung
    assert both.streak.length(START) >= one.streak.length(START) or not one.streak.stamps
    assert both.today(now).is_solved >= one.today(now).is_solved
    for key, attempt in one.attempts.items():
        assert both.attempt(key).wrong_packs >= attempt.wrong_packs
        assert both.attempt(key).hints >= attempt.hints
        assert both.attempt(key).is_solved >= attempt.is_solved


def test_a_streak_counts_days_running_and_waits_for_today():
    record = solved_at(*days(0, 1, 2))
    assert [record.today(now) for now in days(2, 3, 4)] == [(True, 3), (False, 3), (False, 0)]
    assert solved_at(*days(4), record=record).today(*days(4)) == (True, 1)
    assert PuzzleRecord().today(datetime.now()) == (False, 0)


def test_giving_up_keeps_no_streak():
    record = PuzzleRecord().with_attempt(daily_key(START.date()), Attempt(gave_up=True))
    assert record.with_streak_kept(START.date(), START).today(START) == (False, 0)


def test_a_puzzle_finished_after_midnight_counts_for_its_own_day():
    day, late = date(2027, 3, 2), datetime(2027, 3, 3, 0, 5, tzinfo=UTC)
    record = solved_at(START).with_attempt(daily_key(day), SOLVED).with_streak_kept(day, late)
    assert record.today(late) == (False, 2)


@given(st.integers(0, 23), st.lists(st.tuples(st.integers(1, 24), zones), min_size=1, max_size=12))
def test_whoever_looks_in_daily_keeps_the_streak_through_any_travel(hour, legs):
    record, streak = PuzzleRecord(), 0
    for hours, (_, tz) in zip(accumulate(wait for wait, _ in legs), legs, strict=True):
        now = (START + timedelta(hours=hour + hours)).astimezone(tz)
        assert record.today(now).streak >= streak
        record = solved_at(now, record=record)
        assert record.today(now).streak >= max(streak, 1)
        streak = record.today(now).streak


def test_a_day_skipped_at_the_date_line_is_excused_but_a_day_missed_is_not():
    boarding = datetime(2027, 3, 2, 21, tzinfo=zone(-8))
    record = solved_at(boarding - DAY, boarding)
    landing = (boarding + timedelta(hours=15)).astimezone(zone(13))
    assert landing.date() - boarding.date() == 2 * DAY
    assert solved_at(landing, record=record).today(landing + DAY) == (False, 3)
    assert record.today(landing + DAY) == (False, 0)


def test_daylight_saving_neither_breaks_a_streak_nor_forgives_a_missed_day():
    for before, after in ((-5, -4), (-4, -5)):
        record = solved_at(datetime(2027, 3, 13, 0, 1, tzinfo=zone(before)))
        assert record.today(datetime(2027, 3, 14, 23, 59, tzinfo=zone(after))).streak == 1
        assert record.today(datetime(2027, 3, 15, 12, tzinfo=zone(after))).streak == 0


@given(st.integers(-4000, 4000), st.booleans())
def test_a_clock_that_is_changed_and_restored_loses_nothing(wrong_by, solves):
    record, wrong = solved_at(*days(0, 1, 2)), START + DAY * (2 + wrong_by)
    record = solved_at(wrong, record=record) if solves else record
    record = record.with_streak_kept(wrong.date(), wrong)
    assert wrong_by > 0 or record.today(wrong).streak >= 3
    assert solved_at(*days(3), record=record).today(*days(3)).streak >= 4


@given(st.integers(20, 4000), st.sampled_from([-1, 1]), st.integers(1, 5))
def test_days_spent_on_a_wrong_dates_puzzles_are_excused(wrong_by, way, count):
    strays = (3 + way * wrong_by + day for day in range(count))
    record = solved_at(*days(0, 1, 2, *strays, 3 + count))
    assert record.today(*days(3 + count)).streak == max(4, count * (way > 0))


def test_the_ladder_goes_on_after_a_solve_or_a_surrender():
    record = PuzzleRecord({ladder_key(1): SOLVED, ladder_key(2): Attempt(gave_up=True)})
    assert record.with_attempt(ladder_key(3), Attempt(hints=frozenset({0}))).rung == 3


def test_the_record_comes_back_from_the_progress_file(home):
    tried = Attempt(frozenset({(2, 5)}), frozenset({0, 1}))
    record = solved_at(START.astimezone(zone(-9.5)), START + DAY).with_attempt("ladder-1", tried)
    ProgressFile(home).update(lambda progress: replace(progress, puzzles=record))
    assert ProgressFile(home).read().puzzles == record
