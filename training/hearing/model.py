"""The network of `moonhollow.talk.hearing.network`, in PyTorch, and what it is trained to do."""

from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from moonhollow.talk.hearing.dictionary import dictionary
from moonhollow.talk.hearing.labels import LABELS
from moonhollow.talk.hearing.network import EDGE, REACH, VECTOR_SCALE

WORD, STATE, HIDDEN, POINTER = 96, 96, 160, 32
FEATURES_A_WORD = 10
_NEVER = -1e4


class Encoded(NamedTuple):
    """An example as arrays, with a blank word at each end."""

    features: np.ndarray
    meanings: np.ndarray
    weights: np.ndarray
    excused: np.ndarray
    """Each is a word's place times the number of labels, plus a label's column."""
    wanted: list[tuple[np.ndarray, float, dict]]
    candidates: np.ndarray
    """By word: whether it names a person, and whether a role."""

    @classmethod
    def of(cls, example, rows):
        def cells(places, columns):
            return [(at + 1) * len(LABELS) + column for at in places for column in columns]

        known = ([rows[f] for f in own if f in rows] for own in [[EDGE], *example.features, [EDGE]])
        named = [(bool(word.person), bool(word.role)) for word in example.words]
        return cls(
            np.array([(row + [0] * FEATURES_A_WORD)[:FEATURES_A_WORD] for row in known]),
            np.array([(0, 0), *example.meanings, (0, 0)]),
            example.weights,
            np.array([cell for each in example.excused for cell in cells(*each)], int),
            [(np.array(cells(at, labels)), *rest) for at, labels, *rest in example.wanted],
            np.array([(False, False), *named, (False, False)]),
        )


class Model(nn.Module):
    def __init__(self, features):
        super().__init__()
        vectors = torch.tensor(dictionary().vectors) * VECTOR_SCALE
        self.register_buffer("vectors", vectors)
        self.register_buffer("forgetting", torch.tensor([_forgetting(name) for name in features]))
        self.embedding = nn.EmbeddingBag(len(features), WORD, mode="sum", padding_idx=0)
        self.meaning = nn.Linear(2 * vectors.shape[1], WORD)
        self.first = nn.LSTM(WORD, STATE, bidirectional=True, batch_first=True)
        self.second = nn.LSTM(2 * STATE + WORD, STATE, bidirectional=True, batch_first=True)
        self.hidden, self.labels = nn.Linear(2 * STATE, HIDDEN), nn.Linear(HIDDEN, len(LABELS))
        self.query, self.key = nn.Linear(2 * STATE, POINTER), nn.Linear(2 * STATE, POINTER)
        self.slots = nn.Parameter(torch.ones(2 * len(LABELS), POINTER) / 3)
        self.slot_bias = nn.Parameter(torch.zeros(2 * len(LABELS), POINTER))
        self.distance = nn.Parameter(-torch.arange(-REACH, REACH + 1).abs() / 8)
        self.nobody = nn.Parameter(torch.zeros(POINTER))
        with torch.no_grad():
            for row, name in enumerate(features):
                self.embedding.weight[row] *= 0.05 if name.startswith(("word", "sound")) else 0.4
            self.embedding.weight[0] = 0
            self.labels.bias[:] = -6

    def loss(self, batch):
        length = max(len(each.features) for each in batch)
        states = self._states(batch, length)
        with torch.autocast("cpu", torch.bfloat16):
            scores = self.labels(_dropped(functional.relu(self.hidden(states)), 0.1))
        scores = scores.float().reshape(-1)
        size = length * len(LABELS)
        weights = np.zeros((len(batch), length, len(LABELS)), np.float32)
        wanted = []
        for number, each in enumerate(batch):
            weights[number, 1 : len(each.features) - 1] = each.weights
            weights[number].reshape(-1)[each.excused] = 0
            wanted += [(cells + number * size, *rest) for cells, *rest in each.wanted]
        loss = functional.softplus(scores) @ torch.from_numpy(weights).reshape(-1)
        if wanted:
            known = scores.detach().numpy()
            best = np.array([cells[known[cells].argmax()] for cells, _, _ in wanted])
            loss += functional.softplus(-scores[best]) @ torch.tensor([w for _, w, _ in wanted])
            candidates = _padded([each.candidates for each in batch], length)
            loss += self._pointing_loss(states, best, [each for *_, each in wanted], candidates)
        return loss

    def _states(self, batch, length):
        features = _padded([each.features for each in batch], length)
        meanings = _padded([each.meanings for each in batch], length)
        # Words are forgotten at random, so that their kinds and meanings must do.
        features = features * (torch.rand(features.shape) >= self.forgetting[features])
        meanings = meanings * (torch.rand(meanings.shape) >= 0.1)
        words = self.embedding(features.flatten(0, 1)).unflatten(0, features.shape[:2])
        with torch.autocast("cpu", torch.bfloat16):
            words = _dropped(words + self.meaning(self.vectors[meanings].flatten(2)), 0.2)
            first = _dropped(self.first(words)[0], 0.2)
            second = self.second(torch.cat([first, words], dim=2))[0]
        return _dropped(second + first, 0.15).float()

    def _pointing_loss(self, states, best, pointers, candidates):
        _, length, _ = states.shape
        asked = [
            (cell, to_role, targets)
            for cell, each in zip(best, pointers, strict=True)
            for to_role, targets in each.items()
        ]
        if not asked:
            return 0
        cells, to_role = (torch.tensor([int(each[n]) for each in asked]) for n in (0, 1))
        speech, word = cells // len(LABELS) // length, cells // len(LABELS) % length
        slot = 2 * (cells % len(LABELS)) + to_role
        query = self.query(states[speech, word]) * self.slots[slot] + self.slot_bias[slot]
        offsets = torch.arange(length) - word[:, None]
        scores = (self.key(states)[speech] * query[:, None]).sum(2)
        scores = scores + self.distance[offsets.clamp(-REACH, REACH) + REACH]
        is_open = candidates[speech, :, to_role] & (offsets.abs() <= REACH)
        scores = torch.cat([(query @ self.nobody)[:, None], scores.where(is_open, _NEVER)], dim=1)
        is_right = torch.zeros(scores.shape, dtype=bool)
        for row, (_, _, targets) in enumerate(asked):
            is_right[row, [at + 2 for at in targets] or [0]] = True
        right = scores.where(is_right, _NEVER).logsumexp(1)
        return (scores.logsumexp(1) - right)[right > _NEVER / 2].sum()

    def arrays(self):
        """By the names that the engine reads."""
        arrays = {"embedding": self.embedding.weight}
        arrays |= {n: getattr(self, n) for n in ("slots", "slot_bias", "distance", "nobody")}
        for name in ("meaning", "hidden", "labels", "query", "key"):
            layer = getattr(self, name)
            arrays |= {f"{name}_weight": layer.weight.T, f"{name}_bias": layer.bias}
        for name in ("first", "second"):
            lstm = dict(getattr(self, name).named_parameters())
            ways = {"forth": "l0", "back": "l0_reverse"}
            for way, end in ways.items():
                arrays[f"{name}_{way}_weight"] = lstm[f"weight_ih_{end}"].T
                arrays[f"{name}_{way}_bias"] = lstm[f"bias_ih_{end}"] + lstm[f"bias_hh_{end}"]
            arrays[f"{name}_recurrent"] = torch.stack(
                [lstm[f"weight_hh_{e}"].T for e in ways.values()]
            )
        return {name: array.detach().half().contiguous().numpy() for name, array in arrays.items()}


def _forgetting(feature):
    """A role's card is forgotten too, so that a new role is heard as the old ones are."""
    if feature.startswith("word:"):
        return 0.35 if len(feature) == 7 and not feature.isascii() else 0.18
    return {"sound": 0.3, "kind": 0.04}.get(feature.partition(":")[0], 0.0)


def _dropped(values, share):
    """Dropout of the same units all along a speech."""
    shape = [1 if axis == 1 else size for axis, size in enumerate(values.shape)]
    return values * ((torch.rand(shape) >= share) / (1 - share)).to(values.dtype)


def _padded(arrays, length):
    padded = np.zeros((len(arrays), length, arrays[0].shape[1]), arrays[0].dtype)
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(padded)
