"""How well confidence tells rightly placed contexts from misplaced ones, whose gold is not their sense's commonest."""

import argparse

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.quality import SETS
from hermit_core.senses.gold import gold_names
from hermit_core.senses.induction import induce_words
from hermit_core.senses.methods import PRESETS
from hermit_core.senses.params import Params


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", choices=PRESETS)
    parser.add_argument("--set", choices=SETS, default="semeval-2010")
    options = parser.parse_args()
    params, confidences, verdicts = Params.of(options.preset), [], []
    for senses in induce_words(SETS[options.set].study().gather(None, params), params):
        if senses.count > 1:
            gold = np.unique(gold_names(senses.contexts), return_inverse=True)[1]
            commonest = np.array([np.bincount(gold[senses.labels == sense]).argmax() for sense in range(senses.count)])
            confidences.append(senses.confidence)
            verdicts.append(commonest[senses.labels] == gold)
    confidence, is_right = np.concatenate(confidences), np.concatenate(verdicts)
    print(f"Among words with several senses, the AUC is {roc_auc_score(is_right, confidence):.2f}.")
    print(f"Rightly placed: {is_right[confidence >= 0.9].mean():.0%} from a confidence of 0.9 up,", end=" ")
    print(f"and {is_right[confidence < 0.6].mean():.0%} below 0.6.")
    print(f"Of the misplaced, {(confidence[~is_right] >= 0.995).mean():.1%} read 1.00.")


if __name__ == "__main__":
    main()
