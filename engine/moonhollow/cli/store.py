"""The skill store, for the commands that use it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from moonhollow.cli.output import mistakes_reported, warn
from moonhollow.learning.reports.figures import point_of
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Trial
from moonhollow.learning.store.generations import Generation, SidePolicy, Strengths
from moonhollow.players.play_sentences import sentence
from moonhollow.records.settings import load_settings
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Language, Words


@contextmanager
def store_opened(language: Language) -> Iterator[tuple[Store, Words]]:
    """Within this a mistake is reported, and after it any damaged file."""
    with mistakes_reported(language) as words:
        store = Store(load_settings().data_path)
        yield store, words
        for notice in store.take_notices():
            warn(notice.message(words))


def trial_json(trial: Trial) -> dict[str, object]:
    return {"outcome": trial.outcome, **trial.evidence.score.gain._asdict(), **asdict(trial)}


def plays_json(policy: SidePolicy, words: Words) -> list[dict[str, object]]:
    return [
        {
            "side": idea.side,
            **play._asdict(),
            "sentence": sentence(play, idea.side, words),
            "origin": idea.origin,
            "matches": [source.match for source in idea.sources],
        }
        for idea in (learned.idea for learned in policy.ideas)
        for play in idea.plays
    ]


def strength_json(generation: Generation, strengths: Strengths) -> dict[Side, object]:
    points = {side: point_of(generation, side, strengths) for side in Side}
    return {
        side: p and {"games": p.games, **p.rate._asdict(), "earlier_bot": p.is_outdated}
        for side, p in points.items()
    }
