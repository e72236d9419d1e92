"""Things to fill a store with, without playing for them."""

from moonhollow.learning.store.evidence import (
    MatchMoment,
    Subject,
    Trial,
    TrialEvidence,
    TrialReason,
)
from moonhollow.learning.store.generations import LearnedValue, SidePolicy, Strength
from moonhollow.learning.store.lessons import Lesson, LessonOrigin
from moonhollow.learning.training.lessons import update_training_lessons
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side
from moonhollow.stats import Score
from moonhollow.text.catalogue import Language

EVIDENCE = TrialEvidence(1, Score(600, 130, 70), "classic9", 7)
TELL = "vote:any>wolf"


def policy(tells=None, **tactics):
    learned = {
        n: LearnedValue(x, EVIDENCE, (MatchMoment("match-1", 12),)) for n, x in tactics.items()
    }
    return SidePolicy(tactics=learned, tells=tells and LearnedValue(tells, EVIDENCE))


def lesson(
    id="a", text="Check the quiet ones.", role=Role.SEER, origin=LessonOrigin.REVIEW, **more
):
    return Lesson(id=id, role=role, text={Language.EN: text}, origin=origin, **more)


def trial(reason=TrialReason.NO_BETTER):
    return Trial(
        side=Side.WOLVES, subject=Subject.TACTICS, reason=reason, evidence=EVIDENCE, incumbent=0
    )


def stock(store):
    """Two generations, one for each side, with their strength, lessons and trials."""
    store.add_generation(Side.WOLVES, policy(attacks_self=0.3))
    store.add_generation(Side.VILLAGE, policy({TELL: 1.25}, strikes=0.05))
    store.strengths.write(
        {
            Side.VILLAGE: {0: Strength(1000, 500), 2: Strength(1000, 620)},
            Side.WOLVES: {0: Strength(1000, 500), 1: Strength(1000, 580)},
        }
    )
    store.add_lessons(Role.SEER, [lesson()])
    store.add_trial(trial())
    update_training_lessons(store)
    return store


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
