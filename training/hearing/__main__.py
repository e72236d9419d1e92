"""Remakes `network.npz` from the corpus and the experts' development games.

python -m training.hearing [--seed N] [--steps N] RECORDS.jsonl...
"""

import argparse
import gc
import random
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch

from benchmarks.hearing_experts import read_records
from moonhollow.talk import hearing
from moonhollow.talk.hearing.labels import LABELS
from moonhollow.talk.hearing.network import EDGE
from moonhollow.talk.hearing.spelling import Speller
from moonhollow.talk.hearing.tokens import atoms_of
from training.hearing.examples import example_of
from training.hearing.experts import expert_examples
from training.hearing.lines import read_corpus
from training.hearing.model import Encoded, Model
from training.hearing.speeches import alone, strung

WORDS_A_BATCH = 520
EXPERTS_SHARE = 0.14
MOST_WORDINGS = 30
LEARNING_RATE = 5e-3


def corpus_speeches(lines, rng):
    draws = [line for line in lines for _ in range(min(5 + line.variety * 3 // 2, MOST_WORDINGS))]
    yield from (alone(line, rng) for line in draws)
    alike = defaultdict(list)
    for line in draws:
        alike[line.is_chinese, line.is_night].append(line)
    for group in alike.values():
        for _ in range(len(group) // 7):
            yield strung(rng.choices(group, k=rng.choice([2, 2, 3, 3, 4, 5])), rng)


def familiar_words(lines):
    """The commonest first. A pair of Chinese characters counts as a word."""
    texts = [line.text for line in lines]
    texts += [" | ".join(each) for line in (lines[0], lines[-1]) for each in line.phrases.values()]
    counts = Counter()
    for atoms in map(atoms_of, texts):
        pairs = (a + b for a, b in pairwise(atoms) if min(a, b) >= "\u4e00")
        counts.update({*atoms, *pairs} - {""})
    return [
        word for word, _ in sorted(counts.items(), key=lambda each: (-each[1], each[0]))
    ], counts


def taught_features(examples, familiar, counts):
    """Only the corpus's words get weights of their own, and not its rarest Chinese pairs."""
    seen = {feature for each in examples for own in each.features for feature in own}
    words = [f"word:{w}" for w in familiar if w.isascii() or len(w) == 1 or counts[w] > 2]
    others = sorted(f for f in seen if not f.startswith("word:") or f[5] == "<" or "狼" in f[5:6])
    return list(dict.fromkeys(["", EDGE, *(word for word in words if word in seen), *others]))


def batches(examples, rng):
    """For ever, of speeches of about one length."""
    while True:
        epoch, batch = [], []
        for each in sorted(examples, key=lambda each: len(each.features) + rng.random()):
            batch.append(each)
            if len(batch) * len(each.features) >= WORDS_A_BATCH:
                epoch.append(batch)
                batch = []
        rng.shuffle(epoch)
        yield from epoch


def train(model, corpus, experts, steps, rng):
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, steps, pct_start=0.08, anneal_strategy="linear"
    )
    corpus, experts, recent = batches(corpus, rng), batches(experts, rng), 0.0
    for step in range(1, steps + 1):
        halves = [next(experts if rng.random() < EXPERTS_SHARE else corpus) for _ in range(2)]
        loss = sum(map(model.loss, halves)) / 50
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        optimiser.step()
        schedule.step()
        recent += loss.item()
        if step % 250 == 0:
            print(f"step {step}: loss {recent / 250:.3f}", flush=True)
            recent = 0.0


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("records", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=20_000)
    arguments = parser.parse_args()
    rng, lines = random.Random(arguments.seed), read_corpus()
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    gc.disable()  # Nearly all that is made is kept, so collecting only costs time.
    familiar, counts = familiar_words(lines)
    speller = Speller(familiar)
    corpus = [example_of(each, speller) for each in corpus_speeches(lines, rng) if each.parts]
    experts = list(expert_examples(read_records(arguments.records, "development"), speller))
    features = taught_features(corpus, familiar, counts)
    print(
        f"{len(lines)} lines, {len(corpus)} speeches of them, {len(experts)} of experts", flush=True
    )
    rows, model = {name: row for row, name in enumerate(features)}, Model(features)
    corpus, experts = ([Encoded.of(each, rows) for each in part] for part in (corpus, experts))
    train(model, corpus, experts, arguments.steps, rng)
    np.savez_compressed(
        Path(hearing.__path__[0], "network.npz"),
        features=np.frombuffer(" ".join(features).encode(), np.uint8),
        labels=np.frombuffer(" ".join(label.name for label in LABELS).encode(), np.uint8),
        **model.arrays(),
    )


if __name__ == "__main__":
    main()
