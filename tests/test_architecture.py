"""Imports point one way, and importing the package stays light."""

import ast
import subprocess
import sys
from collections import Counter
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import pytest

import sociograph

SOURCE = Path(sociograph.__file__).parent
SHARED = {"core", "building", "kernels"}
MAY_IMPORT = {
    "core": set(),
    "building": {"core"},
    "io": {"core", "building"},
    "kernels": {"core", "building"},
    "centrality": SHARED,
    "structure": SHARED,
    "activation": SHARED,
    "clustering": SHARED,
    "community": SHARED | {"centrality", "structure", "clustering"},
    "temporal": SHARED | {"community"},
    "inference": SHARED,
    "plot": SHARED | {"centrality", "structure", "activation", "clustering", "community", "temporal"},
    "datasets": {"core", "building"},
    "interop": SHARED | {"centrality", "activation", "clustering", "community", "structure"},
}


@cache
def imported_modules(package):
    modules = []
    for file in (SOURCE / package).rglob("*.py"):
        parent = ".".join(file.relative_to(SOURCE.parent).parts[:-1])
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                modules += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), parent)
                modules += [f"{module}.{alias.name}" for alias in node.names]
    return [module.split(".") for module in modules]


def test_every_package_has_a_rule():
    assert {file.parent.name for file in SOURCE.glob("*/__init__.py")} == set(MAY_IMPORT)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_point_one_way(package):
    modules = imported_modules(package)
    assert {parts[1] for parts in modules if parts[0] == "sociograph"} <= MAY_IMPORT[package] | {package}
    assert not [parts for parts in modules if parts[0] == "scipy" and any(p.startswith("_") for p in parts)]
    assert package == "interop" or not {"dask", "distributed"} & {parts[0] for parts in modules}


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_an_algorithm_package_is_used_only_through_its_public_names(package):
    others = set(MAY_IMPORT) - SHARED - {package}
    modules = imported_modules(package)
    used = [parts for parts in modules if parts[0] == "sociograph" and parts[1] in others and parts[2:]]
    assert [parts for parts in used if parts[3:] or parts[2] not in sociograph.__all__] == []


def test_an_underscore_marks_just_the_modules_that_would_shadow_a_public_function():
    modules = [path for path in SOURCE.rglob("*") if path.suffix == ".py" or (path / "__init__.py").exists()]
    for path in (own for own in modules if own.stem != "__init__"):
        exported = (
            sociograph.__all__ if path.parent.parent == SOURCE and path.parent.name != "kernels" else []
        )
        assert path.stem.startswith("_") == (path.stem.lstrip("_") in exported), path


def test_no_folder_is_a_heap():
    sizes = Counter(file.parent for file in SOURCE.rglob("*.py") if file.name != "__init__.py")
    assert {folder.name: size for folder, size in sizes.items() if size > 15} == {}


def test_importing_loads_no_optional_package_and_no_more_of_scipy():
    code = (
        "import sys, scipy.sparse.csgraph, scipy.sparse.linalg; before = set(sys.modules); "
        "from sociograph import *; print(*(set(sys.modules) - before))"
    )
    loaded = {
        name.partition(".")[0]
        for name in subprocess.check_output([sys.executable, "-c", code], text=True).split()
    }
    assert loaded - sys.stdlib_module_names - {"numpy"} == {"sociograph"}


def test_names_load_on_first_use_and_are_all_listed():
    code = (
        "import sys, sociograph as sg; assert 'sociograph.plot' not in sys.modules; "
        "assert {'draw', 'datasets', 'Graph'} <= set(dir(sg)); assert sg.draw is sg.plot.draw; "
        "assert not hasattr(sg, 'page_rank')"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
