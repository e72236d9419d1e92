"""The person's say over being watched: their habits, and the plays mined from their matches."""

from dataclasses import replace

from moonhollow.learning.guests import GuestBook
from moonhollow.learning.habits import HabitBook
from moonhollow.learning.reports.story import ideas_on_trial
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import History
from moonhollow.learning.training.stages import TrainingState, training_in
from moonhollow.players.plays import Origin


def watch_person(store: Store, *, on: bool) -> None:
    """While it is off nothing is noted, used or tried. The notes are kept."""
    with store.locked():
        HabitBook(store).switch(on)
        if not on:
            _withdraw_ideas(store)


def forget_person(store: Store) -> None:
    """Only a play that has passed the gate stays, since generations never change."""
    with store.locked():
        HabitBook(store).wipe()
        GuestBook(store).wipe()
        _withdraw_ideas(store)
        store.history.update(History.without_the_person)


def _withdraw_ideas(store: Store) -> None:
    def withdrawn(training: TrainingState) -> TrainingState:
        is_theirs = any(each.origin is Origin.PERSON for each in ideas_on_trial(training.stage))
        return replace(training, stage=None) if is_theirs else training

    store.update_hints(lambda hints: [each for each in hints if each.origin is not Origin.PERSON])
    training_in(store).update(withdrawn)
