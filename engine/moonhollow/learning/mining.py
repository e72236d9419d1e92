"""Mining plays from other players' matches: what they do that a bot would not, and when.

Each of their choices is kept with the chance that a bot would have made it. A play is mined if
the choices are much likelier with it than without. Whether it wins is for the gate to say.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from itertools import combinations
from math import exp, log
from pathlib import Path

from moonhollow.analysis.decisions import bare
from moonhollow.learning.hints import add_hints, worth_trying
from moonhollow.learning.imitation import OPEN_MINDED, imitate
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import (
    Idea,
    MatchMoment,
    latest_sources,
)
from moonhollow.learning.store.samples import REMEMBERED, Sample, Samples
from moonhollow.players.plays import FALSE_POWERS, MAX_CUES, MAX_WEIGHT, Origin, Play
from moonhollow.players.spec import PlayerKind
from moonhollow.records.entries import MatchRecord
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.rules.refusals import RuleError
from moonhollow.rules.seats import Seat, Side
from moonhollow.rules.victory import third_side
from moonhollow.text.errors import InputError
from moonhollow.workers import results_of

HINTS_A_SIDE = 3
LEAST_PROMISE = 0.5
"""Promise is in log-likelihood, less the prices below."""
_PRICE_OF_A_CUE, _PRICE_OF_A_BAN = 1.0, 1.0
_IF_LOST = 0.6
"""How much a choice counts, if its side lost."""
_SLIP = 0.03
"""The chance of any act at all, so that no one move can outweigh the rest."""


def players_of(record: MatchRecord) -> dict[Origin, list[Seat]]:
    """The person's seat, and the winning seats of models and agents. A fork repeats its parent."""
    header, winners = record.header, record.result.winners if record.result else ()
    kinds = {seat: header.occupants[seat - 1].spec.kind for seat in winners}
    models = [seat for seat, kind in kinds.items() if kind in (PlayerKind.LLM, PlayerKind.AGENT)]
    own = [seat for seat in [header.user_seat] if seat and not record.had_a_stand_in(seat)]
    found = {Origin.PERSON: own, Origin.MODEL: models}
    return {origin: seats for origin, seats in found.items() if seats and not header.parent}


def sample(record: MatchRecord, seats: Sequence[Seat]) -> tuple[Sample, ...]:
    """A lover, their maker and a jester play for ends of their own, which teach no side."""
    result, roles, samples = record.result, record.header.setup.roles, []
    winners, lovers = (result.winners, result.lovers) if result else ((), ())
    apart = {*lovers, *third_side(roles, lovers)}
    seats = [s for s in seats if s not in apart and not roles[s - 1].spec.wins_by_exile]
    for made, choosing, taken in imitate(record, seats, OPEN_MINDED):
        deeds = [choosing.occasion.deeds(choosing.decision, o.choice) for o in choosing.options]
        totals: defaultdict[str, float] = defaultdict(float)
        for own, chance in zip(deeds, choosing.chances(()), strict=True):
            for deed in own:
                totals[":".join(deed)] += chance
        everyones = {":".join(deed) for deed in set(deeds[0]).intersection(*deeds)}
        if chances := {a: round(min(1, x), 2) for a, x in totals.items() if a not in everyones}:
            done = tuple(act for act in map(":".join, deeds[taken]) if act in chances)
            cues, won = tuple(sorted(choosing.occasion.cues)), made.seat in winners
            samples.append(Sample(made.role.side, won, made.event, cues, chances, done))
    return tuple(samples)


def mine(store: Store, origin: Origin, found: Samples) -> list[Idea]:
    """Remember these matches, and renew the origin's hints. Gives the hints."""

    def added(old: Samples) -> Samples:
        return dict([*{**old, **found}.items()][-REMEMBERED[origin] :])

    ideas = worth_trying(store, ideas_in(store.samples(origin).update(added), origin))
    # Acts of one verb overlap, so the best of them stands for all.
    by_verb = {(idea.side, idea.plays[0].verb): idea for idea in reversed(ideas)}
    ideas = [idea for idea in ideas if idea in by_verb.values()]
    best = [idea for side in Side for idea in [i for i in ideas if i.side is side][:HINTS_A_SIDE]]
    add_hints(store, best, instead_of=origin)
    return best


def mine_imported(store: Store, executor: Executor | None, cancelled: Callable[[], bool]) -> None:
    """The winners' choices in the games most lately imported, unless that has been done."""
    paths = Library(store.data_folder).folder.glob("imported-*.jsonl")
    latest = sorted(paths, key=_age)[-REMEMBERED[Origin.PEOPLE] :]
    known = store.samples(Origin.PEOPLE).read()
    if new := [path for path in latest if path.stem not in known]:
        tasks = (partial(_sample_winners, _read(path)) for path in new)
        results = results_of(tasks, executor, cancelled, lambda: 8)
        found = dict(zip((path.stem for path in new), results, strict=False))
        kept = {path.stem: known[path.stem] for path in latest if path.stem in known}
        store.samples(Origin.PEOPLE).write(kept)
        mine(store, Origin.PEOPLE, found)
    elif known and all(hint.origin is not Origin.PEOPLE for hint in store.hints.read()):
        mine(store, Origin.PEOPLE, {})  # The best have had their trials, so the next best get one.


def shown_ideas(store: Store) -> list[Idea]:
    """All that the remembered matches show, whether or not it waits for a trial."""
    return [
        idea for origin in REMEMBERED for idea in ideas_in(store.samples(origin).read(), origin)
    ]


def ideas_in(samples: Samples, origin: Origin) -> list[Idea]:
    """The best play for and against each act, the most promising first."""
    by_act: defaultdict[tuple[Side, str], list[tuple[str, Sample]]] = defaultdict(list)
    for match, choices in samples.items():
        for each in choices:
            for act in each.chances:
                by_act[each.side, act].append((match, each))
    ideas = (
        idea for (side, act), seen in by_act.items() for idea in _ideas(side, act, seen, origin)
    )
    return sorted(ideas, key=lambda idea: -idea.promise)


def _ideas(
    side: Side, act: str, seen: Sequence[tuple[str, Sample]], origin: Origin
) -> Iterator[Idea]:
    verb, _, target = act.partition(":")
    # A bot seldom thinks of a false claim, so that someone else made none says nothing.
    for weight in (MAX_WEIGHT,) if verb in FALSE_POWERS else (MAX_WEIGHT, -MAX_WEIGHT):
        support: defaultdict[tuple[str, ...], float] = defaultdict(float)
        for _, each in seen:
            evidence = _evidence(each, act, weight)
            for situation in _situations(each.cues):
                support[situation] += evidence
        when = max(support, key=lambda cues: support[cues] - _PRICE_OF_A_CUE * len(cues))
        promise = support[when] - _PRICE_OF_A_CUE * len(when) - _PRICE_OF_A_BAN * (weight < 0)
        if promise >= LEAST_PROMISE and (play := Play(verb, target, when, weight)).suits(side):
            shown = {
                match: MatchMoment(match, each.event)
                for match, each in seen
                if {*when} <= {*each.cues} and (act in each.done) == (weight > 0)
            }
            yield Idea(side, (play,), origin, latest_sources(*shown.values()), round(promise, 2))


def _evidence(choice: Sample, act: str, weight: float) -> float:
    """The log of how much likelier the choice is with such a play."""
    chance = min(1 - _SLIP, max(_SLIP, choice.chances[act]))
    scale = chance * exp(weight) + 1 - chance
    return (weight * (act in choice.done) - log(scale)) * (1 if choice.won else _IF_LOST)


def _situations(cues: Sequence[str]) -> Iterable[tuple[str, ...]]:
    return (each for count in range(MAX_CUES + 1) for each in combinations(cues, count))


def _age(path: Path) -> tuple[float, str]:
    with suppress(OSError):
        return path.stat().st_mtime, path.name
    return 0, path.name


def _read(path: Path) -> MatchRecord | None:
    with suppress(InputError, OSError):
        return bare(read_match(path))
    return None


def _sample_winners(record: MatchRecord | None) -> tuple[Sample, ...]:
    """A game that cannot be followed teaches nothing, and is not looked at again."""
    if record is None or record.result is None:
        return ()
    with suppress(InputError, RuleError):
        return sample(record, [s for s in record.result.winners if s in record.header.like_people])
    return ()
