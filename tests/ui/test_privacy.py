import re
from pathlib import Path
from unittest.mock import Mock

import streamlit
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

import hermit_core.ui  # noqa: F401


def test_judging_an_origin_contacts_nobody(monkeypatch):
    network = Mock()
    monkeypatch.setattr("requests.get", network)
    monkeypatch.setattr("socket.socket", network)
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert not network.called


def test_streamlit_looks_up_addresses_only_through_the_functions_that_are_replaced():
    source = "".join(path.read_text("utf-8") for path in Path(streamlit.__file__).parent.rglob("*.py"))
    assert set(re.findall(r"\bnet_util\.(\w+)", source)) == {"get_external_ip", "get_internal_ip"}
    assert "net_util import" not in source
    assert net_util.get_external_ip.__module__ == net_util.get_internal_ip.__module__ == "hermit_core.ui"
