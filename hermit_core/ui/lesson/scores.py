"""From senses to scores: V-Measure and F-Score worked out, and the baselines that win them."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hermit_core.analysis.diagnosis.marking import Marking
from hermit_core.analysis.lesson import Lesson, working
from hermit_core.base.errors import HermitError
from hermit_core.output.palette import GREY, colour
from hermit_core.scoring.metrics.baselines import MOST_FREQUENT_SENSE, ONE_PER_INSTANCE, RANDOM, baseline_labels
from hermit_core.scoring.metrics.scores import TITLES, format_score
from hermit_core.ui.lesson.parts import prose
from hermit_core.ui.pictures import Axis, bar, sense_table
from hermit_core.ui.text import caption, html_text

_MEASURES = ("v_measure", "f_score", "ari")
_BASELINES = {
    MOST_FREQUENT_SENSE: "Everything in one sense",
    ONE_PER_INSTANCE: "Each context its own sense",
    RANDOM: "Four senses at random, the mean of several draws",
}
_PAIRS = {"both": "together in both", "gold": "only in the gold", "induced": "only in HERMIT's senses"}


def v_measure(lesson: Lesson, text: DeltaGenerator) -> None:
    with text:
        prose(
            "Induced senses have no names, so they cannot be marked right or wrong one by one. Instead, count how "
            "they line up with the gold senses.",
            "Entropy, H, is the doubt about an answer, in bits. Homogeneity is the share of the doubt about the gold "
            "sense that goes once you know the induced one. It falls when a column mixes gold senses.",
            "Completeness is the same the other way round. It falls when a row is spread over several columns. "
            "V-Measure is their harmonic mean.",
            attempt="Raise the merge threshold. Small senses are homogeneous, but what do they cost?",
        )
    marking = _marking(lesson)
    terms, scores, names = working(marking), marking.evaluation.all, marking.placement.names
    columns = Axis("Induced", names, colours=list(map(colour, range(len(names)))))
    table = sense_table(marking.confusion, Axis("Gold", marking.gold_names), columns, None)
    st.html(f'<div class="table-room large">{table}</div>')
    confusion = marking.confusion
    gold, senses = confusion.gold_sizes, confusion.sense_sizes[np.argsort(confusion.main_gold, kind="stable")]
    _sums(
        ("H(gold)", f"of the row totals {_sizes(gold.tolist())}", f"{terms.gold_entropy:.3f}"),
        ("H(gold | induced)", "the mean within a column, by its size", f"{terms.gold_given_senses:.3f}"),
        ("Homogeneity", _share_gone(terms.gold_given_senses, terms.gold_entropy), f"{scores.homogeneity:.1%}"),
        ("H(induced)", f"of the column totals {_sizes(senses.tolist())}", f"{terms.sense_entropy:.3f}"),
        ("H(induced | gold)", "the mean within a row, by its size", f"{terms.senses_given_gold:.3f}"),
        ("Completeness", _share_gone(terms.senses_given_gold, terms.sense_entropy), f"{scores.completeness:.1%}"),
        ("V-Measure", _harmonic(scores.homogeneity, scores.completeness), f"{scores.v_measure:.1%}"),
    )
    caption("The entropy of some counts is −Σ p · log₂ p, where p is each one's share of their total.")


def f_score(lesson: Lesson, text: DeltaGenerator) -> None:
    with text:
        prose(
            "The paired F-Score asks one question of every two contexts: do they have the same sense? The gold "
            "answers it, and so does HERMIT.",
            "Precision is the share of HERMIT's pairs that the gold has too. It falls when senses are merged. Recall "
            "is the share of the gold's pairs that HERMIT has too. It falls when they are split.",
            "F-Score is their harmonic mean. As in the official scorer, a context alone in its sense counts as one "
            "pair, with itself.",
            attempt="Lower the merge threshold until there is one sense. What happens to recall, and to F-Score?",
        )
    marking = _marking(lesson)
    terms, scores = working(marking), marking.evaluation.all
    st.html(_pair_picture(marking))
    _sums(
        ("Precision", f"{terms.shared_pairs} in both / {terms.sense_pairs} of HERMIT's", f"{scores.precision:.1%}"),
        ("Recall", f"{terms.shared_pairs} in both / {terms.gold_pairs} of the gold's", f"{scores.recall:.1%}"),
        ("F-Score", _harmonic(scores.precision, scores.recall), f"{scores.f_score:.1%}"),
    )


def baselines(lesson: Lesson, text: DeltaGenerator) -> None:
    with text:
        prose(
            "Give each context a sense of its own. No sense is mixed, so homogeneity is perfect, and V-Measure is "
            "high. Or put them all in one. No pair is missed, so recall is perfect, and F-Score is high.",
            "Neither reads a word, yet on SemEval-2010 both beat HERMIT: the first by 31.7 to 16.2 in V-Measure, "
            "the second by 63.4 to 26.7 in F-Score.",
            "So never trust either score alone. Look at both, at the number of senses, and at a score corrected for "
            "chance, such as ARI, which gives these two nothing.",
            attempt="Set both thresholds to 0, and then both to 1. What has HERMIT turned into?",
        )
    marking = _marking(lesson)
    confusion, evaluation = marking.confusion, marking.evaluation
    rows = _by_gold(marking)
    labels = {name: drawn[0] for name, drawn in baseline_labels(confusion.gold[rows]).items()}
    systems = {"HERMIT": evaluation.all} | {name: evaluation.baselines[name]["all"] for name in _BASELINES}
    labels["HERMIT"] = confusion.senses[rows]
    best = {measure: max(getattr(scores, measure) for scores in systems.values()) for measure in _MEASURES}

    def figure(measure: str, value: float) -> str:
        won = value == best[measure]
        shown = format_score(measure, value)
        return f"<td>{bar(value, 1, colour(0) if won else GREY, f'<b>★ {shown}</b>' if won else shown)}</td>"

    gold = _beads(confusion.gold[rows].tolist(), [name[:1] for name in marking.gold_names])
    lines = [
        f"<tr><th>Gold<small>{html_text(', '.join(marking.gold_names))}</small></th><td colspan=4>{gold}</td></tr>"
    ]
    for name, scores in systems.items():
        figures = "".join(figure(measure, getattr(scores, measure)) for measure in _MEASURES)
        beads = _beads(labels[name].tolist(), [str(number + 1) for number in range(max(labels[name]) + 1)])
        about = _BASELINES.get(name, "With the settings on the left")
        lines.append(f"<tr><th>{name}<small>{about}</small></th><td>{beads}</td>{figures}</tr>")
    head = "".join(f"<th>{TITLES[measure]}</th>" for measure in _MEASURES)
    st.html(f'<table class="plain race"><tr><th></th><th>Each context\'s sense</th>{head}</tr>{"".join(lines)}</table>')
    caption("★ marks the winner of each score on the lesson's sentences.")


def _marking(lesson: Lesson) -> Marking:
    if lesson.marking is None:
        raise HermitError("Scores need gold senses. Edit the sentences, and start each with its sense and a bar.")
    return lesson.marking


def _by_gold(marking: Marking) -> list[int]:
    gold = marking.confusion.gold
    return sorted(np.flatnonzero(gold >= 0).tolist(), key=lambda row: (gold[row], marking.confusion.senses[row]))


def _sums(*lines: tuple[str, str, str]) -> None:
    rows = "".join(
        f'<tr class="{"sum" if value.endswith("%") else ""}"><td>{name}</td><td>{formula}</td><td>{value}</td></tr>'
        for name, formula, value in lines
    )
    st.html(f'<table class="plain worked">{rows}</table>')


def _sizes(sizes: list[int]) -> str:
    return ", ".join(map(str, filter(None, sizes)))


def _share_gone(left: float, whole: float) -> str:
    return f"1 − {left:.3f} / {whole:.3f}" if whole else "there was no doubt to begin with"


def _harmonic(first: float, second: float) -> str:
    return f"2 × {first:.3f} × {second:.3f} / ({first:.3f} + {second:.3f})" if first + second else "both are 0"


def _beads(labels: list[int], names: list[str]) -> str:
    return "".join(f'<i class="bead" style="--colour:{colour(at)}">{html_text(names[at])}</i>' for at in labels)


def _pair_picture(marking: Marking) -> str:
    """A square for every two contexts, which stand in the order of their gold senses."""
    confusion, rows, counts = marking.confusion, _by_gold(marking), dict.fromkeys(_PAIRS, 0)
    gold, senses = confusion.gold, confusion.senses

    def square(row: int, other: int) -> str:
        if row == other:
            in_gold, induced = confusion.gold_sizes[gold[row]] == 1, confusion.sense_sizes[senses[row]] == 1
        else:
            in_gold, induced = gold[row] == gold[other], senses[row] == senses[other]
        if not in_gold and not induced:
            return "<td></td>" if row == other else '<td><i class="pair"></i></td>'
        kind = "both" if in_gold and induced else "gold" if in_gold else "induced"
        counts[kind] += 1
        return f'<td title="{other + 1} and {row + 1}: {_PAIRS[kind]}"><i class="pair {kind}"></i></td>'

    lines = [
        f"<tr><td><bdi>{html_text(marking.gold_names[gold[row]])}</bdi></td><td>sense {senses[row] + 1}</td>"
        f"<th>{row + 1}</th>{''.join(square(row, other) for other in rows[: place + 1])}</tr>"
        for place, row in enumerate(rows)
    ]
    foot = f"<tr><td></td><td></td><td></td>{''.join(f'<th>{row + 1}</th>' for row in rows)}</tr>"
    legend = "".join(f'<p><i class="pair {kind}"></i> {counts[kind]} {_PAIRS[kind]}</p>' for kind in _PAIRS)
    return (
        f'<div class="beside table-room"><table class="pairs">{"".join(lines)}{foot}</table><div>{legend}</div></div>'
    )
