"""An arena run: so many deals of one contest, or of every pairing of a leaderboard's entrants."""

import asyncio
import hashlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version
from itertools import permutations
from math import ceil
from pathlib import Path
from uuid import uuid4

from pydantic_core import to_json

from moonhollow.arena.matches import Contest
from moonhollow.arena.plugins import PLUGIN_PROCESSES, is_plugin
from moonhollow.arena.tally import Scorer, Tally
from moonhollow.background import Cancelled
from moonhollow.match.seating import find_factory, seating_for
from moonhollow.players.player import Seating
from moonhollow.players.skills import Skills
from moonhollow.players.spec import RANDOM, parse_player
from moonhollow.providers.connect import list_models
from moonhollow.records.model_settings import profile_for
from moonhollow.records.settings import Settings, load_settings
from moonhollow.rules.boards import Board
from moonhollow.text.errors import InputError
from moonhollow.workers import Pool, results_of

MAX_ENTRANTS = 8


@dataclass(frozen=True, slots=True)
class Run:
    """What is to be played. Two runs that are equal give the same results."""

    contest: Contest
    deals: int
    entrants: tuple[str, ...] = ()
    """For a leaderboard: each is the village against each other's wolves, on every deal."""
    identities: Mapping[str, str] = field(default_factory=dict)
    """What stands behind a name that may come to mean something else: a model, or source code."""
    release: str = ""
    """The version of Moonhollow that plays it."""

    @classmethod
    def leaderboard(cls, contest: Contest, deals: int, entrants: Sequence[str]) -> "Run":
        if not 2 <= len(set(entrants)) == len(entrants) <= MAX_ENTRANTS:
            raise InputError("arena.errors.entrants", most=MAX_ENTRANTS)
        return cls(contest, deals, tuple(entrants))

    def __post_init__(self) -> None:
        if not set(self.contest.seats) <= set(self.contest.board.seats):
            raise InputError("errors.no_such_seat", seats=len(self.contest.board.seats))

    @property
    def is_outdated(self) -> bool:
        """Whether another version began it, whose bots may play differently."""
        return self.release not in ("", version("moonhollow"))

    @property
    def players(self) -> tuple[str, ...]:
        return self.entrants or self.contest.players

    @property
    def contests(self) -> list[Contest]:
        pairs = permutations(self.entrants, 2)
        return [replace(self.contest, village=a, wolves=b) for a, b in pairs] or [self.contest]

    @property
    def games(self) -> int:
        return self.deals * len(self.contests)

    @property
    def uses_real_model(self) -> bool:
        return any(map(_is_real_model, self.players))

    @property
    def batch(self) -> int:
        """Deals in a task: enough to be worth sending, and few enough to stop or save soon."""
        if self.uses_real_model:
            return 1
        if any(parse_player(player).model or is_plugin(player) for player in self.players):
            matches = 4
        else:
            matches = 500 if self.players == (RANDOM,) else 20
        return ceil(matches / len(self.contests))

    @property
    def fingerprint(self) -> str:
        """The same for runs whose matches are the same, however many they play."""
        return hashlib.sha256(to_json(replace(self, deals=0))).hexdigest()[:16]

    def sample_seat(self) -> tuple[Seating, Board]:
        """Where a plugin is made once, to learn which files it reads."""
        return seating_for(self.contest.header(0), 1), self.contest.board

    def checked(self, settings: Settings) -> "Run":
        """With its identities. Refuses a player that cannot play, before anything is paid for."""
        identities = {}
        for player in self.players:
            if parse_player(player).model:
                identities[player] = _model_identity(player, settings)
            elif is_plugin(player):
                with _plugins_of(uuid4(), {}):
                    identities[player] = PLUGIN_PROCESSES.of(player).try_out(*self.sample_seat())
            else:
                find_factory(player)
        return replace(self, identities=identities, release=version("moonhollow"))

    def with_skills(self, skills: Mapping[str, Skills]) -> "Run":
        return replace(self, contest=replace(self.contest, skills=skills))

    def unchanged_settings(self) -> Settings:
        """Settings are read for each match, and a profile may have been edited since the start."""
        settings = load_settings()
        for player, identity in self.identities.items():
            if parse_player(player).model and _model_identity(player, settings) != identity:
                raise InputError("arena.errors.player_changed", player=player)
        return settings

    def model_match_file(self, folder: Path, match: int) -> Path | None:
        """Where a match is kept, if it costs money. Matches count from 0, deal by deal."""
        contests = self.contests
        uses_real_model = any(map(_is_real_model, contests[match % len(contests)].players))
        return folder / f"{match + 1:05}.jsonl" if uses_real_model else None


@dataclass(frozen=True, slots=True)
class RunProgress:
    """How far a run has come."""

    run: Run
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0.0
    """Spent playing, without start-up."""

    @property
    def is_finished(self) -> bool:
        return self.tally.deals >= self.run.deals

    @property
    def batches_left(self) -> int:
        """At least 1. More workers than this would have nothing to do."""
        return max(1, ceil((self.run.deals - self.tally.deals) / self.run.batch))


def play_batches(
    progress: RunProgress, pool: Pool, model_matches: Path, cancelled: Callable[[], bool]
) -> Iterator[RunProgress]:
    """The progress after each further batch, which is the same whatever the pool."""
    run, ticket, size = progress.run, uuid4(), progress.run.batch
    if run.is_outdated:
        raise InputError("arena.errors.run_changed")
    starts = range(progress.tally.deals, run.deals, size)
    batches = (range(start, min(start + size, run.deals)) for start in starts)
    # A worker is not asked to stop: it is ended.
    stop = _never if pool.executor else cancelled
    tasks = (partial(_play_batch, run, deals, ticket, model_matches, stop) for deals in batches)
    results, began = results_of(tasks, pool.executor, cancelled, lambda: 4 * pool.size()), 0.0
    with _plugins_of(ticket, run.identities), suppress(Cancelled):
        for tally, seconds in results:
            # From when the first batch began, which leaves out the workers' start-up.
            began = began or time.perf_counter() - seconds - progress.seconds
            progress = RunProgress(run, progress.tally.then(tally), time.perf_counter() - began)
            yield progress


def _play_batch(
    run: Run, deals: range, ticket: object, model_matches: Path, cancelled: Callable[[], bool]
) -> tuple[Tally, float]:
    """The batch's tally, and the seconds that it took."""
    began, contests, uses_real_model = time.perf_counter(), run.contests, run.uses_real_model
    PLUGIN_PROCESSES.serve(ticket, run.identities)
    plugins = [PLUGIN_PROCESSES.of(player) for player in run.identities if is_plugin(player)]
    scorer = Scorer(run.contest.board, run.players, len(contests))

    def check_plugins() -> None:
        for plugin in plugins:
            plugin.check_files(run.sample_seat)

    check_plugins()
    for deal in deals:
        for match, contest in enumerate(contests, deal * len(contests)):
            if uses_real_model and (path := run.model_match_file(model_matches, match)):
                settings = run.unchanged_settings
                record = contest.play_with_models(deal, path, settings, scorer.faults, cancelled)
            else:
                record = contest.play(deal, faults=scorer.faults)
            scorer.note(record)
            check_plugins()
    return scorer.tally(), time.perf_counter() - began


def _model_identity(player: str, settings: Settings) -> str:
    """A profile that names no model plays whichever its service has loaded, so that is asked."""
    profile = profile_for(player, settings)
    if profile.model or profile.service.default_model or not profile.service.over_http:
        return profile.identity
    return " ".join([profile.identity, *asyncio.run(list_models(profile))])


@contextmanager
def _plugins_of(ticket: object, identities: Mapping[str, str]) -> Iterator[None]:
    PLUGIN_PROCESSES.serve(ticket, identities)
    try:
        yield
    finally:
        PLUGIN_PROCESSES.serve(None, {})


def _is_real_model(player: str) -> bool:
    return parse_player(player).calls_a_service


def _never() -> bool:
    return False
