"""Teaching a network to put a word near the definition of its sense (after Blevins and Zettlemoyer 2020)."""

import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from scripts.encoder.lessons import Lesson
from scripts.encoder.lexicon import Lexicon
from scripts.encoder.network import Network, batches

_SHARPNESS = 15
"""Cosines are multiplied by this to become log odds."""
_OTHER_WORDS_WEIGHT = 0.3
_TEACHER_WEIGHT = 8
_WARM_UP = 0.05


@dataclass(frozen=True)
class Definitions:
    """The senses that a word is told apart into."""

    lexicon: Lexicon
    vectors: Tensor
    """A unit row for each of the lexicon's senses."""
    coarse_groups: dict[int, set[int]]


def ranked(lessons: Sequence[Lesson]) -> list[Lesson]:
    """Those that teach the most for their length come first."""
    return sorted(lessons, key=lambda lesson: -sum(lesson.weights) / (len(lesson.text.split()) + 2))


def fit(
    network: Network,
    lessons: Sequence[Lesson],
    definitions: Definitions,
    passes: Sequence[float],
    rate: float,
    seed: int,
    teacher: Sequence[Tensor] | None = None,
) -> None:
    """Train the network's adapters and head.

    Args:
        network: It is changed in place.
        lessons: As `ranked` gives them.
        definitions: The targets.
        passes: For each pass over the lessons, the share of their text that it reads, from the start.
        rate: The highest learning rate.
        seed: Fixes the order of the lessons.
        teacher: A larger network's vectors for each lesson's spans, to be imitated (Hinton et al. 2015).
    """
    pieces = network.split([lesson.text for lesson in lessons])
    ends = np.cumsum([len(lesson.text) for lesson in lessons])
    shuffler, steps = random.Random(seed), []
    for share in passes:
        count = int(np.searchsorted(ends, share * ends[-1], side="right"))
        one_pass = list(batches(pieces, order=shuffler.sample(range(count), count)))
        shuffler.shuffle(one_pass)
        steps += one_pass
    mean_weight = sum(sum(lessons[row].weights) for rows in steps for row in rows) / len(steps)

    learnt = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(learnt, lr=rate, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    warm_steps = _WARM_UP * len(steps)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_steps, (len(steps) - step) / (len(steps) - warm_steps))
    )
    recent = []
    for step, rows in enumerate(steps, 1):
        batch = [lessons[row] for row in rows]
        vectors = network.word_vectors([pieces[row] for row in rows], [lesson.spans for lesson in batch])
        is_tagged = [place < len(lesson.tags) for lesson in batch for place in range(len(lesson.spans))]
        loss = _sense_loss(vectors[torch.tensor(is_tagged)], batch, definitions) / mean_weight
        if teacher is not None:
            wanted = torch.cat([teacher[row] for row in rows]).float()
            loss = loss + _TEACHER_WEIGHT * (1 - (vectors * wanted).sum(dim=1)).mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(learnt, 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        recent.append(loss.item())
        if step % 100 == 0:
            print(f"Step {step} of {len(steps)}: loss {sum(recent) / len(recent):.3f}", file=sys.stderr, flush=True)
            recent = []


@torch.no_grad()
def judge(network: Network, lessons: Sequence[Lesson]) -> list[Tensor]:
    """The network's vectors for each lesson's spans."""
    pieces, vectors = network.split([lesson.text for lesson in lessons]), {}
    for rows in batches(pieces):
        spans = [lessons[row].spans for row in rows]
        together = network.word_vectors([pieces[row] for row in rows], spans).half()
        vectors.update(zip(rows, together.split([len(each) for each in spans]), strict=True))
    return [vectors[row] for row in range(len(lessons))]


def _sense_loss(vectors: Tensor, batch: Sequence[Lesson], definitions: Definitions) -> Tensor:
    """Cross-entropy of the right sense among the word's own senses, and among those of all the batch's words.

    Among its own, half of the credit is for any sense of the right Oxford sense: WordNet splits finer than readers do.
    """
    tags = [tag for lesson in batch for tag in lesson.tags]
    candidates = [definitions.lexicon.by_word[tag.word, tag.word_class] for tag in tags]
    senses = sorted({sense for own in candidates for sense in own})
    columns = {sense: column for column, sense in enumerate(senses)}
    masks = torch.zeros((3, len(tags), len(senses)), dtype=torch.bool)
    is_own, is_right, is_close = masks.numpy()
    for row, (tag, own) in enumerate(zip(tags, candidates, strict=True)):
        close = set(tag.senses).union(*(definitions.coarse_groups.get(sense, ()) for sense in tag.senses))
        for sense in own:
            is_own[row, columns[sense]] = True
            is_right[row, columns[sense]] = sense in tag.senses
            is_close[row, columns[sense]] = sense in close

    log_odds = _SHARPNESS * vectors @ definitions.vectors[senses].T
    own_mass, right_mass, close_mass = log_odds.masked_fill(~masks, -torch.inf).logsumexp(dim=2)
    among_own = own_mass - (right_mass + close_mass) / 2
    among_all = log_odds.logsumexp(dim=1) - right_mass
    weights = torch.tensor([weight for lesson in batch for weight in lesson.weights])
    return weights @ (among_own + _OTHER_WORDS_WEIGHT * among_all)
