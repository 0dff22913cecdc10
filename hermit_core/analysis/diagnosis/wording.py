"""Faults and reasons in plain words."""

import numpy as np

from hermit_core.analysis.diagnosis.confusion import Fault
from hermit_core.analysis.diagnosis.marking import Marking
from hermit_core.analysis.diagnosis.placement import NO_ANSWER, Placement
from hermit_core.analysis.diagnosis.reason import Reason
from hermit_core.base.wording import listed
from hermit_core.senses.vectors.matrix import TOLERANCE

_MOST_NAMED = 3


def sense_title(placement: Placement, sense: int) -> str:
    if not 0 <= sense < len(placement.names):
        return f"“{NO_ANSWER}”"
    name = placement.names[sense]
    return f"“{name}”" if says_sense(name) else f"sense {name}"


def says_sense(name: str) -> bool:
    """Whether a key's label needs no “sense” before it."""
    return name.lower().startswith("sense")


def fault_text(marking: Marking, fault: Fault) -> str:
    placement, names = marking.placement, marking.gold_names
    shown = fault.parts if len(fault.parts) <= _MOST_NAMED else fault.parts[: _MOST_NAMED - 1]
    others, rest = len(fault.parts) - len(shown), sum(count for _, count in fault.parts[len(shown) :])
    if fault.kind == "split":
        parts = [f"{count:,} in {sense_title(placement, sense)}" for sense, count in shown]
        if others:
            parts.append(f"{rest:,} in {others:,} others")
        return f"{names[fault.subject]} is split: {listed(parts)}."
    parts = [f"{names[gold]} ({count:,})" for gold, count in shown]
    if others:
        parts.append(f"{others:,} others ({rest:,})")
    return f"{_opening(sense_title(placement, fault.subject))} merges {listed(parts)}."


def reason_text(placement: Placement, row: int, reason: Reason) -> str:
    own, rival = (sense_title(placement, sense) for sense in (reason.sense, reason.rival))
    if reason.sense < 0:
        return "The key gives this context no answer."
    if placement.calls.blank[row]:
        cause = (
            "Nothing in it is shared with any sense" if reason.contributions else "Its window gives nothing to go on"
        )
        return f"{cause}." if placement.second_hand else f"{cause}, so it takes the largest sense."
    if reason.rival < 0:
        return "There is no other sense for it to go to."
    lead = reason.similarity[reason.sense] - reason.similarity[reason.rival]
    if abs(lead) <= TOLERANCE:
        tie = f"It is as near to {rival} as to {own}."
        return tie if placement.second_hand else f"{tie} A tie goes to the larger sense."
    if lead < 0:
        return f"It is nearer to {rival} than to {own}, by {-lead:.3f}{_thanks_to(reason, -1)}."
    return f"{_opening(own)} leads {rival} by {lead:.3f}{_thanks_to(reason, 1)}."


def caveats(placement: Placement, row: int) -> list[str]:
    """What a reader must know to weigh a context's cosines."""
    sense, notes = int(placement.labels[row]), []
    if placement.second_hand:
        notes.append(f"A key gives no reasons: these are the {placement.params.preset} preset's cosines.")
    elif placement.fit.own_centroids and not placement.calls.blank[row]:
        others = (placement.labels == sense).sum() > 1
        cosine = placement.members.similarity(np.array([row]))[0, sense]
        title = sense_title(placement, sense)
        rest = f"Leaving itself out, its cosine with the rest of {title} is {cosine:z.3f}."
        notes.append(rest if others else f"It is the only context of {title}.")
    if about := placement.params.method.features_note:
        notes.append(about)
    return notes


def _thanks_to(reason: Reason, side: int) -> str:
    """The features that make up most of one side's advantage."""
    gains = sorted(((side * (part.own - part.rival), part.feature) for part in reason.contributions), reverse=True)
    named = [_quoted(feature.strip()) for gain, feature in gains[:_MOST_NAMED] if gain >= gains[0][0] / 3]
    return f", above all through {listed(named)}" if named else ""


def _quoted(feature: str) -> str:
    """A name in brackets describes a feature that is no word."""
    return feature.strip("()") if feature.startswith("(") else f"“{feature}”"


def _opening(text: str) -> str:
    return text[0].upper() + text[1:]
