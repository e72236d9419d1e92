"""Scores hearing on labelled speeches: files for `moonhollow hear` whose lines have `acts`.

python -m benchmarks.hearing [--part development|held-out] [--show] SPEECHES.jsonl...

Acts that begin with `because` are not scored, unless a line has some.
"""

import argparse
import json
import sys
import time
from pathlib import Path

import numpy as np

from moonhollow.records.jsonl import numbered_lines
from moonhollow.records.speeches import parse_speech
from moonhollow.rules.speech import MAX_TEXT
from moonhollow.talk.hearing import hear
from moonhollow.talk.hearing.acts import acts_of
from moonhollow.text.errors import InputError
from tests.hearing import table

FOR = ("trust", "checked_good", "read", "elect", "saved", "protected")
AGAINST = ("suspect", "checked_wolf", "vote", "poisoned")
LONG_SPEECH = 300
"""In English words, or pairs of Chinese characters."""


def part_of(index):
    """Only development lines are ever read by whoever improves hearing."""
    return "development" if index % 2 or index % 5 == 0 else "held-out"


def readings(path, part=None):
    """Each speech, with the acts wanted and the acts heard."""
    for index, (number, line) in enumerate(numbered_lines(path)):
        if part in (None, part_of(index)):
            speech, wanted = parse_speech(number, line), set(json.loads(line)["acts"])
            heard = set(acts_of(speech.heard().stances))
            if not any(act.startswith("because") for act in wanted):
                heard = {act for act in heard if not act.startswith("because")}
            yield speech, wanted, heard


def is_backwards(wanted, heard):
    """Whether a friend was taken for a foe, or a foe for a friend."""

    def seats(acts, heads):
        return {words[1] for words in map(str.split, acts) if words[0] in heads} - {"none"}

    wrong = heard - wanted
    return bool(
        seats(wanted, FOR) & seats(wrong, AGAINST) or seats(wanted, AGAINST) & seats(wrong, FOR)
    )


def scores(rows):
    right = sum(len(wanted & heard) for _, wanted, heard in rows)
    return {
        "exact": np.mean([wanted == heard for _, wanted, heard in rows]),
        "precision": right / max(sum(len(heard) for *_, heard in rows), 1),
        "recall": right / max(sum(len(wanted) for _, wanted, _ in rows), 1),
        "backwards": np.mean([is_backwards(wanted, heard) for _, wanted, heard in rows]),
    }


def milliseconds(text, board):
    start = time.thread_time()
    hear(text, table.SPEAKER, board, table.NAMES)
    return 1_000 * (time.thread_time() - start)


def long_speeches(texts):
    """The file's speeches end to end, from each of 20 starts."""
    for start in range(20):
        text = " ".join((texts[start:] + texts) * LONG_SPEECH)[: 10 * LONG_SPEECH]
        is_english = len(text.encode()) < 1.5 * len(text)
        yield " ".join(text.split()[:LONG_SPEECH]) if is_english else text[: 2 * LONG_SPEECH]


def report(path, part, *, show):
    rows = list(readings(path, part))
    shares = ", ".join(f"{name} {share:.1%}" for name, share in scores(rows).items())
    texts = [speech.text for speech, *_ in rows]
    taken = np.median([milliseconds(text, table.BOARD) for text in long_speeches(texts)])
    print(f"{path.name}: {len(rows)} speeches, {shares}; {LONG_SPEECH} words in {taken:.0f} ms")
    for speech, wanted, heard in rows if show else ():
        if wanted != heard:
            print(f"  {speech.text} missed {sorted(wanted - heard)} wrong {sorted(heard - wanted)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speeches", nargs="+", type=Path)
    parser.add_argument("--part", choices=["development", "held-out"])
    parser.add_argument("--show", action="store_true", help="list what was misheard")
    arguments = parser.parse_args()
    try:
        for path in arguments.speeches:
            report(path, arguments.part, show=arguments.show)
    except (InputError, OSError) as error:
        sys.exit(str(error))
    texts = [(piece * MAX_TEXT)[:MAX_TEXT] for piece in table.HOSTILE]
    slowest = max(milliseconds(text, table.BOARD) for text in texts)
    print(f"the slowest repetitive text of {MAX_TEXT} characters takes {slowest:.0f} ms")


if __name__ == "__main__":
    main()
