"""The languages that the product speaks, through gettext."""

import gettext
import io
from functools import cache
from typing import Any

from companion import resources
from companion.errors import CompanionError

LANGUAGES = {"en": "English", "ru": "Русский"}


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._catalogue = _catalogue(code)

    def gettext(self, text: str, /, **values: object) -> str:
        translated = self._catalogue.gettext(text)
        return translated.format(**values) if values else translated

    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        return self._catalogue.ngettext(singular, plural, count).format(count=count, **values)

    def translations(self) -> dict[str, list[str]]:
        """Each text's forms, by its English singular."""
        return {
            message.id[0] if message.pluralizable else message.id: (
                list(message.string) if message.pluralizable else [message.string]
            )
            for message in _messages(self.code)
            if message.id
        }

    def explain(self, error: CompanionError) -> str:
        values = {
            name: self.explain(value) if isinstance(value, CompanionError) else value
            for name, value in error.values.items()
        }
        return self.gettext(error.template, **values)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """Compiled as it is loaded, so that no stale binary can lie beside the translators' files."""
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile

    compiled = io.BytesIO()
    mofile.write_mo(compiled, _messages(code))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@cache
def _messages(code: str) -> Any:
    """Babel's catalogue of a language. English has an empty one."""
    from babel.messages import pofile

    source = "\n".join(part.read_text("utf-8") for part in sorted((resources.LOCALE / code).glob("*.po")))
    catalogue = pofile.read_po(io.StringIO(source), locale=code)
    catalogue.fuzzy = False
    return catalogue
