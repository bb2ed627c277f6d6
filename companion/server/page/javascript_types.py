"""Writes `web/static/server-types.d.ts`, against which the page's modules are checked. Run it as a module."""

import json
import textwrap
from enum import Enum

from msgspec import inspect

from companion import resources
from companion.match.players import Player
from companion.server.page.boot import Boot
from companion.server.page.sight import Sight
from companion.server.page.state import PageState
from companion.server.routes.devices import PairingView
from companion.server.routes.voice import Sound

PATH = resources.WEB / "static" / "server-types.d.ts"
_ROOTS = (Boot, PageState, Sight, PairingView, Player, Sound)
_PLAIN = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",
    inspect.NoneType: "null",
}


def declarations() -> str:
    found: dict[str, str] = {}
    for root in inspect.multi_type_info(_ROOTS):
        _written(root, found)
    interfaces = textwrap.indent("".join(found[name] for name in sorted(found)), "  ")
    return f"// Written by `python -m {__spec__.name}`.\ndeclare namespace Server {{\n{interfaces}}}\n"


def _written(kind: inspect.Type, found: dict[str, str]) -> str:
    """The type in TypeScript. Each class that it names is added to `found`."""
    match kind:
        case inspect.StructType() | inspect.DataclassType():
            omits = isinstance(kind, inspect.StructType) and kind.cls.__struct_config__.omit_defaults
            fields = "".join(
                f"  {field.name}{'?' * (omits and not field.required)}: {_written(field.type, found)};\n"
                for field in kind.fields
            )
            found[kind.cls.__name__] = f"interface {kind.cls.__name__} {{\n{fields}}}\n"
            return kind.cls.__name__
        case inspect.UnionType():
            return " | ".join(dict.fromkeys(_written(each, found) for each in kind.types))
        case inspect.ListType() | inspect.VarTupleType():
            return f"Array<{_written(kind.item_type, found)}>"
        case inspect.TupleType():
            return f"[{', '.join(_written(each, found) for each in kind.item_types)}]"
        case inspect.DictType():
            return f"Record<{_written(kind.key_type, found)}, {_written(kind.value_type, found)}>"
        case inspect.LiteralType() | inspect.EnumType():
            values = kind.values if isinstance(kind, inspect.LiteralType) else kind.cls
            return " | ".join(json.dumps(v.value if isinstance(v, Enum) else v, ensure_ascii=False) for v in values)
    return _PLAIN[type(kind)]


if __name__ == "__main__":
    PATH.write_text(declarations(), "utf-8", newline="\n")
