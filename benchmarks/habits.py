"""What a habit costs a scripted player once the table has seen 30 of their matches.

python -m benchmarks.habits [--matches 2000] [--tables 20] [--seed 0] [PLAYER ...]

Each table learns from 30 matches of its own, with roles dealt by lot. Learning is then frozen, and
every later match is played twice on one seed: with the table's notes, and without.
"""

import argparse
import time
from dataclasses import replace

from moonhollow.learning.habits import Notes, habits_for_bots
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table, place_person, seat_players, seating_for
from moonhollow.players.bot import Bot
from moonhollow.players.skills import Skills
from moonhollow.players.spec import BOT, PERSON
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Spoke
from moonhollow.rules.game import Setup
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.lots import derive
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.stats import Score
from moonhollow.text.catalogue import Language

LEARNING_MATCHES = 30


class Scripted:
    """A bot in the person's seat. As a wolf, a subclass bends its moves."""

    role = Role.WEREWOLF

    def __init__(self, seating):
        self.bot = Bot(seating)

    def decide(self, turn):
        move, known = self.bot.decide(turn).move, Knowledge.of(turn.view.events)
        is_bent = known.roles[turn.ask.seat] is self.role
        return Answer(self.bend(move, turn, known) if is_bent else move)

    def bend(self, move, turn, known):
        return move


def is_first_speech(turn, kinds=(AskKind.CAMPAIGN, AskKind.SPEAK)):
    own = (e for e in turn.view.events if isinstance(e, Spoke) and e.seat == turn.ask.seat)
    return turn.ask.kind in kinds and not any(spoke.kind in kinds for spoke in own)


def opinions(move):
    kinds = (StanceKind.SUSPECT, StanceKind.VOTE, StanceKind.TRUST, StanceKind.READ)
    return [stance for stance in getattr(move, "stances", ()) if stance.kind in kinds]


class ClaimsHunter(Scripted):
    def bend(self, move, turn, known):
        if not is_first_speech(turn):
            return move
        return Speech("", (Stance(StanceKind.CLAIM, role=Role.HUNTER), *opinions(move)))


class ClaimsVillager(Scripted):
    def bend(self, move, turn, known):
        if not is_first_speech(turn):
            return move
        return Speech("", (Stance(StanceKind.CLAIM, role=Role.VILLAGER), *opinions(move)))


class VouchesForPackmate(Scripted):
    def bend(self, move, turn, known):
        mates = [seat for seat in known.alive if seat in known.roles and seat != turn.ask.seat]
        if not is_first_speech(turn) or not mates:
            return move
        mate = mates[turn.luck % len(mates)]
        others = [stance for stance in getattr(move, "stances", ()) if stance.seat != mate]
        return Speech("", (Stance(StanceKind.TRUST, mate), *others))


class LiesLow(Scripted):
    def bend(self, move, turn, known):
        return None if is_first_speech(turn, [AskKind.SPEAK]) else move


class RunsAndWithdraws(Scripted):
    def bend(self, move, turn, known):
        if turn.ask.kind is AskKind.CAMPAIGN:
            return Speech("", tuple(opinions(move)))
        return {AskKind.RUN: Act.RUN, AskKind.WITHDRAW: Act.WITHDRAW}.get(turn.ask.kind, move)


class WitchRuns(RunsAndWithdraws):
    role = Role.WITCH


class NoHabitInAnyRole(Scripted):
    role = None


PLAYERS = {
    "claims-hunter": ClaimsHunter,
    "claims-villager": ClaimsVillager,
    "vouches-for-packmate": VouchesForPackmate,
    "lies-low": LiesLow,
    "runs-and-withdraws": RunsAndWithdraws,
    "witch-runs": WitchRuns,
    "no-habit": Scripted,
    "no-habit-any-role": NoHabitInAnyRole,
}


def play(player, seed, role=None, notes=None, *, language=Language.EN, prose=False):
    setup, seat = place_person(Setup(seed=seed), None, role)
    header = cast_table(setup, language, {seat: PERSON})
    if notes and (habits := habits_for_bots(notes, seat)):
        header = replace(header, skills={BOT: Skills(habits=habits)})
    players = seat_players(header, prose=prose)
    players[seat] = player(seating_for(header, seat, prose=False))
    return play_match(header, players)


def notes_on(player, seed, matches=LEARNING_MATCHES, role=None):
    notes = Notes()
    for number in range(matches):
        record = play(player, derive(seed, f"learning/{number}"), role, notes)
        notes = notes.with_match(record, str(number))
    return notes


def has_won(record):
    assert not record.fallbacks
    return record.result.winner == record.header.setup.roles[record.header.user_seat - 1].side


def measure(player, matches, tables, seed):
    """Wins without the notes, the paired score with them, and how many tables found a habit."""
    wins, score, wary = 0, Score(), 0
    for table in range(tables):
        notes = notes_on(player, derive(seed, f"table/{table}"))
        is_wary = habits_for_bots(notes, 1) is not None
        wary += is_wary
        for number in range(table, matches, tables):
            fresh = derive(seed, f"measuring/{number}")
            before = has_won(play(player, fresh, player.role))
            # With no habit found, the bots are handed nothing, and it is the very same match.
            after = has_won(play(player, fresh, player.role, notes)) if is_wary else before
            wins += before
            score += Score(1, after > before, after < before)
    return wins, score, wary


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("players", nargs="*", default=list(PLAYERS))
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in options.players:
        started = time.process_time()
        wins, score, wary = measure(PLAYERS[name], options.matches, options.tables, options.seed)
        gain, low, high = (100 * each for each in score.gain)
        before = 100 * wins / score.pairs
        print(
            f"{name:22} {before:.1f}% -> {before + gain:.1f}%"
            f"  {gain:+.1f} ({low:+.1f}, {high:+.1f})"
            f"  habits at {wary}/{options.tables} tables  {time.process_time() - started:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
