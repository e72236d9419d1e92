"""What passed the gate as lessons, so that people and models can use what the bots found."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from moonhollow.learning.repertoire import default_tactics, is_lesson_for
from moonhollow.learning.store import Store
from moonhollow.learning.store.generations import Generation
from moonhollow.learning.store.lessons import PROMPT_PLAYS, Lesson, LessonOrigin, LessonStatus
from moonhollow.players.play_sentences import sentence
from moonhollow.players.plays import Cue, Play, Verb
from moonhollow.players.skills import learns_with
from moonhollow.players.spec import BOT
from moonhollow.rules.boards import Role
from moonhollow.rules.roles.spec import Effect
from moonhollow.text.catalogue import Language, Words

_EFFECTS: Mapping[str, Effect] = {
    Verb.CHECK: Effect.CHECK,
    Verb.DUEL: Effect.DUEL,
    Verb.SLEEP: Effect.SLEEP,
    Verb.CHARM: Effect.CHARM,
    Verb.INSPECT: Effect.INSPECT,
    Verb.ATTACK: Effect.ATTACK,
    Verb.PROTECT: Effect.PROTECT,
    Verb.SAVE: Effect.HEAL,
    Verb.POISON: Effect.POISON,
    Verb.SHOOT: Effect.SHOOT,
}


def advice(tactic: str, more: bool, words: Words) -> str:
    return words(f"tactics.{tactic}.{'more' if more else 'less'}")


def update_training_lessons(store: Store) -> None:
    """Bring the lessons from training into step with the generation in force."""
    with store.locked():
        latest = store.current()
        for role in Role:
            due = [*play_lessons(latest, role)[:PROMPT_PLAYS], *_from_tactics(latest, role)]
            store.update_lessons(role, partial(_in_step, due))


def play_lessons(generation: Generation, role: Role) -> list[Lesson]:
    """One for every play that the role can make: the latest choices, then the weightiest reads."""
    policy = generation.policy(role.side)
    learned = {play: each for each in policy.ideas[::-1] for play in each.idea.plays}
    own = [play for play in learned if play.is_known and _is_for(role, play)]
    reads = sorted((play for play in own if play.tell), key=lambda play: -abs(play.weight))
    return [
        Lesson(
            id=f"{role}-{play.name}-{'more' if play.weight > 0 else 'less'}".replace(">", "_"),
            role=role,
            text={language: sentence(play, role.side, Words(language)) for language in Language},
            origin=LessonOrigin.TRAINING,
            status=LessonStatus.PASSED,
            sources=learned[play].idea.sources,
            evidence=learned[play].evidence,
        )
        for play in [*(play for play in own if not play.tell), *reads]
    ]


def _is_for(role: Role, play: Play) -> bool:
    """Every wolf reads the plain wolf's lessons."""
    if role.is_wolf or role.spec.wins_by_exile:
        return role.is_wolf and role is learns_with(role)
    if role.spec.insight and play.verb == Verb.CHECK:  # It does not choose whom.
        return False
    if play.verb in _EFFECTS:
        return role.can(_EFFECTS[play.verb])
    return role.has_power or not (play.verb == Verb.REVEAL or Cue.HAS_POWER in play.situation)


def _from_tactics(generation: Generation, role: Role) -> Iterator[Lesson]:
    """The furthest from generation 0 first."""
    tactics = generation.policy(role.side).tactics
    first = default_tactics()
    shifts = {name: x.value - first[name] for name, x in tactics.items() if name in first}
    for name, shift in sorted(shifts.items(), key=lambda item: -abs(item[1])):
        if shift and is_lesson_for(role, name):
            yield Lesson(
                id=f"{role}-{name}-{'more' if shift > 0 else 'less'}",
                role=role,
                text={language: advice(name, shift > 0, Words(language)) for language in Language},
                origin=LessonOrigin.TRAINING,
                status=LessonStatus.PASSED,
                sources=tactics[name].sources,
                evidence=tactics[name].evidence,
            )


def _in_step(due: list[Lesson], lessons: tuple[Lesson, ...]) -> list[Lesson]:
    known = {lesson.id: lesson for lesson in lessons}
    for lesson in lessons:
        if lesson.origin is LessonOrigin.TRAINING and all(lesson.id != each.id for each in due):
            known[lesson.id] = replace(lesson, status=LessonStatus.RETIRED)
    for lesson in due:
        old = known.setdefault(lesson.id, lesson)
        # One that the user reworded is theirs now, and one tried on a model keeps that result.
        is_tried = old.evidence is not None and old.evidence.player != BOT
        is_replaceable = old.status is LessonStatus.RETIRED or not is_tried
        if old.origin is LessonOrigin.TRAINING and is_replaceable:
            changes = replace(lesson, helpful=old.helpful, harmful=old.harmful)
            known[lesson.id] = replace(changes, disabled=old.disabled)
    return [*(known.pop(lesson.id) for lesson in due), *known.values()]
