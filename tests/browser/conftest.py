"""One server and one browser for all the browser tests, and a fresh visitor for each."""

import pytest
from playwright.sync_api import expect

from benchmarks import harness

PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def server():
    # As on a shared server, each visitor has a workspace of their own, so no test sees what another saved.
    with harness.serve(env={"HERMIT_SHARED": "1"}) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with harness.chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=harness.SCREEN) as visitor:
        visitor.set_default_timeout(PATIENCE)
        yield visitor.new_page()
