"""A real browser. Any request that is not to this machine is recorded, and never sent."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

DESKTOP = {"viewport": {"width": 1360, "height": 850}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@contextmanager
def launched():
    executable = shutil.which("chromium")
    assert executable, "these tests need Chromium on the PATH"
    arguments = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=executable, args=arguments, chromium_sandbox=os.getuid() != 0
        )
        yield browser
        browser.close()


def new_tab(browser, **device):
    tab = browser.new_page(**device)
    tab.errors, tab.outside = [], []
    tab.on("console", lambda message: message.type == "error" and tab.errors.append(message.text))
    tab.on("pageerror", lambda error: tab.errors.append(str(error)))

    def answer(route):
        tab.outside.append(route.request.url)
        route.fulfill(content_type="text/html", body='<link rel="icon" href="data:,">Outside')

    tab.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), answer)
    return tab
