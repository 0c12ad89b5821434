"""The API reference is complete, and says what the docstrings say today."""

import re

import sociograph as sg
from docs import build_reference

PAGE = build_reference.PAGE.read_text("utf-8")


def test_the_page_is_current():
    is_current = build_reference.build() == PAGE  # apart, or pytest would compare the pages at length
    assert is_current, "Run: python docs/build_reference.py"


def test_every_public_name_has_one_entry():
    names = [name for name in sg.__all__ if name != "datasets"]
    names += [f"datasets.{name}" for name in sg.datasets.__all__]
    assert sorted(re.findall(r"^### `(.+)`$", PAGE, re.M)) == sorted(names)


def test_every_link_in_the_page_has_one_heading():
    anchors = [build_reference.anchor(heading) for heading in re.findall(r"^###? (.+)$", PAGE, re.M)]
    assert sorted(re.findall(r"\]\(#(.+?)\)", PAGE)) == sorted(set(anchors))


def test_formulas_and_examples_survive_as_written():
    docstring = "Take a*b*c of ``x*y``::\n\n    q = a < b\n\n>>> 1 + 1\n2"
    assert build_reference.markdown(docstring) == (
        "Take a\\*b\\*c of `x*y`:\n\n```text\nq = a < b\n```\n\n```py\n>>> 1 + 1\n2\n```"
    )
