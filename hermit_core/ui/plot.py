"""A Plotly figure that keeps its zoom when redrawn and reports clicks and lassos, as `st.plotly_chart` does not."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from hermit_core.ui.controls import guarded

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


@dataclass(frozen=True)
class Pick:
    data: list[Any]
    """The `customdata` of each point. A double click picks none."""


def plot(
    figure: Any,
    key: str,
    height: int = 400,
    revision: str = "",
    name: str = "figure",
    tools: bool = False,
    on_pick: Callable[[Pick], None] | None = None,
) -> None:
    """Draw a dict or a `Figure`, with `tools` to lasso and zoom.

    The zoom stays for as long as `revision` does. Pictures are saved under `name`.
    A style sheet can overrule the height with `--plot-height`.
    """

    def take() -> None:
        if on_pick and (pick := st.session_state[key].get("pick")):
            on_pick(Pick(pick["data"]))

    figure = figure if isinstance(figure, dict) else figure.to_plotly_json()
    _mount(key, guarded(take), figure=figure, height=height, revision=revision, name=name, tools=tools)


def preload_plotly() -> None:
    """Have the browser fetch Plotly while the first figure is being computed."""
    _mount("preload-plotly", lambda: None)


def _mount(key: str, on_pick: Callable[[], None], **data: Any) -> None:
    # The one way to have Streamlit serve a folder, here for the plotly.min.js that comes with the package.
    library = declare_component("plotly", path=Path(plotly.__file__).parent / "package_data")
    data["library"] = f"component/{library.name}/plotly.min.js"
    # Bytes pass through Streamlit untouched, where a dict would be walked value by value.
    payload = json.dumps(data, default=lambda value: value.tolist(), ensure_ascii=False, separators=(",", ":"))
    component = st.components.v2.component("hermit_plot", js=_SCRIPT, isolate_styles=False)
    component(key=key, data=payload.encode(errors="replace"), on_pick_change=on_pick)
