"""Running a masked language model. This is the only module that imports torch and transformers."""

import math
import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import regex
import torch
import transformers

from hermit_core.base.errors import HermitError
from hermit_core.corpus.passages import normal_form
from hermit_core.senses.vectors.contextual.reading import Cloze, Reading

_SUBSTITUTES = 100
_CANDIDATES = 400
"""Enough of the likeliest pieces to hold that many whole words."""
_LAYERS = slice(-4, -1)
"""The three below the top, which is given over to spelling out the prediction."""
_CLIP = 3
"""In medians. A few dimensions of a transformer are huge whatever the text, and would decide every cosine."""
_LONGEST = 512
_LENGTH_STEP = 4
_BATCH_PIECES = {"cpu": 1024, "cuda": 16384, "mps": 4096}

_WORD = regex.compile(r"\s[\p{L}\p{M}]{2,}|\s?[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+")
"""A piece that starts a word, or one in a script without spaces."""


class _Pieces(NamedTuple):
    ids: list[int]
    gap: int
    target: list[int]


class MaskedModel:
    def __init__(self, name: str, folder: Path) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._device, precision = _hardware()
        try:
            self._tokeniser = transformers.AutoTokenizer.from_pretrained(
                folder, trust_remote_code=False, split_special_tokens=True
            )
            model, report = transformers.AutoModelForMaskedLM.from_pretrained(
                folder, dtype=precision, use_safetensors=True, trust_remote_code=False, output_loading_info=True
            )
        except Exception as error:  # Each of the readers of its files has errors of its own.
            reason = str(error).partition("\n")[0]
            raise HermitError(f"{name} cannot be loaded as a masked language model: {reason}") from error
        if report["missing_keys"] or self._tokeniser.mask_token_id is None:
            raise HermitError(f"{name} was not trained to fill in masked words. Choose a fill-mask model.")
        self._model = model.to(self._device).eval()
        self._longest = min(_LONGEST, self._tokeniser.model_max_length, model.config.max_position_embeddings - 2)
        self._lock = threading.Lock()
        self._word = lru_cache(maxsize=None)(self._spell)

    def read(self, clozes: Sequence[Cloze]) -> Iterator[dict[Cloze, Reading]]:
        """The readings, batch by batch. A text's padding depends on it alone, so its batch does not change it."""
        with self._lock:
            pieces = {cloze: self._split(cloze) for cloze in clozes}

        def padded_length(cloze: Cloze) -> int:
            return math.ceil(len(pieces[cloze].ids) / _LENGTH_STEP) * _LENGTH_STEP

        for length, equals in groupby(sorted(sorted(pieces), key=padded_length), padded_length):
            while batch := list(islice(equals, _BATCH_PIECES[self._device] // length)):
                with self._lock:
                    readings = self._run([pieces[cloze] for cloze in batch], length)
                yield dict(zip(batch, readings, strict=True))

    def _split(self, cloze: Cloze) -> _Pieces:
        """The text as word pieces, cut around the gap to what the model can take."""
        opening, *closing = self._tokeniser("")["input_ids"]
        room = (self._longest - _LENGTH_STEP - len(closing) - 2) // 2
        sides = self._tokeniser([cloze.before, cloze.after], add_special_tokens=False, return_offsets_mapping=True)
        before, after = sides["input_ids"][0][-room:], sides["input_ids"][1][:room]
        start, end = cloze.target
        offsets = enumerate(sides["offset_mapping"][0][-room:], 1)
        target = [position for position, (first, last) in offsets if first < end and last > start]
        return _Pieces([opening, *before, self._tokeniser.mask_token_id, *after, *closing], 1 + len(before), target)

    @torch.inference_mode()
    def _run(self, batch: list[_Pieces], length: int) -> list[Reading]:
        ids = torch.full((len(batch), length), self._tokeniser.pad_token_id or 0)
        # Three masks over the pieces: those of the whole text, the gap, and those of the target.
        masks = torch.zeros((3, len(batch), length))
        text, gap, target = masks
        for row, pieces in enumerate(batch):
            ids[row, : len(pieces.ids)] = torch.tensor(pieces.ids)
            text[row, : len(pieces.ids)] = gap[row, pieces.gap] = target[row, pieces.target] = 1
        ids, masks = ids.to(self._device), masks.to(self._device)
        text, gap, _ = masks

        def keep_gaps(module: Any, inputs: Any, output: Any) -> None:
            """Predicting a word at every position would cost up to twice as much as the rest of the model."""
            output.last_hidden_state = output.last_hidden_state[gap.bool()][:, None]

        with self._model.base_model.register_forward_hook(keep_gaps):
            output = self._model(input_ids=ids, attention_mask=text.long(), output_hidden_states=True)
        states = torch.stack(output.hidden_states[_LAYERS]).float().sum(dim=0)
        topics, gaps, targets = _clipped_to_unit_length(torch.einsum("kbp,bpd->kbd", masks, states)).cpu().numpy()
        logits, candidates = output.logits[:, 0].float().topk(min(_CANDIDATES, output.logits.shape[-1]))
        readings = []
        for row, (scores, likeliest) in enumerate(zip(logits.cpu().numpy(), candidates.tolist(), strict=True)):
            words = [self._word(piece) for piece in likeliest]
            kept = [rank for rank, word in enumerate(words) if word][:_SUBSTITUTES]
            state, topic = (gaps[row] + targets[row]).astype(np.float16), topics[row].astype(np.float16)
            readings.append(Reading(state, topic, [words[rank] for rank in kept], scores[kept].astype(np.float16)))
        return readings

    def _spell(self, piece: int) -> str:
        """The word that a piece is, or nothing. Only after another piece does it show whether it starts a word."""
        mask = self._tokeniser.mask_token_id
        alone, followed = self._tokeniser.batch_decode([[mask], [mask, piece]])
        written = followed.removeprefix(alone)
        return normal_form(written.strip()) if _WORD.fullmatch(written) else ""


def _clipped_to_unit_length(states: torch.Tensor) -> torch.Tensor:
    limit = _CLIP * states.abs().median(dim=-1, keepdim=True).values
    return torch.nn.functional.normalize(states.clamp(-limit, limit), dim=-1)


def _hardware() -> tuple[str, torch.dtype]:
    """The best device, and bfloat16 only where the processor has instructions for it: emulated, it is slower."""
    if torch.cuda.is_available():
        return "cuda", torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float32
    if torch.backends.mps.is_available():
        return "mps", torch.float32
    return "cpu", torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
