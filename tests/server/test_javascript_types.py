from companion.server.page.javascript_types import PATH, declarations


def test_the_pages_types_are_the_servers():
    assert PATH.read_text("utf-8") == declarations(), "Run: python -m companion.server.page.javascript_types"
