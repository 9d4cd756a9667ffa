import pytest

from tests.command.clusters import Cluster
from tests.command.conftest import folder  # noqa: F401
from tests.viewer.page import WINDOW, Page
from tools.browser import Browser, Tab


@pytest.fixture(scope="session")
def tab(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("profile"))
    browser.call("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
    yield Tab(browser, *WINDOW)
    browser.close()


@pytest.fixture
def cluster(monkeypatch):
    monkeypatch.delenv("RUTILE_TOKEN", raising=False)
    cluster = Cluster()
    yield cluster
    cluster.close()


@pytest.fixture
def page(tab, cluster):
    """Every test also checks that the console stays empty."""
    yield Page(tab, cluster)
    complaints = tab.console_messages()
    tab.visit("about:blank")
    assert not complaints
