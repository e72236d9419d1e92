"""How often the bots do what a good player would not, and how varied their matches are.

python -m benchmarks.blunders [--player bot@club] [--matches 600] [--open-floor] [--seed 0]

Half the matches are of classic9 and half of guard9. Each share has a 95% Wilson interval.
"""

import argparse
from collections import Counter
from dataclasses import replace
from functools import partial

from moonhollow.match.runner import play_match
from moonhollow.match.seating import by_side, cast_table, seat_players
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive
from moonhollow.rules.speech import StanceKind, is_charge
from moonhollow.stats import rate_interval
from moonhollow.talk.claims import Claims
from moonhollow.text.catalogue import Language
from moonhollow.workers import open_pool


class Watch:
    """Follows one match, and yields each chance of a blunder with whether it was taken."""

    def __init__(self, setup):
        self.setup, self.claims = setup, Claims()
        self.roles = dict(enumerate(setup.roles, 1))
        self.seer = setup.roles.index(Role.SEER) + 1
        self.found, self.exiled = set(), []

    def see(self, event):
        if isinstance(event, ev.Checked) and event.is_wolf:
            self.found.add(event.target)
        elif isinstance(event, ev.Spoke):
            yield from self._speech(event)
        elif isinstance(event, ev.BallotCounted) and (event.kind, event.round) == (AskKind.VOTE, 1):
            yield from self._ballot(event)
        elif isinstance(event, ev.Exiled):
            yield from self._exile(event.seat)
        elif isinstance(event, ev.BadgePassed) and event.seat in {*self.claims.seers} - {self.seer}:
            told = self.claims.checks[event.seat]
            yield "a false seer's badge goes to his own wolf", bool(told.get(event.heir))
        self.claims.learn(event)

    def _speech(self, spoke):
        if spoke.kind is AskKind.REMARK:
            return
        stances = spoke.speech.stances
        if spoke.seat == self.seer and (at_large := self.found - self.claims.dead):
            named = {stance.seat for stance in stances if is_charge(stance)}
            yield (
                "the seer's speech leaves out a living wolf that he checked",
                not at_large <= named,
            )
        suspects = {s.seat for s in stances if s.kind is StanceKind.SUSPECT}
        yield "(a speech names two or more of a pack)", len(suspects) > 1

    def _ballot(self, ballot):
        claims = self.claims
        for voter, target in ballot.votes:
            if not self.roles[voter].is_wolf:
                said = claims.calls[claims.day].get(voter)
                yield "(a good player has called a vote)", bool(said)
                yield "(a good player's ballot falls on a wolf)", self._is_wolf(target)
                if said:
                    yield "a good player's ballot breaks their word", said != target
        won_first_day = self.exiled[:1] and self.exiled[0] in claims.rivals(self.seer)
        is_second_day = claims.day == 2 and self.seer not in claims.dead
        if self.setup.board.name == "guard9" and won_first_day and is_second_day:
            yield "on guard9, a true seer who won day 1 tops day 2", self.seer in ballot.leaders

    def _exile(self, seat):
        role, claims = self.roles[seat], self.claims
        if role.has_power and role is not Role.SEER:
            yield "a power role is exiled without claiming", claims.standing.get(seat) is not role
        if not self.exiled and len(claims.seers) == 2 and claims.dead.isdisjoint(claims.seers):
            yield "(the first exile is one of two seers)", seat in claims.seers
        self.exiled.append(seat)

    def _is_wolf(self, seat):
        return seat is not None and self.roles[seat].is_wolf


def figures(player, open_floor, seed):
    board = BOARDS[("classic9", "guard9")[seed % 2]]
    setup = Setup(board.with_rules(replace(board.rules, open_floor=open_floor)), seed)
    header = cast_table(setup, Language.EN, by_side(setup, player, player))
    record, watch = play_match(header, seat_players(header, prose=False)), Watch(setup)
    assert not record.fallbacks
    found = [figure for event in record.events for figure in watch.see(event)]
    return found + list(variety(record.events, watch))


def variety(events, watch):
    claims, wolves = watch.claims, {seat for seat, role in watch.roles.items() if role.is_wolf}
    victim = next(event.target for event in events if isinstance(event, ev.PackVoted))
    sheriffs = [event.seat for event in events if isinstance(event, ev.SheriffElected)]
    false_claims = [claims.standing[seat] for seat in wolves if claims.claims_power(seat)]
    yield "(a wolf claims seer)", Role.SEER in false_claims
    yield "(a wolf claims another power)", any(role is not Role.SEER for role in false_claims)
    yield "(a wolf self-destructs)", any(isinstance(e, ev.SelfDestructed) for e in events)
    yield "(the first victim is a wolf)", victim in wolves
    yield "(the first night kills nobody)", 1 not in claims.night_deaths.values()
    yield "(three or more run for sheriff)", len(claims.runners) > 2
    yield "(the true seer is elected)", sheriffs == [watch.seer]
    yield "(the village wins)", events[-1].winner is ev.Winner.VILLAGE


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--player", default="bot@club")
    parser.add_argument("--matches", type=int, default=600)
    parser.add_argument("--open-floor", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    seeds = [derive(options.seed, f"blunders/{number}") for number in range(options.matches)]
    times, chances = Counter(), Counter()
    with open_pool(options.workers) as pool:
        run = partial(pool.executor.map, chunksize=25) if pool.executor else map
        for found in run(partial(figures, options.player, options.open_floor), seeds):
            for figure, happened in found:
                times[figure], chances[figure] = times[figure] + happened, chances[figure] + 1
    for figure in sorted(chances, reverse=True):
        share, low, high = rate_interval(times[figure], chances[figure])
        print(f"{figure:60} {share:6.1%} of {chances[figure]:<6} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
