"""Ways to read a picture back."""

import io
from xml.etree import ElementTree

import matplotlib
import numpy as np
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from scipy.spatial import KDTree

import sociograph as sg

HOSTILE = ["$x$", "_hidden", r"$\nocommand{$", "<script>&", "Ωμέγα", "100%"]
ODD_GRAPHS = {
    "empty": sg.from_edges([]),
    "single": sg.from_edges([], nodes=["a"]),
    "edgeless": sg.from_edges([], nodes=range(5)),
    "loop": sg.from_edges([(0, 0)]),
    "pair": sg.from_edges([(0, 1)]),
    "pieces": sg.from_edges([(0, 1), (1, 2), (3, 4), (4, 4)], nodes=range(6)),
    "extreme": sg.from_edges([(0, 1, 1e-170), (1, 2, 1e170), (2, 0, 1.0), (2, 3, 1e170)]),
}


def new_axes(**options):
    return Figure(**options).subplots()


def drawn(graph, **options):
    return sg.draw(graph, ax=new_axes(), **options)


def colors_of(ax, name="nodes"):
    return list(map(to_hex, part(ax, name).get_facecolors()))


def key_of(ax, name):
    """The mark beside each text in one of the legends."""
    legend = part(ax, name)
    return {
        text.get_text(): mark for text, mark in zip(legend.get_texts(), legend.legend_handles, strict=True)
    }


def discs_of(ax):
    """The centre and radius of each node, in pixels."""
    nodes = part(ax, "nodes")
    return ax.transData.transform(nodes.get_offsets()), nodes.get_sizes() ** 0.5 / 2 * ax.figure.dpi / 72


def part(ax, name):
    (found,) = [artist for artist in ax.get_children() if artist.get_gid() == name]
    return found


def labels_of(ax):
    return [text for text in ax.texts if text.get_gid() == "label"]


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def written(ax):
    """Every piece of text in the picture as saved. Typeset mathematics would come out in fragments."""
    file = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(file, format="svg")
    return [node.text for node in ElementTree.fromstring(file.getvalue()).iterfind(".//{*}text")]


def purity(points, labels, k=10):
    """The share of each node's nearest neighbours on the page that are in its own community."""
    nearest = KDTree(points).query(points, k + 1)[1][:, 1:]
    return np.mean(labels[nearest] == labels[:, None])
