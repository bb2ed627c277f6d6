"""A reader who meets one of `vision`'s classes elsewhere can look it up, and finds only it."""

import ast
from collections import Counter
from pathlib import Path

import companion

PACKAGE = Path(companion.__file__).parent


def public_classes(folder):
    nodes = (node for path in folder.rglob("*.py") for node in ast.parse(path.read_bytes()).body)
    return [node for node in nodes if isinstance(node, ast.ClassDef) and not node.name.startswith("_")]


def test_each_public_class_has_a_docstring_and_a_name_of_its_own():
    uses, classes = Counter(each.name for each in public_classes(PACKAGE)), public_classes(PACKAGE / "vision")
    assert classes
    assert [each.name for each in classes if uses[each.name] > 1 or not ast.get_docstring(each)] == []
