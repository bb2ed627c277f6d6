"""The browsers that have opened the page, for a report."""

import logging

MOST_BROWSERS = 12
_LONGEST_AGENT = 250


class Browsers:
    def __init__(self) -> None:
        self.recent: list[str] = []

    def note(self, user_agent: str, *, is_laptop: bool) -> None:
        browser = f"{'laptop' if is_laptop else 'network'}: {user_agent[:_LONGEST_AGENT]}"
        if browser not in self.recent:
            self.recent = [*self.recent, browser][-MOST_BROWSERS:]
            logging.getLogger(__name__).info("Browser %r", browser)
