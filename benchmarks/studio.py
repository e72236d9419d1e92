"""The studio's analysis: how long it takes, and whether play-outs bear its judgements out.

python -m benchmarks.studio [--decisions 12] [--rounds 40] [--matches 80] [--seed 0] [--workers 1]
                            [--each]

Decisions are taken from matches of club and novice bots, `--decisions` for each band of the gap
that the value sees between the move made and the best other, mostly where the other was better.
Bots then play both moves out, on deals drawn from what the seat knew. The 95% intervals are over
decisions.
"""

import argparse
import time
from collections import Counter
from itertools import cycle, pairwise
from random import Random
from statistics import fmean, median, stdev

from moonhollow.analysis.comparisons import Comparison, comparison_job
from moonhollow.analysis.jobs import JobRunner
from moonhollow.analysis.judging import LEAST_GAP, Grade, decisions_by_move, judge, that_mattered
from moonhollow.analysis.lies import lies_in
from moonhollow.analysis.odds import odds_of
from moonhollow.analysis.timeline import Timeline
from moonhollow.analysis.wording import Wording
from moonhollow.match.plan import MatchPlan, usual_board
from moonhollow.match.runner import play_match
from moonhollow.players.skills import Level
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Board, Role
from moonhollow.rules.lots import derive
from moonhollow.stats import Score, normal_interval
from moonhollow.text.catalogue import Words
from moonhollow.workers import open_pool

BANDS = (0.05, 0.10, 0.15, 0.25, 1.01)
TIMED = 3
_SIXTEEN = "werewolf " * 4 + "wolf_king seer witch hunter guard doctor" + " villager" * 6


def analyse(record):
    """All that the studio works out: the odds, the suspects, the lies and every seat's choices."""
    start = time.process_time()
    timeline = Timeline(record)
    odds_of(timeline)
    opened = time.process_time()
    judge(record, decisions_by_move(timeline), None)
    timeline.suspicion("god")
    lies_in(timeline)
    return opened - start, time.process_time() - start


def time_the_analysis(seed):
    usual = usual_board(open_floor=True)
    sixteen = Board("sixteen seats", tuple(map(Role, _SIXTEEN.split())), usual.rules)
    for board in (usual, BOARDS["wolfking12"].with_rules(usual.rules), sixteen):
        plans = (MatchPlan(board=board, seed=seed + n, watch="god") for n in range(TIMED))
        odds, whole = zip(*(analyse(play_match(plan.header())) for plan in plans), strict=True)
        print(
            f"{board.name}: the odds in {median(odds):.2f} s of CPU, "
            f"everything in {median(whole):.2f} s (at worst {max(whole):.2f} s)"
        )


def judged_matches(count, seed):
    tables = cycle(
        (BOARDS[b], v) for b in ("classic9", "guard9") for v in (Level.CLUB, Level.NOVICE)
    )
    for number, (board, level) in zip(range(count), tables, strict=False):
        plan = MatchPlan(board=board, level=level, seed=derive(seed, f"{number}"), watch="god")
        record = play_match(plan.header())
        yield record, judge(record, decisions_by_move(Timeline(record)), None)


def count_the_named(matches):
    grades = Counter(each.grade.value for _, judged in matches for each in judged)
    lucks = sorted(each.luck for _, judged in matches for each in judged)
    named = [
        len(that_mattered(each for each in judged if each.decision.seat == seat))
        for record, judged in matches
        for seat in record.header.setup.board.seats
    ]
    print(f"With a least gap of {LEAST_GAP:.0%}: {dict(grades)}")
    print(f"Seats with a decision that mattered: {fmean(map(bool, named)):.0%}")
    print(f"The draw moves a gap by under {100 * lucks[len(lucks) * 99 // 100]:.1f} points in 99%")


def sample(matches, each_band, rng):
    """One wolf stands for the pack. An act out of turn answers no ask, and cannot be played out."""
    found = {
        (n, d.event, 0 if d.kind is AskKind.ATTACK else d.seat): (record, each)
        for n, (record, judged) in enumerate(matches)
        for each in judged
        if (d := each.decision).ask.number
    }
    for low, high in pairwise(BANDS):
        band = [pair for pair in found.values() if low <= pair[1].gap < high]
        rng.shuffle(band)
        worse = [pair for pair in band if pair[1].other_chance > pair[1].chance]
        better = [pair for pair in band if pair[1].other_chance < pair[1].chance]
        spare = each_band // 4
        yield from [*worse[: each_band - spare], *better][:each_band]


def report(title, checked):
    """Each is a judged decision, with what its better move gained in the play-outs."""
    if len(checked) > 1:
        gains = [gain.value for _, gain in checked]
        gain, low, high = normal_interval(fmean(gains), stdev(gains) / len(gains) ** 0.5)
        print(
            f"{title:16} {len(checked):3} decisions,"
            f" value {fmean(each.gap for each, _ in checked):+4.0%},"
            f" play-outs {gain:+4.0%} ({low:+.0%} to {high:+.0%}),"
            f" same way {sum(each > 0 for each in gains)},"
            f" other way {sum(each < 0 for each in gains)},"
            f" refuted {sum(each.high < 0 for _, each in checked)}"
        )


def main():
    parser = argparse.ArgumentParser()
    for name, usual in {
        "decisions": 12,
        "rounds": 40,
        "matches": 80,
        "seed": 0,
        "workers": 1,
    }.items():
        parser.add_argument(f"--{name}", type=int, default=usual)
    parser.add_argument("--each", action="store_true", help="print every decision")
    options = parser.parse_args()
    with open_pool(options.workers) as pool:
        time_the_analysis(options.seed)
        matches = list(judged_matches(options.matches, options.seed))
        count_the_named(matches)
        chosen = list(sample(matches, options.decisions, Random(options.seed)))
        jobs = [
            comparison_job(record, each.decision, [each.other], options.rounds, hindsight=False)
            for record, each in chosen
        ]
        compared = map(Comparison.of, jobs, JobRunner(pool.executor).run(jobs))
    checked = []
    for (record, each), comparison in zip(chosen, compared, strict=True):
        score = comparison.alternatives[0].score
        if each.other_chance < each.chance:
            score = Score(score.pairs, score.worse, score.better)
        checked.append((each, score.gain))
        if options.each:
            wording = Wording(record, Words())
            told = wording.decision(each.decision), wording.judgement(each)
            print(f"{each.gap:+4.0%} {score.gain.value:+4.0%} of {score.pairs}", *told)
    for low, high in pairwise(BANDS):
        report(
            f"gap {low:.0%} to {min(high, 1):.0%}", [c for c in checked if low <= c[0].gap < high]
        )
    named = [pair for pair in checked if pair[0].grade is not Grade.CLOSE]
    for grade in (Grade.MISTAKE, Grade.GOOD):
        report(f"named {grade}", [pair for pair in named if pair[0].grade is grade])
    for kind in AskKind:
        report(f"named {kind}", [pair for pair in named if pair[0].decision.kind is kind])


if __name__ == "__main__":
    main()
