"""The notebooks in examples/ are stored without outputs, and run from top to bottom without a warning."""

import os
from pathlib import Path

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

import sociograph
from tests.waiting import HANG_SECONDS

NOTEBOOKS = sorted((Path(__file__).parent.parent / "examples").glob("*.ipynb"))
pytestmark = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
# On a slow machine a progress bar would write to stderr, and so would Matplotlib while it lists the fonts.
QUIET = """
import math, unittest.mock, matplotlib.font_manager
unittest.mock.patch("sociograph.core.threads.progress._DELAY", math.inf).start()
del math, unittest, matplotlib
"""


def test_stored_without_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)


def test_runs_and_shows_pictures(path, tmp_path):
    environment = os.environ | {
        "PYTHONPATH": str(Path(sociograph.__file__).parent.parent),
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "IPYTHONDIR": str(tmp_path),
    }
    # With no folders of installed kernels to search, the kernel is this very Python.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(QUIET))
    waits = dict.fromkeys(["timeout", "startup_timeout", "iopub_timeout"], HANG_SECONDS)
    client = NotebookClient(notebook, km=manager, shutdown_kernel="immediate", **waits)
    client.execute(cwd=tmp_path, env=environment, cleanup_kc=True)
    outputs = [output for cell in notebook.cells[1:] for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 3
