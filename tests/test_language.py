import io
import re
import string

from babel.messages import extract, pofile

from companion import resources
from companion.errors import InputError
from companion.language import Language
from tests.helpers import ROOT


def russian():
    parts = (io.StringIO(part.read_text("utf-8")) for part in (resources.LOCALE / "ru").glob("*.po"))
    return [message for part in parts for message in pofile.read_po(part, locale="ru") if message.id]


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


def texts_in_use():
    found = [
        *extract.extract_from_dir(ROOT / "companion"),
        *extract.extract_from_dir(ROOT / "web", [("**.html", "jinja2.ext:babel_extract")]),
    ]
    # Babel's reader of JavaScript loses its way in nested template literals.
    scripts = "".join(path.read_text("utf-8") for path in (ROOT / "web").rglob("*.js"))
    in_scripts = re.findall(r'\b_\("([^"]+)"', scripts) + re.findall(r'\bngettext\("([^"]+)", "([^"]+)"', scripts)
    return {text for _, _, text, _, _ in found} | set(in_scripts)


def test_the_russian_catalogue_holds_exactly_the_texts_in_use():
    assert {message.id for message in russian()} == texts_in_use()


def test_every_text_is_translated_with_the_same_placeholders():
    for message in russian():
        english = message.id[0] if message.pluralizable else message.id
        for form in message.string if message.pluralizable else [message.string]:
            assert form, english
            assert placeholders(form) == placeholders(english)


def test_an_error_inside_an_error_is_translated_too():
    inner = InputError("{card} is there twice. Check the suits.", card="K♥")
    error = InputError("line {number}: {problem}", number=3, problem=inner)
    assert Language("ru").explain(error) == "строка 3: K♥ указана дважды. Проверьте масти."
