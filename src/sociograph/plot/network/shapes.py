"""The shape of each node."""

from typing import Any, NamedTuple

import numpy as np

from ...core.errors import InputError
from ...core.graph import Graph
from ...core.types import Array
from ..canvas import short_text
from ..classes import Classes, node_classes

# In the order in which classes get them, with matplotlib's letter for each.
SHAPES = {
    "circle": "o",
    "square": "s",
    "triangle": "^",
    "diamond": "D",
    "inverted triangle": "v",
    "plus": "P",
    "cross": "X",
    "star": "*",
}
_MARKERS = [*SHAPES.values(), "<", ">", "p", "h", "d"]


class Shaping(NamedTuple):
    """Each node's position in ``markers``, and a legend's ``(marker, text)`` for the ``classes``."""

    codes: Array
    markers: list[str]
    entries: list[tuple[str, str]]
    classes: Classes | None = None

    def paths(self, nodes: Any = slice(None)) -> list[Any]:
        """The outline of each of some nodes, or one for all."""
        outlines = list(map(marker_path, self.markers))
        return outlines if len(outlines) == 1 else [outlines[code] for code in self.codes[nodes].tolist()]

    def reach(self) -> Array:
        """About how far each node extends, as a multiple of the radius of a disc of its area."""
        return np.array([1.0 if marker == "o" else 1.2 for marker in self.markers])[self.codes]


def node_shaping(graph: Graph, shape: Any) -> Shaping:
    """Read the ``shape=`` option of ``draw``."""
    if shape is None:
        return Shaping(np.zeros(graph.n_nodes, dtype=int), ["o"], [])
    if isinstance(shape, str) and shape not in graph.node_data:
        if (marker := SHAPES.get(shape, shape)) not in _MARKERS:
            raise InputError(
                f"shape={shape!r} is neither a shape nor a node attribute. The shapes are {list(SHAPES)}, "
                f"and the attributes are {list(graph.node_data)}."
            )
        return Shaping(np.zeros(graph.n_nodes, dtype=int), [marker], [])
    classes = node_classes(graph, shape, "shape")
    spelled = [SHAPES.get(name, name) for name in classes.names]
    if not isinstance(shape, str) and all(marker in _MARKERS for marker in spelled):
        return Shaping(classes.labels, [*spelled, "o"], [])
    present = classes.present.tolist()
    if len(present) > len(SHAPES):
        raise InputError(
            f"shape has {len(present):,} classes, but only {len(SHAPES)} shapes are easy to tell apart. "
            "Show them with color= instead."
        )
    markers = ["o"] * len(classes.names) + ["h"]  # the last is for nodes without a class
    shaped = range(len(classes.names)) if len(classes.names) <= len(SHAPES) else present
    for index, marker in zip(shaped, SHAPES.values(), strict=False):
        markers[index] = marker
    entries = [(markers[index], short_text(classes.names[index])) for index in present]
    if -1 in classes.labels:
        entries = [*entries, ("h", "none")]
    return Shaping(classes.labels, markers, entries, classes)


def marker_path(marker: str) -> Any:
    """A marker's outline with the area of a disc of diameter 1, so that shape does not change size."""
    from matplotlib.markers import MarkerStyle
    from matplotlib.transforms import Affine2D

    style = MarkerStyle(marker)
    path = style.get_path().transformed(style.get_transform())
    if marker == "o":
        return path
    corners = np.asarray(path.to_polygons()[0]) @ [1, 1j]
    area, middle = abs((corners[:-1].conj() * corners[1:]).imag.sum()) / 2, corners[:-1].mean()
    return path.transformed(Affine2D().translate(-middle.real, -middle.imag).scale((np.pi / 4 / area) ** 0.5))
