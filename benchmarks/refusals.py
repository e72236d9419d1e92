"""How soon a wrong or oversized file is refused: `python -m benchmarks.refusals`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

DAWN = json.dumps({"type": "dawn", "day": 1, "dead": []})
POSITION = '{"board": "classic9", "seat": 1, "role": "seer", "events": [%s]}'
FILES = {
    "CSV, 2 MB": lambda: b"1,Ada,wolf\n" * 190_000,
    "CSV, 20 MB": lambda: b"1,Ada,wolf\n" * 1_900_000,
    "CSV, 100 MB": lambda: b"1,Ada,wolf\n" * 9_500_000,
    "a log in JSON Lines, 30 MB": lambda: b'{"id": 1, "level": "info"}\n' * 1_100_000,
    "an array of numbers, 3 MB": lambda: b'{"a": [' + b"[1.5,2.5]," * 300_000 + b"1]}",
    "a position of 2,000 events": lambda: (POSITION % ",".join([DAWN] * 2_000)).encode(),
    "a position of 80,000 events": lambda: (POSITION % ",".join([DAWN] * 80_000)).encode(),
    "a position of 800,000 events": lambda: (POSITION % ",".join([DAWN] * 800_000)).encode(),
    "blank lines, 60 MB": lambda: b"\n" * 60_000_000,
    "random bytes, 30 MB": lambda: Random(0).randbytes(30 * 2**20),
}
COMMANDS = (
    "import",
    "advise",
    "replay",
    "calibrate --records",
    "calibrate --weights",
    "fit --out w.json --records",
    "skills import",
)


def refuse(command, path):
    """Seconds and megabytes, start-up included."""
    start = time.perf_counter()
    arguments = [sys.executable, "-m", "moonhollow", *command.split(), str(path)]
    process = subprocess.Popen(arguments, stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) == 2, command
    return time.perf_counter() - start, usage.ru_maxrss / 1e3


def write(name, path):
    """In a process of its own, since a child's peak memory starts from its parent's."""
    if not (child := os.fork()):
        path.write_bytes(FILES[name]())
        os._exit(0)
    os.waitpid(child, 0)


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy has its bytecode.
    with tempfile.TemporaryDirectory() as home:
        os.environ["MOONHOLLOW_HOME"] = home
        os.chdir(home)
        path = Path("file")
        for command in COMMANDS:
            refuse(command, path)
        for name in FILES:
            write(name, path)
            costs = {command: refuse(command, path) for command in COMMANDS}
            slowest, largest = (max(costs, key=lambda c, i=i: costs[c][i]) for i in (0, 1))
            seconds, megabytes = costs[slowest][0], costs[largest][1]
            print(f"{name}: {seconds:.2f} s ({slowest}), {megabytes:.0f} MB ({largest})")


if __name__ == "__main__":
    main()
