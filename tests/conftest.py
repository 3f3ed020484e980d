import os
import shutil
from functools import cache
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def no_cache():
    """No test reads the user's cache, or what another test left. Those of the cache name one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AIDCARD_CACHE", "off")
        yield


@pytest.fixture(scope="session")
def for_verapdf(tmp_path_factory):
    """An output folder. After the tests, `.ci/run` checks each PDF in it against PDF/UA."""
    return Path(os.environ.get("AIDCARD_FOR_VERAPDF") or tmp_path_factory.mktemp("verapdf"))


@pytest.fixture(scope="session")
def launch():
    """Starts Chromium or Firefox, once: the system's if there is one, or else Playwright's."""
    from playwright.sync_api import Error, sync_playwright

    @cache
    def launched(name):
        programs = ("firefox-esr",) if name == "firefox" else ("chromium", "google-chrome")
        found = next(filter(None, map(shutil.which, programs)), None)
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        options = {"args": quiet} if name == "chromium" else {"channel": found and "moz-firefox"}
        try:
            return getattr(playwright, name).launch(executable_path=found, **options)
        except Error:
            if found:
                raise
            pytest.skip(f"{name} was not found; install it, or run `playwright install {name}`")

    with sync_playwright() as playwright:
        yield launched


def pytest_configure(config):
    config.addinivalue_line("markers", "may_skip: depends on the hardware or OS, not on a tool")
    config.addinivalue_line("markers", "posix: needs links, signals or names that Windows lacks")


def pytest_runtest_setup(item):
    if os.name != "posix" and item.get_closest_marker("posix"):
        pytest.skip("needs a POSIX system")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    return report if item.get_closest_marker("may_skip") else _fail_if_skipped(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


def _fail_if_skipped(report):
    """CI installs every tool and sets AIDCARD_NO_SKIPS, so that no test is left out unnoticed."""
    if os.environ.get("AIDCARD_NO_SKIPS") and report.skipped and isinstance(report.longrepr, tuple):
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[2]}. AIDCARD_NO_SKIPS forbids skipping this test."
    return report
