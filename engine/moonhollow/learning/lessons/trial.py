"""The gate for a lesson in words: a model plays its role with the lesson, and without."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from moonhollow.background import Cancelled
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import (
    Subject,
    Trial,
    TrialEvidence,
    TrialOutcome,
    TrialReason,
)
from moonhollow.learning.store.lessons import Lesson, LessonStatus, for_prompt
from moonhollow.learning.training.gate import verdict
from moonhollow.learning.training.opponent_pool import OpponentPool, TrainingMatch, has_won
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table
from moonhollow.players.skills import Skills
from moonhollow.records.entries import Answered, Header, MatchRecord, Source
from moonhollow.rules.boards import BOARDS, Board, Role
from moonhollow.rules.events import Winner
from moonhollow.rules.lots import derive
from moonhollow.stats import Score
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError

_ROUND = 4
"""Pairs between looks at the score. It is small, since a model's matches cost money."""
_STATUS = {TrialOutcome.ACCEPTED: LessonStatus.PASSED, TrialOutcome.REJECTED: LessonStatus.REJECTED}


def find_lesson(store: Store, lesson_id: str) -> Lesson:
    for role in Role:
        for lesson in store.lessons(role):
            if lesson.id == lesson_id:
                return lesson
    raise InputError("learning.errors.no_lesson", id=lesson_id)


def try_lesson(
    store: Store,
    lesson: Lesson,
    player: str,
    games: int,
    *,
    board: Board | None = None,
    language: Language = Language.EN,
    seed: int = 0,
    play: Callable[[Header], MatchRecord] = play_match,
    on_progress: Callable[[Score], None] = lambda _: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Trial:
    """The player takes the seats of the lesson's role, and bots the rest, for at most `games`.

    The trial is recorded, and the lesson is marked with its result.
    """
    role, latest = lesson.role, store.current()
    board = board or next(each for each in BOARDS.values() if role in each.roles)
    if role not in board.roles:
        raise InputError("errors.no_such_role")
    seed = derive(seed, f"lesson/{store.history.read().count}")
    pool = OpponentPool.of(store, latest, role.side, board, seed)
    bots = [member for member in pool.members if member.is_all_bots]
    without = for_prompt((x for x in store.lessons_for(role) if x.id != lesson.id), language)

    def header(match: TrainingMatch, lessons: tuple[str, ...]) -> Header:
        seats = {seat: player for seat, dealt in enumerate(match.setup.roles, 1) if dealt is role}
        skills = {player: Skills(lessons={role: lessons}), **match.header(pool.incumbent).skills}
        return replace(cast_table(match.setup, language, seats), skills=skills)

    score, pairs = Score(), games // 2
    with suppress(Cancelled):  # `play` may raise it, in the middle of a match.
        while not (_verdict(score, pairs) or cancelled()):
            match = pool.match("gate", score.pairs, bots)
            taught = header(match, (lesson.text_in(language), *without))
            if (result := _compare(play, role, taught, header(match, without))) is None:
                raise InputError("learning.errors.player_failing", player=player)
            score += result
            on_progress(score)
    trial = Trial(
        side=role.side,
        subject=Subject.LESSON,
        reason=_verdict(score, pairs) or TrialReason.OUT_OF_GAMES,
        evidence=TrialEvidence(0, score, board.name, seed, player[-120:]),
        incumbent=latest.number,
        lesson=lesson.id,
        sources=lesson.sources,
    )
    with store.locked():
        trial = store.add_trial(trial)
        store.update_lessons(role, lambda lessons: [_marked(x, lesson, trial) for x in lessons])
    return trial


def _verdict(score: Score, most_pairs: int) -> TrialReason | None:
    is_due = score.pairs % _ROUND == 0 or score.pairs >= most_pairs
    return verdict(score, most_pairs) if is_due else None


def _compare(
    play: Callable[[Header], MatchRecord], role: Role, candidate: Header, incumbent: Header
) -> Score | None:
    """None if the player mostly failed to answer: that is no evidence about a lesson."""
    records = play(candidate), play(incumbent)
    failures = [
        entry.source is not Source.PLAYER
        for record in records
        for entry in record.entries
        if isinstance(entry, Answered) and candidate.setup.roles[entry.seat - 1] is role
    ]
    if 2 * sum(failures) > len(failures):
        return None
    return Score.of(*(_has_won(role, record) for record in records))


def _marked(lesson: Lesson, tried: Lesson, trial: Trial) -> Lesson:
    """One that was reworded during its trial is no longer what was tried."""
    if (lesson.id, lesson.text) != (tried.id, tried.text) or trial.outcome not in _STATUS:
        return lesson
    return replace(lesson, status=_STATUS[trial.outcome], evidence=trial.evidence)


def _has_won(role: Role, record: MatchRecord) -> bool:
    if not role.spec.wins_by_exile:
        return has_won(role.side, record)
    return record.result is not None and record.result.winner is Winner.JESTER
