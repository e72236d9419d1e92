"""Remakes `vectors.npz`: what everyday words mean, and how Chinese characters sound.

python -m training.hearing.vectors

It lets hearing take a word that the corpus never uses for one like it, in either language.
"""

import re

import numpy as np
import torch
from opencc import OpenCC
from pypinyin import lazy_pinyin
from transformers import AutoModel, AutoTokenizer

from moonhollow.talk import hearing
from moonhollow.talk.hearing.vocabulary import entries

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_WORDS = "google-bert/bert-base-uncased"
SIZE = 64
PATH = f"{hearing.__path__[0]}/vectors.npz"


def commonest(tokenizer, pattern):
    """A tokenizer lists its pieces roughly by frequency."""
    pieces = sorted(tokenizer.get_vocab().items(), key=lambda piece: piece[1])
    return [word for piece, _ in pieces if re.fullmatch(pattern, word := piece.lstrip("▁"))]


def everyday_words(tokenizer):
    english = commonest(AutoTokenizer.from_pretrained(ENGLISH_WORDS), "[a-z]{3,}")
    chinese = map(OpenCC("t2s").convert, commonest(tokenizer, "[\u4e00-\u9fff]{1,4}"))
    of_the_game = [w for phrase, _ in entries() for w in re.findall("[a-z]+", phrase)]
    return list(dict.fromkeys([*english, *of_the_game, *chinese]))


@torch.no_grad()
def encoded(words, tokenizer):
    model = AutoModel.from_pretrained(ENCODER)
    for start in range(0, len(words), 512):
        batch = tokenizer(words[start : start + 512], padding=True, return_tensors="pt")
        mask = batch["attention_mask"][..., None]
        with torch.autocast("cpu", torch.bfloat16):
            states = model(**batch).last_hidden_state
        yield ((states.float() * mask).sum(1) / mask.sum(1)).numpy()


def sound_of(character):
    """Without the tone, or the differences that many accents and keyboards ignore."""
    return re.sub("(?<=[zcs])h|(?<=[ie]n)g", "", lazy_pinyin(character)[0])


def main():
    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    words = everyday_words(tokenizer)
    words.sort(key=lambda word: len(tokenizer.tokenize(word)))  # Batches then need no padding.
    vectors = np.concatenate(list(encoded(words, tokenizer)))
    vectors -= vectors.mean(axis=0)
    _, axes = np.linalg.eigh(vectors.T @ vectors)
    vectors = vectors @ axes[:, ::-1][:, :SIZE]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    characters = [word for word in words if len(word) == 1 and not word.isascii()]
    np.savez_compressed(
        PATH,
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        vectors=np.round(vectors * 48).astype(np.int8),
        sounds=np.frombuffer(" ".join(c + sound_of(c) for c in characters).encode(), np.uint8),
    )
    print(len(words), "words")


if __name__ == "__main__":
    main()
