import pickle
from dataclasses import replace

import pytest

from moonhollow.analysis.decisions import prefix
from moonhollow.analysis.jobs import JobRunner
from moonhollow.analysis.review import Effort
from moonhollow.background import Cancelled
from moonhollow.learning.after_match import after_match
from moonhollow.learning.habits import HabitBook
from moonhollow.learning.lessons.from_models import LessonRequester
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table
from moonhollow.players.spec import PERSON
from moonhollow.records.settings import Settings
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Board, Role, Rules
from moonhollow.rules.game import Setup
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from tests.learning.matches import BRIEF, scripted
from tests.learning.stock import contents

W, V = Role.WEREWOLF, Role.VILLAGER
ENOUGH = Effort(decisions=6, rounds=64, hindsight_rounds=1)


@pytest.fixture(scope="module")
def blunder():
    """The person, a lone wolf, never attacks and is voted out."""
    board = Board("five", (W, Role.SEER, V, V, V), Rules(sheriff=False))
    record = scripted(Setup(board, 0, board.roles), {AskKind.CHECK: 1, AskKind.VOTE: 1})
    return replace(record, header=cast_table(record.header.setup, Language.EN, {1: PERSON}))


def test_a_match_teaches_lessons_hints_and_habits_and_says_so(store, blunder):
    learned = pickle.loads(pickle.dumps(after_match(blunder, "m1", store, effort=ENOUGH)))
    assert "werewolf-spare_the_pack" in [lesson.id for lesson in store.lessons(W)]
    assert set(store.hints.read()) >= set(learned.hints) != set()
    assert HabitBook(store).matches == 1
    for words in map(Words, Language):
        assert any(words("review.maxim.spare_the_pack") in line for line in learned.lines(words))


def test_a_second_call_changes_nothing_even_after_a_kill_before_the_mark(store, blunder):
    after_match(blunder, "m1", store, effort=ENOUGH)
    before = contents(store.folder)
    again = after_match(blunder, "m1", store)
    assert again.lines(Words()) == ["They have already learned from this match."]
    for mark in (*store.folder.glob("personal/reviewed.*"), *store.folder.glob("training.*")):
        mark.unlink()
    assert after_match(blunder, "m1", store, effort=ENOUGH).lessons == ()
    assert contents(store.folder) == before


def test_a_cancelled_review_is_taken_up_again(store, blunder):
    with pytest.raises(Cancelled):
        after_match(blunder, "m1", store, runner=JobRunner(cancelled=lambda: True))
    assert (store.reviewed(), HabitBook(store).matches) == ((), 1)
    assert after_match(blunder, "m1", store, effort=BRIEF).is_new
    assert HabitBook(store).matches == 1


def test_an_unfinished_match_is_refused_and_nothing_is_written(store, blunder):
    with pytest.raises(InputError, match="finished"):
        after_match(prefix(blunder, 12), "m1", store)
    assert not store.folder.exists()


@pytest.mark.parametrize("language", Language)
def test_the_mock_is_asked_once_a_seat_and_only_on_request(store, language):
    record = play_match(cast_table(Setup(BOARDS["party6"], 3), language, {1: "mock", 2: "mock"}))
    assert after_match(record, "m1", store, effort=BRIEF).spent.calls == 0
    requester = pickle.loads(pickle.dumps(LessonRequester(Settings())))
    learned = after_match(record, "m2", store, effort=BRIEF, requester=requester)
    assert (learned.spent.calls, learned.problems) == (2, ())


def test_a_model_that_is_gone_is_named_and_the_rest_is_learned(store, blunder):
    header = cast_table(blunder.header.setup, Language.EN, {2: "llm@gone"})
    record, requester = replace(blunder, header=header), LessonRequester(Settings())
    learned = after_match(record, "m1", store, effort=ENOUGH, requester=requester)
    assert learned.lessons
    assert "gone" in pickle.loads(pickle.dumps(learned)).lines(Words())[-1]
