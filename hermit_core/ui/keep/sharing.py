"""The owner's switch that shows a corpus to others."""

from urllib.parse import urljoin

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.inventory.workspace.corpora import StoredCorpus
from hermit_core.inventory.workspace.store import Store
from hermit_core.ui.keep.visitor import shared_server


def share_switch(stored: StoredCorpus, place: str = "page") -> None:
    """The switch, and while it is on the link. `place` tells two on one page apart."""
    if not (shared_server() and stored.owned):
        return
    store, key = Store(), f"keep.share.{place}.{stored.id}"

    def switch() -> None:
        try:
            store.share(stored, st.session_state[key])
        except HermitError:
            st.toast("The corpus could not be shared: the server's disk cannot be written.")

    st.session_state[key] = store.is_shared(stored.id)
    help_text = "Anyone with the link can read this corpus. They cannot change it or see your corrections."
    if st.toggle("Share by link", key=key, on_change=switch, help=help_text):
        st.code(urljoin(st.context.url or "", f"./?corpus={stored.id}"), language=None)
