"""A visitor to the app with no browser."""

import csv
import json
import re
from html import unescape
from itertools import count
from urllib.parse import parse_qsl

import pytest
import streamlit
from streamlit.testing.v1 import AppTest

from hermit_core.base.errors import UnavailableError
from hermit_core.base.folders import app_folder
from hermit_core.inventory.workspace.store import Store
from hermit_core.output.projection.worker import WORKER
from hermit_core.senses.committees import examples
from hermit_core.ui import address
from hermit_core.ui.keep import visitor as identity

_reports = count()


def plain(html):
    return " ".join(unescape(re.sub(r"<(style|script)>.*?</\1>|<[^>]+>", " ", html, flags=re.S)).split())


def no_encoder(language):
    raise UnavailableError("There is no encoder in the quick tests.")


class Visitor:
    """Streamlit's `AppTest`, with what it lacks: menus that stay open, the app's own components, and Back."""

    def __init__(self, monkeypatch, downloads, page, query):
        self.monkeypatch, self.downloads, self.page, self.menu = monkeypatch, downloads, page, None
        self.app = AppTest.from_file(app_folder() / "app.py", default_timeout=120)
        self.app.query_params.update(query)
        if page != "Explore":
            self.app.switch_page(address.PAGES[page])
        self.run()

    def run(self, *reports):
        self.downloads.clear()
        states = self.app._tree.get_widget_states()
        for name, field, value in reports:
            setattr(states.widgets.add(id=name), field, value)
        if self.menu:
            self.app.session_state[self.menu] = True
        self.app._run(states)
        assert not self.app.exception
        self.page = self.app.session_state["page"]
        return self

    # Going places.

    @property
    def query(self):
        return {name: value if isinstance(value, str) else value[0] for name, value in self.app.query_params.items()}

    def copy(self):
        """Another browser, or a reload, on the same address."""
        return Visitor(self.monkeypatch, self.downloads, self.page, self.query)

    def go(self, page):
        link = next(link for link in self.app.page_link if link.proto.label == page)
        self.app.query_params = dict(parse_qsl(link.proto.query_string, keep_blank_values=True))
        self.app.switch_page(address.PAGES[page])
        self.menu = None
        return self.run()

    def back_to(self, query):
        self.app.query_params = dict(query)
        with self.monkeypatch.context() as patch:
            patch.setattr(address, "navigated", lambda: True)
            return self.run()

    # Widgets.

    def widget(self, label, at=0):
        return [node for node in self.app._tree if getattr(node, "label", None) == label and hasattr(node, "id")][at]

    def fill(self, label, value, at=0):
        """In a form, where nothing is sent until a button is pressed."""
        self.widget(label, at).set_value(value)
        return self

    def set(self, label, value):
        return self.fill(label, value).run()

    def type_word(self, word):
        box = self.widget("Word")
        if box.type == "text_input":
            return self.set("Word", word)
        box.options.append(word)
        return self.set("Word", word)

    def press(self, label, at=0):
        self.widget(label, at).click()
        return self.run()

    def upload(self, label, files):
        given = [(name, data if isinstance(data, bytes) else data.encode(), "text/plain") for name, data in files]
        return self.set(label, given if self.widget(label).accept_multiple_files else given[0])

    def open(self, menu):
        if self.menu:
            self.app.session_state[self.menu] = False
        self.menu = menu and f"keep-{menu}"
        return self.run()

    def tab(self, name, title):
        tabs = next(node for node in self.app._tree if getattr(node, "key", None) == f"tabs-{name}")
        return self.run((tabs.proto.tab_container.id, "string_value", title))

    def shown(self, label):
        """What a browser that has no value of its own would show."""
        proto = self.widget(label).proto
        index = proto.default if isinstance(proto.default, int) else int(proto.default[0])
        return proto.options[index]

    # The app's own components.

    def _component(self, key):
        return next(node.proto for node in self.app.get("bidi_component") if node.proto.id.endswith(f"-{key}"))

    def data(self, key):
        proto = self._component(key)
        return json.loads(proto.bytes or proto.json or proto.mixed.json)

    def pick(self, key, *values):
        data = self.data(key)
        report = {"revision": data["revision"], "subject": data["subject"], "values": list(map(str, values))}
        state = {"picked": report | {"time": next(_reports)}}
        return self.run((self._component(key).id, "json_value", json.dumps(state)))

    def click_plot(self, key, *data):
        from streamlit.components.v2.bidi_component.main import _make_trigger_id

        event = json.dumps([{"event": "pick", "value": {"data": list(data)}}])
        return self.run((_make_trigger_id(self._component(key).id, "events"), "json_trigger_value", event))

    # What is on the page.

    @property
    def text(self):
        pickers = [
            node.proto for node in self.app.get("bidi_component") if node.proto.component_name == "hermit_picker"
        ]
        pieces = [node.proto.body for node in self.app.html]
        return plain(" ".join(pieces + [json.loads(proto.json or proto.mixed.json)["html"] for proto in pickers]))

    @property
    def cards(self):
        """Each sense's name and size."""
        found = re.findall(r"<b><bdi>(.*?)</bdi></b><small>([\d,]+)", self.data("senses")["html"])
        return [(unescape(name), int(size.replace(",", ""))) for name, size in found]

    def lines(self, key="lines"):
        return [int(row) for row in re.findall(r'<tr data-pick="(\d+)"', self.data(key)["html"])]

    @property
    def colours(self):
        """Of each plotted context."""
        traces = self.data("scatter")["figure"]["data"]
        return {row: trace["marker"]["color"] for trace in traces for row in trace["customdata"]}

    @property
    def picture(self):
        """All that is drawn, without the notices."""
        parts = [self.data(node.proto.id.split("-", 2)[2]) for node in self.app.get("bidi_component")]
        return [(part.get("html"), part.get("picked"), part.get("figure")) for part in parts]

    @property
    def inventory(self):
        saved = Store().workspace().inventories.open_for(self.query["corpus"], self.query["word"])
        return saved and saved.read()


@pytest.fixture
def visit(monkeypatch, tmp_path, request):
    """Opens a page, in an empty workspace. The preset is `weighted` unless another is named."""
    downloads, download_button = {}, streamlit.download_button

    def record(title, content, *arguments, **options):
        downloads[title] = None if options.get("disabled") else content
        return download_button(title, content, *arguments, **options)

    monkeypatch.setenv("HERMIT_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(streamlit, "download_button", record)
    monkeypatch.setattr(identity, "shared_server", lambda: False)
    # PCA lays the points out, which spares UMAP's process.
    monkeypatch.setattr(WORKER, "ask", lambda job, wait=False: True)
    if not request.node.get_closest_marker("slow"):
        # Committees then shows no examples, which spares the sense encoder.
        monkeypatch.setattr(examples, "required_encoder", no_encoder)

    def open_page(page="Explore", /, **query):
        return Visitor(monkeypatch, downloads, page, {"preset": "weighted"} | {k: str(v) for k, v in query.items()})

    return open_page


@pytest.fixture
def four(visit):
    """Explore, with the sample word in four senses."""
    return visit(word="bank", threshold=1.0, max_senses=4)


@pytest.fixture(scope="session")
def mouse_text(samples):
    with (samples / "mouse.csv").open(encoding="utf-8") as table:
        return "\n\n".join(row["text"] for row in list(csv.DictReader(table))[:24])


@pytest.fixture
def own(visit, mouse_text):
    """The Corpus page, on running text that the visitor has uploaded."""
    return visit("Corpus").upload("Files or an archive", [("ch1.txt", mouse_text)]).type_word("mouse")
