"""Whether each evening of the journey can be won, and whether it wins itself.

python -m benchmarks.journey [--tries 100] [EVENING...]

Each evening is set up as the window does it. Its seat is then played by a master bot, which has
not been told the goals, and by a player who says nothing and picks at random.
"""

import argparse
import time
from functools import partial
from statistics import fmean

from moonhollow.analysis.guesses import Riddle
from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import tells_for
from moonhollow.journey.evenings import EVENINGS, goals_met
from moonhollow.journey.set_up import set_up
from moonhollow.match.runner import play_on
from moonhollow.match.seating import seat_players, seating_for
from moonhollow.players.bot import Bot
from moonhollow.players.bot.judgement import ABILITIES
from moonhollow.players.random_player import RandomPlayer
from moonhollow.players.skills import Level
from moonhollow.records.entries import Guessed
from moonhollow.records.recorder import Recorder
from moonhollow.rules.events import Departed
from moonhollow.rules.lots import derive
from moonhollow.workers import cores, results_of, worker_pool

master = partial(Bot, ability=ABILITIES[Level.MASTER])


def guess_the_pack(recorder, me):
    """On leaving the match, by what the seat then believed."""
    events = recorder.game.events
    out = [n for n, event in enumerate(events, 1) if event == Departed((me,), me)]
    if out and (riddle := Riddle.of(events[: out[0]], me)):
        view = recorder.game.view(me)
        view = type(view)(me, view.events[: view.events.index(events[out[0] - 1]) + 1], True)
        chances = Belief.of(view, tells_for(view)).wolf
        likeliest = sorted(riddle.suspects, key=chances.get, reverse=True)[: riddle.wolves]
        recorder.note(Guessed(tuple(likeliest), out[0]))


def played_by(player, start):
    header, recorder = start.header, Recorder.restore(start)
    me = header.user_seat
    others = seat_players(header, prose=False)
    play_on(recorder, others | {me: player(seating_for(header, me, prose=False))})
    if player is master:
        guess_the_pack(recorder, me)
    return recorder.record


def one_try(name, number):
    """The seconds that setting up took, and the goals met by each of the two players."""
    evening, began = EVENINGS[name], time.process_time()
    start = set_up(evening, derive(number, name))
    seconds = time.process_time() - began
    return seconds, *(goals_met(evening, played_by(p, start)) for p in (master, RandomPlayer))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evenings", nargs="*", default=list(EVENINGS))
    parser.add_argument("--tries", type=int, default=100)
    options = parser.parse_args()
    print("evening         master: task  +2nd  +3rd   all | random: task | set-up: mean  most")
    with worker_pool(cores()) as pool:
        for name in options.evenings:
            tries = (partial(one_try, name, number) for number in range(options.tries))
            seconds, good, idle = zip(*results_of(tries, pool, lambda: False), strict=True)
            stars = [fmean(met[0] and met[place] for met in good) for place in range(3)]
            rates = " ".join(f"{rate:5.0%}" for rate in (*stars, fmean(map(all, good))))
            chance = fmean(met[0] for met in idle)
            print(
                f"{name:22} {rates} | {chance:12.0%} | {fmean(seconds):11.1f}s {max(seconds):4.1f}s"
            )


if __name__ == "__main__":
    main()
