"""Finds a browser for the tests. Run as a module, it exits with 0 if there is one."""

import os
import shutil
import sys

from playwright.sync_api import sync_playwright

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def find(playwright):
    names = (os.environ.get("CHROMIUM", ""), *NAMES, playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        found = find(playwright)
    sys.exit(0 if found else 1)
