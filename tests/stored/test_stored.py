"""What users stored with a release opens, whole, in this one."""

import json
import pickle
from pathlib import Path

import pytest

import sociograph as sg

from .samples import content

HERE = Path(__file__).parent
STORED = {
    f"{folder.name}/{name}": seen
    for folder in sorted(HERE.glob("version*"))
    for name, seen in json.loads((folder / "expected.json").read_text("utf-8")).items()
}


@pytest.mark.parametrize("name", STORED)
def test_stored_data_opens_with_the_same_content(name):
    path = HERE / name
    value = pickle.loads(path.read_bytes()) if path.suffix == ".pickle" else sg.read_graph(path)
    assert json.dumps(content(value), indent=0) == json.dumps(STORED[name], indent=0)
