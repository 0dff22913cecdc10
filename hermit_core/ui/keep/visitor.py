"""Who is looking at the page, and so which workspace is theirs."""

import os
from urllib.parse import urlsplit

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.inventory.workspace import Workspace
from hermit_core.inventory.workspace.store import Store, is_secret, new_secret

COOKIE = "hermit_workspace"
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_SECRET, _SWITCHED = "keep.secret", "keep.switched"

# Streamlit can read cookies but not set them. When two first tabs race, the loser reloads and joins the winner.
_SET_COOKIE = """<script>{
  const kept = document.cookie.match(/(?:^|; )%(name)s=([0-9a-f]{32})(?:;|$)/)?.[1];
  const secret = (%(switched)d || !kept) ? "%(secret)s" : kept;
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `%(name)s=${secret}; Path=/; Max-Age=34560000; SameSite=Strict${secure}`;
  if (secret !== "%(secret)s") location.reload();
}</script>"""


def shared_server() -> bool:
    """Whether people other than the machine's own user can reach the app."""
    if os.environ.get("HERMIT_SHARED") or (st.get_option("server.address") or "") not in _LOOPBACK:
        return True
    headers = st.context.headers
    proxied = "X-Forwarded-For" in headers or "Forwarded" in headers
    return proxied or urlsplit(headers.get("Origin") or "//localhost").hostname not in _LOOPBACK


def secret() -> str:
    """The key to this visitor's workspace on a shared server. It lives in a cookie, never in the address."""
    if _SECRET not in st.session_state:
        kept = st.context.cookies.get(COOKIE, "")
        st.session_state[_SECRET] = kept if is_secret(kept) else new_secret()
    return str(st.session_state[_SECRET])


def switch_workspace(key: str) -> None:
    """Take up the workspace that has this key, as in another browser."""
    key = key.strip().lower()
    if not is_secret(key) or not Store().workspace(key).database.size:
        raise HermitError("No workspace on this server has that key.")
    st.session_state[_SECRET], st.session_state[_SWITCHED] = key, True


def remember_visitor() -> None:
    """Have the browser keep the visitor's key for 400 days from now. Draws nothing."""
    if shared_server():
        values = {"name": COOKIE, "secret": secret(), "switched": st.session_state.get(_SWITCHED, False)}
        with st.container(key="keep-cookie"):
            st.html(_SET_COOKIE % values, unsafe_allow_javascript=True)


def workspace() -> Workspace:
    return Store().workspace(secret() if shared_server() else None)
