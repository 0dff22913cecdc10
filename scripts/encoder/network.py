"""A frozen pretrained encoder with low-rank adapters (Hu et al. 2022), and a head into the space of definitions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
import transformers
from torch import Tensor, nn

DIMENSIONS = 384
_LONGEST = 128
_LENGTH_STEP = 4
"""Batches come in few shapes, since torch prepares its matrix products anew for each shape."""


class Pieces(NamedTuple):
    """A text as the numbers of its word pieces, with each piece's start and end in the text."""

    ids: list[int]
    offsets: np.ndarray


class Adapted(nn.Module):
    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(rank, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, 1)
        adapted = torch.addmm(self.frozen(rows), rows @ self.down.bfloat16().T, self.up.bfloat16().T)
        return adapted.unflatten(0, states.shape[:2])


class Network(nn.Module):
    def __init__(self, base: str, revision: str, rank: int = 0) -> None:
        """With a rank of 0 it is the base model as published."""
        super().__init__()
        self.tokeniser = transformers.AutoTokenizer.from_pretrained(base, revision=revision)
        self.base = transformers.AutoModel.from_pretrained(
            base, revision=revision, dtype=torch.bfloat16, attn_implementation="eager", add_pooling_layer=False
        )
        self.base.eval().requires_grad_(False)
        if rank:
            for name, module in list(self.base.encoder.layer.named_modules()):
                if isinstance(module, nn.Linear):
                    self.base.encoder.layer.set_submodule(name, Adapted(module, rank))
        self.head = nn.Linear(self.base.config.hidden_size, DIMENSIONS)
        if self.head.in_features == DIMENSIONS:
            nn.init.eye_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    def learnt(self) -> dict[str, np.ndarray]:
        """The adapters and the head, by the names that the product's graph expects."""
        trained = {name: value for name, value in self.named_parameters() if value.requires_grad}
        return {name.removeprefix("base."): value.detach().numpy() for name, value in trained.items()}

    def split(self, texts: Sequence[str]) -> list[Pieces]:
        encoded = self.tokeniser(list(texts), truncation=True, max_length=_LONGEST, return_offsets_mapping=True)
        rows = zip(encoded["input_ids"], encoded["offset_mapping"], strict=True)
        return [Pieces(ids, np.array(offsets, np.int32)) for ids, offsets in rows]

    def states(self, batch: Sequence[Pieces]) -> tuple[Tensor, Tensor]:
        """The last layer's states, and which of them are text and not padding."""
        ids = torch.full((len(batch), _padded(max(len(pieces.ids) for pieces in batch))), self.tokeniser.pad_token_id)
        is_text = torch.zeros_like(ids)
        for row, pieces in enumerate(batch):
            ids[row, : len(pieces.ids)] = torch.tensor(pieces.ids)
            is_text[row, : len(pieces.ids)] = 1
        return self.base(input_ids=ids, attention_mask=is_text).last_hidden_state.float(), is_text

    def word_vectors(self, batch: Sequence[Pieces], spans: Sequence[np.ndarray]) -> Tensor:
        """A unit vector for each span of each text, from the mean state of its pieces."""
        states, _ = self.states(batch)
        sums = []
        for text_states, pieces, text_spans in zip(states.unbind(), batch, spans, strict=True):
            inside = (pieces.offsets[:, 0] < text_spans[:, 1:]) & (pieces.offsets[:, 1] > text_spans[:, :1])
            shares = torch.tensor(inside / np.maximum(inside.sum(axis=1, keepdims=True), 1), dtype=torch.float32)
            sums.append(shares @ text_states[: len(pieces.ids)])
        return nn.functional.normalize(self.head(torch.cat(sums)), dim=1)

    @torch.no_grad()
    def text_vectors(self, texts: Sequence[str]) -> Tensor:
        """Each text's mean state, at unit length."""
        pieces, vectors = self.split(texts), torch.zeros(len(texts), self.base.config.hidden_size)
        for rows in batches(pieces):
            states, is_text = self.states([pieces[row] for row in rows])
            vectors[rows] = (states * is_text[..., None]).sum(dim=1)
        return nn.functional.normalize(vectors, dim=1)


def averaged(first: dict[str, np.ndarray], second: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The mean of two trainings of one base model, which is better than either (Wortsman et al. 2022)."""
    mean = {}
    for name in first:
        # Side by side, two adapters add up.
        if name.endswith(".up"):
            mean[name] = np.hstack((first[name], second[name])) / 2
        elif name.endswith(".down"):
            mean[name] = np.vstack((first[name], second[name]))
        else:
            mean[name] = (first[name] + second[name]) / 2
    return mean


def batches(pieces: Sequence[Pieces], size: int = 900, order: Sequence[int] | None = None) -> Iterator[list[int]]:
    """Rows of like length, about `size` pieces at a time."""
    waiting: dict[int, list[int]] = {}
    for row in range(len(pieces)) if order is None else order:
        length = _padded(len(pieces[row].ids))
        waiting.setdefault(length, []).append(row)
        if (len(waiting[length]) + 1) * length > size:
            yield waiting.pop(length)
    yield from waiting.values()


def _padded(length: int) -> int:
    return -(-length // _LENGTH_STEP) * _LENGTH_STEP
