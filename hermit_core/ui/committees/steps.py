"""Phase III step by step: what a sense takes from the word, and how the ranking of committees changes."""

import numpy as np
import streamlit as st

from hermit_core.output.palette import GREY, colour
from hermit_core.senses.committees.assign import ROUNDING, Round, entries
from hermit_core.ui.committees.lookup import Lookup
from hermit_core.ui.controls import one_of
from hermit_core.ui.text import caption, html_text, message

_FEATURES, _COMMITTEES, _MEMBERS = 14, 7, 3


def phase_three(lookup: Lookup) -> None:
    steps = list(lookup.grouping.committees.steps(lookup.entry.row, lookup.thesaurus.params))
    if len(steps) == 1:
        message("No committee reaches the sense threshold, so nothing is taken away.")
        return
    titles = {str(number): f"Take sense {number}" for number in range(1, len(steps))}
    hidden = {"label": "Step", "label_visibility": "collapsed"}
    number = int(one_of(st.segmented_control, "taken", titles, required=True, **hidden)) - 1
    before, after = steps[number : number + 2]
    caption(_account(lookup, number, before, after))
    first, second, ranking = st.columns((3, 3, 5), gap="medium")
    first.html(_features(lookup, "Features before", before, colour(number), "removed"))
    second.html(_features(lookup, "Features after", after, colour(number + 1), "next"))
    ranking.html(_ranking(lookup, number, before, after))


def _account(lookup: Lookup, number: int, before: Round, after: Round) -> str:
    params = lookup.thesaurus.params
    if after.committee is not None:
        outcome = f"The rest is most like {_name(lookup, after.committee)} (in bold): sense {number + 2}."
    elif number + 1 == params.max_senses:
        outcome = "The word now has the most senses that are allowed."
    elif after.similarities.max() >= after.threshold:
        outcome = f"The committees that still reach {after.threshold:.3f} all overlap with a sense already taken."
    else:
        outcome = f"No committee now reaches {after.threshold:.3f}, which the thresholds ask for, so the search ends."
    return (
        f"{lookup.lemma} shares {np.count_nonzero(before.shares):,} of its {before.left.sum():,} features with "
        f"{', '.join(lookup.senses[number].members[:_MEMBERS])}. They are struck out. {outcome}"
    )


def _features(lookup: Lookup, title: str, step: Round, shade: str, mark: str) -> str:
    space = lookup.grouping.space
    features, values = entries(space.vectors, lookup.entry.row)
    weightiest = np.argsort(-values * step.left, kind="stable")[: min(_FEATURES, step.left.sum())]
    rows = (
        f'<td class="{mark if step.shares[at] else ""}"><bdi>{html_text(space.features[features[at]])}</bdi></td>'
        f"<td>{_bar(values[at], values.max(), shade if step.shares[at] else GREY)}</td>"
        for at in weightiest
    )
    return _table((title, "Weight"), list(rows))


def _ranking(lookup: Lookup, number: int, before: Round, after: Round) -> str:
    orders = [np.argsort(-step.similarities, kind="stable") for step in (before, after)]
    ranks = [np.argsort(order) + 1 for order in orders]
    taken = {step.committee: at for at, step in enumerate((before, after), number) if step.committee is not None}
    shown = dict.fromkeys([*orders[0][:_COMMITTEES].tolist(), *orders[1][:_COMMITTEES].tolist(), *taken])
    rows = []
    for committee in shown:
        shade, label = (
            (colour(taken[committee]), f" (sense {taken[committee] + 1})") if committee in taken else (GREY, "")
        )
        bars = "".join(
            f"<td>{_bar(step.similarities[committee], before.similarities.max(), shade)}</td>"
            for step in (before, after)
        )
        new_rank = f"{ranks[1][committee]:,}" if after.similarities[committee] > ROUNDING else "out"
        name = f"<bdi>{html_text(_name(lookup, committee))}</bdi><b>{label}</b>"
        rows.append(f"<td>{name}</td>{bars}<td>{ranks[0][committee]:,} → {new_rank}</td>")
    return _table(("Committee", "Before", "After", "Rank"), rows)


def _name(lookup: Lookup, committee: int) -> str:
    return ", ".join(lookup.grouping.members(committee, lookup.entry.row)[:_MEMBERS])


def _bar(value: float, most: float, shade: str) -> str:
    return f'<span class="amount" style="--share:{value / most:.0%};--shade:{shade}">{value:.3f}</span>'


def _table(header: tuple[str, ...], rows: list[str]) -> str:
    head, body = "".join(f"<th>{title}</th>" for title in header), "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table class="plain phase"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
