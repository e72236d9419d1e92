"""Scores hearing against the speakers' own annotations of their first-day speeches.

python -m benchmarks.hearing_experts [--part development|held-out] RECORDS.jsonl...
"""

import argparse
import sys
import time
import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np

from moonhollow.records.jsonl import numbered_lines
from moonhollow.records.table_records import RecordedNight, RecordedSpeech, parse_table_record
from moonhollow.rules.boards import Role
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.hearing import hear
from moonhollow.text.errors import InputError

LANGUAGES = {"zh": "text", "en": "text_en"}
CHECKS = (StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF)
FOR = (StanceKind.TRUST, StanceKind.READ, StanceKind.CHECKED_GOOD)
AGAINST = (StanceKind.SUSPECT, StanceKind.CHECKED_WOLF)


def part_of(record):
    """Only development games are trained on or read, so that the rest give an honest figure."""
    return "development" if zlib.crc32(record.id.encode()) % 3 else "held-out"


def read_records(paths, part=None):
    records = [parse_table_record(*line) for path in paths for line in numbered_lines(path)]
    return [record for record in records if part in (None, part_of(record))]


def facts(stances):
    """What each measure compares. The annotations do not tell a check from an opinion."""
    claims = {s.role for s in stances if s.kind is StanceKind.CLAIM}
    return {
        "power-role claims": {role for role in claims if role.has_power},
        "villager claims": claims & {Role.VILLAGER},
        "called a wolf": {s.seat for s in stances if s.kind in AGAINST},
        "called good": {s.seat for s in stances if s.kind in FOR},
        "taken for the seer": {
            s.seat for s in stances if s.kind is StanceKind.READ and s.role is Role.SEER
        },
        "vote calls": {s.seat for s in stances if s.kind is StanceKind.VOTE},
    }


def first_check(record):
    night = next(event for event in record.events if isinstance(event, RecordedNight))
    if night.check is None:
        return set()
    return {(CHECKS[record.roles[night.check] is Role.WEREWOLF], night.check)}


def comparisons(record, language):
    """Yields (measure, speech, wanted, heard) for each annotated first-day speech."""
    board, spoken = record.played_board(), set()
    for speech in record.events:
        if not (isinstance(speech, RecordedSpeech) and speech.day == 1 and speech.is_annotated):
            continue
        if (text := getattr(speech, LANGUAGES[language])) is None:
            continue
        stances = hear(text, speech.seat, board)
        wanted, heard = facts(speech.annotated_stances()), facts(stances)
        if record.roles[speech.seat] is Role.SEER and speech.seat not in spoken:
            wanted["the true seer's check"] = first_check(record)
            heard["the true seer's check"] = {(s.kind, s.seat) for s in stances if s.kind in CHECKS}
        spoken.add(speech.seat)
        for measure in wanted:
            yield measure, speech, wanted[measure], heard[measure]


def tallies(records, language):
    """For each measure, a row a game: how many were right, heard and wanted."""
    rows = defaultdict(lambda: np.zeros((len(records), 3)))
    for game, record in enumerate(records):
        for measure, _, wanted, heard in comparisons(record, language):
            rows[measure][game] += len(wanted & heard), len(heard), len(wanted)
    return rows


def f1(totals):
    return 2 * totals[..., 0] / np.maximum(totals[..., 1] + totals[..., 2], 1)


def report(measure, rows):
    right, heard, wanted = totals = rows.sum(axis=0)
    resampled = np.random.default_rng(0).choice(rows, size=(2_000, len(rows))).sum(axis=1)
    low, high = np.percentile(f1(resampled), [2.5, 97.5])
    return (
        f"{measure:22} F1 {f1(totals):.3f} ({low:.3f} to {high:.3f})  "
        f"precision {right / max(heard, 1):.3f}  recall {right / max(wanted, 1):.3f}  "
        f"of {wanted:.0f}"
    )


def timed(text, speaker, board):
    start = time.thread_time()
    hear(text, speaker, board)
    return 1_000 * (time.thread_time() - start)


def milliseconds(records, language):
    for record in records:
        board = record.played_board()
        for speech in record.events:
            if isinstance(speech, RecordedSpeech):
                yield timed(getattr(speech, LANGUAGES[language]) or "", speech.seat, board)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("records", nargs="+", type=Path)
    parser.add_argument("--part", choices=["development", "held-out"])
    arguments = parser.parse_args()
    try:
        records = read_records(arguments.records, arguments.part)
    except (InputError, OSError) as error:
        sys.exit(str(error))
    print(f"{len(records)} games; 95% intervals from resampling games")
    for language in LANGUAGES:
        if not (measures := tallies(records, language)):
            print(language, "has no annotated first-day speeches")
            continue
        for measure, rows in measures.items():
            print(language, report(measure, rows))
        median, slow = np.percentile(list(milliseconds(records, language)), [50, 99])
        print(language, f"a speech takes {median:.1f} ms (median), {slow:.1f} ms (99th percentile)")


if __name__ == "__main__":
    main()
