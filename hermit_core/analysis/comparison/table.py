"""Systems and baselines ranked on the same words, as in the HERMIT paper's Tables 1 to 4."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from hermit_core.base.wording import counted
from hermit_core.corpus.key import Key
from hermit_core.scoring.evaluation import Evaluation
from hermit_core.scoring.metrics.scores import SUPERVISED_SCORES, TITLES, Scores, format_score, group_title, word_groups

_RANKED = ("v_measure", "f_score", "geometric_mean", "ari", "ami")
_RANKED_IF_GRADED = ("fuzzy_nmi", "fuzzy_bcubed")

_LATEX_CHARACTERS = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        # After a row's \\, a [ or * would be read as its argument.
        **{character: f"{{{character}}}" for character in "[]*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
        "√": r"$\surd$",
        "·": r"$\cdot$",
        "³": r"$^3$",
        "–": "--",
        "\n": " ",
    }
)


@dataclass(frozen=True)
class ResultsTable:
    systems: Mapping[str, Evaluation]
    """At least one, all against the same gold and splits."""

    @property
    def groups(self) -> list[str]:
        return list(self._first.groups)

    @property
    def ranked_scores(self) -> list[str]:
        """The scores that apply, each of which is better when higher."""
        names = (*_RANKED_IF_GRADED, *_RANKED, *SUPERVISED_SCORES)
        return [name for name in names if getattr(self._first.all, name) is not None]

    @property
    def unofficial(self) -> bool:
        return self._first.splits_drawn

    @property
    def splits(self) -> str:
        return "drawn (unofficial)" if self.unofficial else "loaded"

    def scores(self, group: str) -> dict[str, Scores]:
        """The systems, then the baselines."""
        rows = {name: evaluation.groups[group] for name, evaluation in self.systems.items()}
        return rows | self._first.baseline_rows(group)

    def ranks(self, group: str, name: str) -> dict[str, int]:
        """Each row's place by one score, the best first. Equal scores share a place."""
        values = {system: round(getattr(scores, name) or 0.0, 12) for system, scores in self.scores(group).items()}
        places = {system: 1 + sum(other > value for other in values.values()) for system, value in values.items()}
        return dict(sorted(places.items(), key=lambda item: item[1]))

    def answered(self, system: str, group: str = "all") -> float:
        """The share of a group's gold instances that a row answers."""
        if not (evaluation := self.systems.get(system)):
            return 1.0
        words = set(word_groups(evaluation.words)[group])
        missing = sum(word in words for word, _ in evaluation.coverage.missing)
        instances = evaluation.groups[group].instances
        return (instances - missing) / instances

    def columns(self) -> dict[str, list[Any]]:
        """A row for each system and group of words, with scores as fractions."""
        rows = []
        for group in self.groups:
            ranks = {name: self.ranks(group, name) for name in self.ranked_scores}
            for system, scores in self.scores(group).items():
                row: dict[str, Any] = {"system": system, "group": group}
                row |= {name: getattr(scores, name) for name in ("words", "instances", "senses")}
                for name in self.ranked_scores:
                    row |= {name: getattr(scores, name), f"{name}_rank": ranks[name][system]}
                row |= {"answered_overall": self.answered(system), "splits": self.splits}
                rows.append(row | {"answered": self.answered(system, group)})
        return {column: [row[column] for row in rows] for column in rows[0]}

    def to_latex(self) -> str:
        """A table for each score. They need the booktabs package."""
        return "% \\usepackage{booktabs}\n" + "\n".join(map(self._latex_table, self.ranked_scores))

    @property
    def _first(self) -> Evaluation:
        return next(iter(self.systems.values()))

    def _latex_table(self, name: str) -> str:
        groups = {group: self.scores(group) for group in self.groups}
        beside = [other for other in ("senses", "ari") if other != name]
        header = ["System", *map(group_title, groups), "Rank", *(TITLES[other] for other in beside)]
        rows = [
            [
                system,
                *(format_score(name, getattr(scores[system], name)) for scores in groups.values()),
                str(rank),
                *(format_score(other, getattr(groups["all"][system], other)) for other in beside),
            ]
            for system, rank in self.ranks("all", name).items()
        ]
        words = self._first.all.words
        caption = f"{TITLES[name].replace('SR', 'Supervised recall,')} (%) on {counted(words, 'word')}."
        if name in SUPERVISED_SCORES:
            caption += f" Splits: {self.splits}."
        head, *body = (
            " & ".join(cell.translate(_LATEX_CHARACTERS) for cell in row) + r" \\" for row in [header, *rows]
        )
        lines = [
            r"\begin{table}",
            r"\centering",
            rf"\begin{{tabular}}{{l{'r' * (len(header) - 1)}}}",
            *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}",
            rf"\caption{{{caption.translate(_LATEX_CHARACTERS)}}}",
            r"\end{table}",
        ]
        return "\n".join(lines) + "\n"


def answered_words(systems: Iterable[Key], gold: Key) -> list[str]:
    """The gold words that every system has answers for."""
    keys = list(systems)
    return [word for word in gold.words if all(word in key.answers for key in keys)]
