"""The browsers that are installed here, for the tests and the README's picture."""

import os
import shutil
import subprocess
from contextlib import contextmanager

_NAMES = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
PROGRAM = next(filter(None, map(shutil.which, _NAMES)), None)
HAS_WEBKIT = all(map(shutil.which, ("WebKitWebDriver", "Xvfb")))


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=PROGRAM)
        yield browser
        browser.close()


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            # This driver has no such command, and Selenium would leave its refusal unclosed.
            service.send_remote_shutdown_command = lambda: None
            with WebKitGTK(WebKitGTKOptions(), service) as driver:
                driver.set_script_timeout(300)
                yield driver
        finally:
            screen.terminate()
