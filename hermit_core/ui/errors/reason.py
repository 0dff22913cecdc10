"""The panel that says why one context went where it did."""

import numpy as np

from hermit_core.analysis.diagnosis.reason import Reason, pieces, reason_for
from hermit_core.analysis.diagnosis.wording import caveats, reason_text, says_sense
from hermit_core.output.palette import GREY
from hermit_core.ui.errors.case import Case
from hermit_core.ui.following import set_view_sense, viewed_sense
from hermit_core.ui.picker import clickable, pick
from hermit_core.ui.pictures import bar, sentence
from hermit_core.ui.text import chip, html_text, marked

_REACH, _NEIGHBOUR_REACH = 15, 7
_MOST_FEATURES, _MOST_SENSES = 7, 30


def reason_panel(case: Case, row: int) -> None:
    placement, marking = case.placement, case.marking
    rival = _rival(case, row)
    reason = case.cached(("reason", row, rival), lambda: reason_for(placement, row, rival))
    shades = _shades(case, reason) if placement.params.method.features_in_text else None
    lead = "" if reason.sense < 0 or says_sense(case.names[reason.sense]) else "Sense "
    facts = [lead + _chip(case, reason.sense) if reason.sense >= 0 else "No answer"]
    if marking and marking.gold_texts[row]:
        home = marking.home_of(row)
        where = "" if home is None else f", as in {_chip(case, home)}"
        facts.append(f"gold <b>{html_text(marking.gold_texts[row])}</b>{where}")
    facts.append(f"<small>{html_text(placement.contexts.ids[row])}</small>")
    quoted = sentence(pieces(placement.contexts, row, placement.params.window, _REACH), shades)
    parts = [
        f"<header>{' · '.join(facts)}</header><blockquote>{quoted}</blockquote>",
        f'<p class="verdict">{html_text(reason_text(placement, row, reason))}</p>',
        f'<div class="sides">{_contributions(case, reason, _MOST_FEATURES)}',
        f"{_similarities(case, reason)}</div>",
        *(f'<p class="caption">{html_text(note)}</p>' for note in caveats(placement, row)),
        _neighbours(case, reason),
        _whole_text(case, row, shades),
    ]
    if (count := len(reason.contributions)) > _MOST_FEATURES:
        every = _contributions(case, reason, count)
        parts.append(f"<details><summary>All {count:,} contributions</summary>{every}</details>")
    html = f'<div class="reason">{"".join(parts)}</div>'
    clickable(html, "errors-reason", lambda sense: set_view_sense("rival", int(sense)), (case.identity, row))


def _rival(case: Case, row: int) -> int | None:
    """The sense that was clicked, or else the one where the gold would have it, or else the runner-up."""
    rival = viewed_sense("rival", len(case.placement.names))
    if rival is not None and rival >= 0:
        return rival
    return case.marking.home_of(row) if case.marking else None


def _chip(case: Case, sense: int) -> str:
    return chip(case.names[sense], case.colours[sense])


def _shades(case: Case, reason: Reason) -> dict[str, tuple[str, float]]:
    """Each word in the colour of the sense that it pulls towards. A feature's name starts with its word."""
    pulls: dict[str, float] = {}
    for feature, own, rival in reason.contributions:
        word = feature.partition(" (")[0]
        pulls[word] = pulls.get(word, 0.0) + own - rival
    most = max(map(abs, pulls.values()), default=0.0)
    return {
        word: (case.colours[reason.sense if pull > 0 else reason.rival], abs(pull) / most)
        for word, pull in pulls.items()
        if abs(pull) > most / 10
    }


def _contributions(case: Case, reason: Reason, most: int) -> str:
    sides = [(place, sense) for place, sense in enumerate((reason.sense, reason.rival)) if sense >= 0]
    if not sides or not reason.contributions:
        return ""
    parts = [(feature, values) for feature, *values in reason.folded(most)]
    longest = max(max(values) for _, values in parts)
    lines = [
        f'<tr><td title="{html_text(feature)}"><bdi>{html_text(feature)}</bdi></td>'
        + "".join(f"<td>{bar(values[place], longest, case.colours[sense])}</td>" for place, sense in sides)
        + "</tr>"
        for feature, values in parts
    ]
    cells = "".join(f"<td>{bar(reason.similarity[sense], np.inf, GREY)}</td>" for _, sense in sides)
    lines.append(f'<tr class="sum"><td>Cosine</td>{cells}</tr>')
    head = "".join(f"<th>{_chip(case, sense)}</th>" for _, sense in sides)
    return f'<table class="plain contributions"><tr><th>Contribution to</th>{head}</tr>{"".join(lines)}</table>'


def _similarities(case: Case, reason: Reason) -> str:
    placement = case.placement
    scores = reason.similarity
    lines = []
    for place, sense in enumerate(np.argsort(-np.round(scores, 9), kind="stable").tolist()):
        if place < _MOST_SENSES or sense in (reason.sense, reason.rival):
            choice = "" if sense == reason.sense else pick(sense, sense == reason.rival)
            about = html_text(placement.key_words[sense]) if sense < len(placement.key_words) else ""
            figure = bar(scores[sense], scores.max(), case.colours[sense])
            lines.append(f'<tr {choice} title="{about}"><td>{_chip(case, sense)}</td><td>{figure}</td></tr>')
    head = '<tr title="Click a sense to compare with it"><th>Sense</th><th>Cosine</th></tr>'
    return f'<div class="similarities"><table class="plain">{head}{"".join(lines)}</table></div>' if lines else ""


def _neighbours(case: Case, reason: Reason) -> str:
    if not reason.neighbours:
        return '<p class="caption">No other context has anything in common with it.</p>'
    rows = np.array([row for row, _ in reason.neighbours])
    excerpts, lines = case.placement.contexts.excerpts(rows, _NEIGHBOUR_REACH), []
    for (row, cosine), excerpt in zip(reason.neighbours, excerpts, strict=True):
        gold = f"<br><small>{html_text(case.marking.gold_texts[row])}</small>" if case.marking else ""
        sense = _chip(case, case.placement.labels[row])
        lines.append(f"<tr><td>{marked(*excerpt)}</td><td>{sense}{gold}</td><td>{cosine:.2f}</td></tr>")
    head = "<tr><th>Nearest neighbours</th><th>Sense</th><th>Cosine</th></tr>"
    return f'<table class="plain neighbours">{head}{"".join(lines)}</table>'


def _whole_text(case: Case, row: int, shades: dict[str, tuple[str, float]] | None) -> str:
    """The window may reach further than the quotation."""
    reach = max(case.placement.params.window, 4 * _REACH)
    text = sentence(pieces(case.placement.contexts, row, case.placement.params.window, reach), shades)
    return f"<details><summary>More of the text</summary>{text}</details>"
