import shutil

import pytest

_OWN = ("file:", "http://127.0.0.1:")


@pytest.fixture(scope="module")
def browser(pytestconfig):
    if pytestconfig.getoption("quick"):  # Playwright would turn the usual skip into an error
        pytest.skip("starts a process")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """A phone, on which any error or any request to a network fails the test."""
    page = browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True)
    page.emulate_media(reduced_motion="reduce")
    faults = []
    page.on("request", lambda sent: sent.url.startswith(_OWN) or faults.append(sent.url))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    page.close()
    assert not faults
