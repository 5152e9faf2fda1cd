"""The styles need no more than Chrome 107, Firefox 110 and Safari 16."""

import re

import pytest

NEWER = {
    "color-mix": r"color-mix\(|light-dark\(|oklch\(",
    "nesting": r"&[\s.:>\[]",
    "dvh with no fallback": r"(?m)^(?!@supports).*\d[dsl]v[hw]",
    "subgrid": r"subgrid",
    "line-height units": r"\dr?lh\b",
}


@pytest.mark.parametrize("feature", NEWER)
def test_the_styles_use_nothing_newer(client, feature):
    styles = re.sub(r"/\*.*?\*/", "", client.get("/page.css").text, flags=re.DOTALL)
    assert re.findall(NEWER[feature], styles) == []
