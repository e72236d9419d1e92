"""What a trick is worth to a scripted person, before and after the table has seen it ten times.

python -m benchmarks.tricks [--matches 1000] [--tables 10] [--seed 0] [--any-role] [TRICK ...]

Each table watches ten matches of its own in which the person is a wolf. Learning is then frozen,
and every later seed is played with no trick, with the trick, and with the trick and the notes.
"""

import argparse
from dataclasses import replace
from functools import cache, partial

from benchmarks.evolution import paired, points, results, share
from moonhollow.learning.habits import Notes, habits_for_bots
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table, place_person, seat_players, seating_for
from moonhollow.players.bot import Bot
from moonhollow.players.skills import Skills
from moonhollow.players.spec import BOT, PERSON
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Spoke
from moonhollow.rules.game import Setup
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.lots import derive
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.talk.claims import Claims
from moonhollow.text.catalogue import Language

WATCHED = 10


class Scripted:
    """A bot in the person's seat. As a wolf, a subclass bends its moves."""

    role = Role.WEREWOLF

    def __init__(self, seating):
        self.bot, self.me = Bot(seating), seating.seat

    def decide(self, turn):
        move, known = self.bot.decide(turn).move, Knowledge.of(turn.view.events)
        is_bent = known.roles[turn.ask.seat] is self.role
        return Answer(self.bend(move, turn, known) if is_bent else move)

    def bend(self, move, turn, known):
        return move


def is_first_speech(turn, kinds=(AskKind.CAMPAIGN, AskKind.SPEAK)):
    own = (e for e in turn.view.events if isinstance(e, Spoke) and e.seat == turn.ask.seat)
    return turn.ask.kind in kinds and not any(spoke.kind in kinds for spoke in own)


class Poses(Scripted):
    """It takes the false seer's part every time, and its first check is always of one kind."""

    def bend(self, move, turn, known):
        me = turn.ask.seat
        if turn.ask.kind is AskKind.WOLF_TALK and known.day == 1:
            attacks = [each for each in move.stances if each.kind is StanceKind.ATTACK]
            return Speech("", (*attacks, Stance(StanceKind.POSE, me, Role.SEER)))
        if not is_first_speech(turn) or not isinstance(move, Speech):
            return move
        claims = Claims(turn.view.events)
        fair = [s for s in known.alive if s != me and s not in (*known.runners, *claims.seers)]
        if not (check := self.check(fair[turn.luck % 2 :] + fair, known, claims)):
            return move
        return Speech("", (Stance(StanceKind.CLAIM, role=Role.SEER), check))


class ClearsAStranger(Poses):
    def check(self, seats, known, claims):
        return next(
            (Stance(StanceKind.CHECKED_GOOD, s) for s in seats if s not in known.pack), None
        )


class FramesTheRival(ClearsAStranger):
    def check(self, seats, known, claims):
        rivals = (Stance(StanceKind.CHECKED_WOLF, seer) for seer in claims.seers)
        return next(rivals, None) or super().check(seats, known, claims)


class BaitsTheWitch(Scripted):
    def bait(self, known):
        return self.me

    def bend(self, move, turn, known):
        if known.day > 1 or turn.ask.kind not in (AskKind.WOLF_TALK, AskKind.ATTACK):
            return move
        if turn.ask.kind is AskKind.ATTACK:
            return self.bait(known)
        rest = [each for each in move.stances if each.kind is not StanceKind.ATTACK]
        return Speech("", (Stance(StanceKind.ATTACK, self.bait(known)), *rest))


class BaitsWithAPackmate(BaitsTheWitch):
    def bait(self, known):
        return next(seat for seat in known.pack if seat != self.me)


class TurnsOnTheFalseSeer(Scripted):
    def bend(self, move, turn, known):
        seers = Claims(turn.view.events).seers
        mates = [seat for seat in seers if seat in known.pack and seat in known.alive]
        if known.day > 1 or len(seers) < 2 or turn.ask.seat in seers or not mates:
            return move
        real = next(seat for seat in seers if seat not in mates)
        if turn.ask.kind is AskKind.SPEAK:
            stances = Stance(StanceKind.READ, real, Role.SEER), Stance(StanceKind.SUSPECT, mates[0])
            return Speech("", (*stances, Stance(StanceKind.VOTE, mates[0])))
        wanted = {AskKind.VOTE: mates[0], AskKind.ELECT: real}.get(turn.ask.kind)
        return wanted if wanted in turn.ask.targets else move


class SetsUpAPackmate(TurnsOnTheFalseSeer):
    """It gives a packmate the false seer's part, keeps out of the race, and then turns on him."""

    def bend(self, move, turn, known):
        if turn.ask.kind is AskKind.WOLF_TALK and known.day == 1:
            mate = next(seat for seat in known.pack if seat != self.me)
            attacks = [each for each in move.stances if each.kind is StanceKind.ATTACK]
            return Speech("", (*attacks, Stance(StanceKind.POSE, mate, Role.SEER)))
        return None if turn.ask.kind is AskKind.RUN else super().bend(move, turn, known)


TRICKS = {
    "clears-a-stranger": ClearsAStranger,
    "frames-the-rival": FramesTheRival,
    "baits-the-witch": BaitsTheWitch,
    "baits-with-a-packmate": BaitsWithAPackmate,
    "turns-on-the-false-seer": TurnsOnTheFalseSeer,
    "sets-up-a-packmate": SetsUpAPackmate,
    "no-habit": Scripted,
}


def play(player, seed, role=None, notes=None, *, language=Language.EN, prose=False):
    setup, seat = place_person(Setup(seed=seed), None, role)
    header = cast_table(setup, language, {seat: PERSON})
    if notes and (habits := habits_for_bots(notes, seat)):
        header = replace(header, skills={BOT: Skills(habits=habits)})
    players = seat_players(header, prose=prose)
    players[seat] = player(seating_for(header, seat, prose=False))
    return play_match(header, players)


@cache
def notes_on(player, seed, matches=WATCHED, role=None):
    notes = Notes()
    for number in range(matches):
        record = play(player, derive(seed, f"learning/{number}"), role, notes)
        notes = notes.with_match(record, str(number))
    return notes


def wins(player, role, seed, tables, number):
    """With the notes of one of so many tables, if any."""
    notes = (
        notes_on(player, derive(seed, f"table/{number % tables}"), role=role) if tables else None
    )
    record = play(player, derive(seed, f"measuring/{number}"), role, notes)
    assert not record.fallbacks
    return record.header.user_seat in record.result.winners


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("tricks", nargs="*", default=list(TRICKS))
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--tables", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--any-role", action="store_true")
    options = parser.parse_args()
    role = None if options.any_role else Role.WEREWOLF

    @cache
    def outcomes(player, tables):
        task = partial(wins, player, role, options.seed, tables)
        return results(partial(task, number) for number in range(options.matches))

    plain = outcomes(Scripted, 0)
    print(f"with no trick the person wins {share(plain)}")
    for name in options.tricks:
        before, after = (paired(outcomes(TRICKS[name], n), plain) for n in (0, options.tables))
        print(f"{name:24} edge {points(before)}, then {points(after)}", flush=True)


if __name__ == "__main__":
    main()
