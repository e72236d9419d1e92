"""Kill matches, reviews and training at random moments: python -m benchmarks.kills [KILLS]"""

import sys
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.trust.kills import Match, Reviews, Training, survive_kills

SHARES = {Match: 0.5, Reviews: 0.25, Training: 0.25}


def main(total):
    rng, seeds, kills = Random(0), count(100, 10), Counter()
    for job, share in SHARES.items():
        while (left := round(total * share) - kills[job]) > 0:
            with TemporaryDirectory() as folder:
                kills[job] += survive_kills(job(next(seeds)), Path(folder), rng, left)
        print(f"{job.__name__}: {kills[job]} kills, and each ended as if left alone", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
