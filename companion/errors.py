"""Errors that are shown to people rather than to programmers."""


def N_(text: str) -> str:  # noqa: N802 - gettext's own name for this
    """Marks a text for the translators, to be translated once the reader's language is known."""
    return text


class CompanionError(Exception):
    """Bad input or a fault in the surroundings. The message is one line: the cause, then the fix.

    A value may itself be a `CompanionError`, which is then translated along with the rest.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values) if values else template)
        self.template = template
        self.values = values


class InputError(CompanionError):
    """What was typed or sent makes no sense. Nothing has changed."""


def quoted(text: object, limit: int = 40) -> str:
    """Someone's text, made fit to stand inside a one-line message."""
    shown = "".join(letter if letter.isprintable() else "�" for letter in str(text)[: limit + 1])
    return f"“{shown[:limit]}…”" if len(shown) > limit else f"“{shown}”"
