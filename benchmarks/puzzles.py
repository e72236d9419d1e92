"""Puzzles from consecutive seeds: how long each takes to make, and whether the solver faults it.

python -m benchmarks.puzzles [--puzzles 1000]
"""

import argparse
import sys
import time
from collections import Counter
from statistics import median

from moonhollow.puzzles.checking import faults_in
from moonhollow.puzzles.making import make_puzzle
from moonhollow.puzzles.proof import Move
from moonhollow.puzzles.puzzle import GRADES


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--puzzles", type=int, default=1000)
    puzzles, cpu, wall, faults = [], [], [], 0
    for seed in range(parser.parse_args().puzzles):
        cpu_start, wall_start = time.process_time(), time.perf_counter()
        puzzles.append(make_puzzle(seed, GRADES[seed % len(GRADES)]))
        cpu.append(time.process_time() - cpu_start)
        wall.append(time.perf_counter() - wall_start)
        for fault in faults_in(puzzles[-1]):
            faults += 1
            print(f"seed {seed}: {fault}")

    steps = sum(len(puzzle.steps) for puzzle in puzzles)
    different = len({puzzle.position.model_dump_json() for puzzle in puzzles})
    print(f"{len(puzzles)} puzzles, {different} different, {steps} steps, {faults} faults")
    for name, times in (("CPU", cpu), ("wall", wall)):
        print(
            f"{name} time: median {median(times) * 1e3:.0f} ms, slowest {max(times) * 1e3:.0f} ms"
        )
    for grade in GRADES:
        graded = [puzzle for puzzle in puzzles if puzzle.grade == grade]
        lengths = [len(puzzle.steps) for puzzle in graded]
        cases = sum(any(step.move is Move.SUPPOSE for step in each.steps) for each in graded)
        print(
            f"grade {grade}: {len(graded)} puzzles, {min(lengths)} to {max(lengths)} steps, "
            f"{cases} with a case, {len({each.position.board for each in graded})} boards"
        )
    kinds = Counter(
        kind
        for puzzle in puzzles
        for kind in {clue.kind for step in puzzle.steps for clue in step.clues}
    )
    print("puzzles that use:", ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
