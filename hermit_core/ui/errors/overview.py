"""A word's scores, its table of senses, and what the table says in plain words."""

from hermit_core.analysis.diagnosis.marking import Marking
from hermit_core.analysis.diagnosis.wording import fault_text, sense_title
from hermit_core.base.wording import counted
from hermit_core.scoring.metrics.scores import TITLES, format_score, main_scores
from hermit_core.ui.errors.case import Case
from hermit_core.ui.picker import pick
from hermit_core.ui.pictures import MOST_SENSES, Axis, sense_table
from hermit_core.ui.text import html_text

_MOST_FINDINGS = 30
_NO_GOLD = (
    "With gold labels, added on the Corpus page, this lists the splits and merges, and the score that each costs."
)


def headline(case: Case) -> str:
    placement = case.placement
    if marking := case.marking:
        evaluation = marking.evaluation
        tiles = [_tile("Senses", f"{evaluation.all.senses:,.0f}", f"gold {len(marking.gold_names):,}")]
        for name in main_scores(evaluation.graded):
            best, title = max((getattr(groups["all"], name), title) for title, groups in evaluation.baselines.items())
            note = "" if name == "ari" else f"baseline {format_score(name, best)}"
            hint = note and f"The best answer that never reads the text: {title.lower()}"
            tiles.append(_tile(TITLES[name], format_score(name, getattr(evaluation.all, name)), note, hint))
    else:
        tiles = [
            _tile("Senses", f"{len(placement.names):,}"),
            _tile("Clear", f"{placement.clear.mean():.0%}", "", "Contexts that were neither a close call nor empty"),
        ]
    word = f'<h1 dir="auto">{html_text(placement.contexts.word)}</h1>'
    return f'<div class="errors-head">{word}{"".join(tiles)}</div>'


def table(case: Case, chosen: str) -> str:
    placement = case.placement
    senses = Axis("Induced", case.names.tolist(), placement.key_words, case.colours.tolist())
    if marking := case.marking:
        confusion, rows = marking.confusion, Axis("Gold", marking.gold_names, marking.gold_key_words)
        notes = ["Orange cells stray from their column's main gold sense. Click one for its contexts."]
        if marking.evaluation.graded:
            notes.append("A context counts under its heaviest gold label.")
        if marking.absent:
            notes.append(f"The corpus lacks {counted(marking.absent, 'gold instance')} counted here.")
    else:
        confusion, rows = placement.hesitation, senses._replace(title="Runner-up")
        senses = senses._replace(title="Chosen")
        notes = ["Clear calls lie on the diagonal, and close ones in orange. Click a cell for its contexts."]
    if not len(confusion.cells.counts):
        return '<p class="caption">No context is like any sense, so there is nothing to tabulate.</p>'
    if max((confusion.gold_sizes > 0).sum(), (confusion.sense_sizes > 0).sum()) > MOST_SENSES:
        notes.append(f"Only the {MOST_SENSES} largest senses are shown.")
    grid = sense_table(confusion, rows, senses, chosen, square=not marking)
    return f'<div class="table-room">{grid}</div><p class="caption">{" ".join(notes)}</p>'


def findings(case: Case, chosen: str) -> str:
    return _faults(case.marking, chosen) if case.marking else _rivalries(case, chosen)


def _faults(marking: Marking, chosen: str) -> str:
    confusion = marking.confusion
    faults, v, f = confusion.faults, confusion.v_losses, confusion.f_losses
    if not faults:
        return '<p class="caption">No gold sense is split and none are merged: these are the gold senses.</p>'

    def line(attributes: str, text: str, *lost: float) -> str:
        cells = "".join(f"<td>{format_score('', points)}</td>" for points in lost)
        return f"<tr {attributes}><td>{html_text(text)}</td>{cells}</tr>"

    lines = [
        line('class="sum"', "All splits", v.splits.sum(), f.splits.sum()),
        line('class="sum"', "All merges", v.merges.sum(), f.merges.sum()),
    ]
    for number, fault in enumerate(faults[:_MOST_FINDINGS]):
        choice = pick(f"fault {number}", chosen == f"fault {number}")
        lines.append(line(choice, fault_text(marking, fault), fault.v_measure, fault.f_score))
    if rest := faults[_MOST_FINDINGS:]:
        lost = sum(fault.v_measure for fault in rest), sum(fault.f_score for fault in rest)
        lines.append(line("", f"{len(rest):,} more", *lost))
    hint = "The points that the score lacks to reach 100, shared out exactly"
    head = f'<tr title="{hint}"><th>Points lost</th><th>V</th><th>F</th></tr>'
    return f'<table class="plain findings"><thead>{head}</thead><tbody>{"".join(lines)}</tbody></table>'


def _rivalries(case: Case, chosen: str) -> str:
    placement = case.placement
    lines = "".join(
        f"<tr {pick(f'rivalry {number}', chosen == f'rivalry {number}')}><td>"
        + html_text(f"Between {sense_title(placement, first)} and {sense_title(placement, second)}")
        + f"</td><td>{len(rows):,}</td></tr>"
        for number, (first, second, rows) in enumerate(placement.rivalries[:_MOST_FINDINGS])
    )
    head = "<tr><th>Close calls</th><th>Contexts</th></tr>"
    found = f'<table class="plain findings"><thead>{head}</thead><tbody>{lines}</tbody></table>' if lines else ""
    return f'<div class="message">{_NO_GOLD}</div>{found}'


def _tile(title: str, figure: str, note: str = "", hint: str = "") -> str:
    return f'<div title="{hint}"><small>{title}</small><b>{figure}</b><small>{note}</small></div>'
