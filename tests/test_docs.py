"""Every example in the docstrings, the README and the manual runs, and prints what it shows."""

import doctest
import importlib
import inspect
import linecache
import os
import pkgutil
import re
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest

import sociograph

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = [module.name for module in pkgutil.walk_packages(sociograph.__path__, "sociograph.")]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    importlib.import_module("matplotlib.pyplot").close("all")


@pytest.fixture(autouse=True)
def no_cached_sources():
    """For each docstring, doctest would ask the disk about every source file that any test has read."""
    linecache.clearcache()


@pytest.mark.parametrize("module", MODULES)
def test_docstrings(module):
    assert doctest.testmod(importlib.import_module(module), optionflags=FLAGS).failed == 0


@pytest.mark.parametrize(
    "name", [name for name in sociograph.__all__ if inspect.isclass(getattr(sociograph, name))]
)
def test_docstrings_of_public_classes(name):
    """They give the top package as their module, so ``testmod`` passes them over."""
    examples = doctest.DocTestFinder().find(getattr(sociograph, name), module=False, globs={})
    assert [own.name for own in examples if doctest.DocTestRunner(optionflags=FLAGS).run(own).failed] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@patch.dict(os.environ)  # a Dask cluster sets OMP_NUM_THREADS, which would take later tests' threads
def test_page(page):
    for linked in re.findall(r"\]\((data/[^)]+)\)", page.read_text("utf-8")):
        shutil.copy(page.parent / linked, ".")
    names = {"__name__": "example"}
    for language, code in re.findall(r"^```(python|pycon)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            example = doctest.DocTestParser().get_doctest(code, names, page.name, page.name, 0)
            assert doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed == 0
            names = example.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
