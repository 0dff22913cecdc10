"""A Plotly figure that keeps its zoom when redrawn and reports clicks and lassos, as `st.plotly_chart` does not."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


@dataclass(frozen=True)
class Pick:
    data: list[Any]
    """The `customdata` of each point. A double click picks none."""
    x: Any = None
    y: Any = None
    """Where a click fell."""


def plot(
    figure: Any, key: str, height: int = 400, revision: str = "", name: str = "figure", tools: bool = False
) -> Pick | None:
    """Draw a dict or a `Figure`, with `tools` to lasso and zoom. A pick is returned once, in the run that it starts.

    The zoom stays for as long as `revision` does. Pictures are saved under `name`.
    A style sheet can overrule the height with `--plot-height`.
    """
    _mount(
        key,
        figure=figure if isinstance(figure, dict) else figure.to_plotly_json(),
        height=height,
        revision=revision,
        name=name,
        tools=tools,
    )
    return last_pick(key)


def preload_plotly() -> None:
    """Have the browser fetch Plotly while the first figure is being computed."""
    _mount("preload-plotly")


def _mount(key: str, **data: Any) -> None:
    # The one way to have Streamlit serve a folder, here for the plotly.min.js that comes with the package.
    library = declare_component("plotly", path=Path(plotly.__file__).parent / "package_data")
    data["library"] = f"component/{library.name}/plotly.min.js"
    # Bytes pass through Streamlit untouched, where a dict would be walked value by value.
    payload = json.dumps(data, default=lambda value: value.tolist(), ensure_ascii=False, separators=(",", ":"))
    component = st.components.v2.component("hermit_plot", js=_SCRIPT, isolate_styles=False)
    component(key=key, data=payload.encode(errors="replace"), on_pick_change=lambda: None)


def last_pick(key: str) -> Pick | None:
    """The pick that started this run, for code that comes before its plot."""
    pick = st.session_state.get(key, {}).get("pick")
    return Pick(pick["data"], pick.get("x"), pick.get("y")) if pick else None
