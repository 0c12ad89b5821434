"""Laying out and drawing: the time, and how well a layout shows neighbours and communities."""

import io
import random

import numpy as np
from scipy.spatial import KDTree

import sociograph as sg

from ..harness import OURS, Case, Entry, fresh
from ..inputs import load
from ..peers import to_igraph, to_networkx

COMPARED = ["facebook_combined", "LastFM", "power"]
LARGE = ["email-Enron", "tech-RL-caida"]
NEAREST = 10


def quality(graph, points):
    """Of each node's nearest on the page, the share in its community; and the mean length of an edge."""
    labels = sg.leiden(graph).labels
    nearest = KDTree(points).query(points, NEAREST + 1)[1][:, 1:]
    source, target, _ = graph.pairs()
    edge = np.linalg.norm(points[source] - points[target], axis=1).mean()
    anywhere = np.linalg.norm(points - np.random.default_rng(0).permutation(points), axis=1).mean()
    return f"purity {np.mean(labels[nearest] == labels[:, None]):.3f}, edge length {edge / anywhere:.3f}"


def _igraph_entry(graph, method):
    def run(peer):
        random.seed(0)
        return np.array(peer.layout(method).coords)

    return Entry(lambda: to_igraph(graph), run)


def _spring_layout(peer):
    import networkx

    return np.array(list(networkx.spring_layout(peer, seed=0).values()))


def layout_case(name):
    title, graph = load(name)
    entries = {OURS: Entry(fresh(graph), lambda copy: sg.layout(copy).array)}
    entries["igraph"] = _igraph_entry(graph, "fruchterman_reingold")
    if name in COMPARED:
        entries["igraph DrL"] = _igraph_entry(graph, "drl")
        entries["networkx"] = Entry(lambda: to_networkx(graph), _spring_layout)
    return Case("layout", title, entries, lambda points, ours: quality(graph, points))


def picture_case(name):
    title, graph = load(name)
    communities, importance = sg.leiden(graph), sg.pagerank(graph)

    def new_axes():
        from matplotlib.figure import Figure

        return Figure(figsize=(8.5, 6.5)).subplots()

    def draw_and_save(ax):
        file = io.BytesIO()
        sg.draw(graph, color=communities, size=importance, ax=ax).figure.savefig(file, format="png")
        return file.tell()

    entries = {OURS: Entry(new_axes, draw_and_save)}
    return Case("layout, draw and save", title, entries, lambda size, ours: f"PNG of {size // 1000} kB")


def cases():
    yield from map(layout_case, COMPARED + LARGE)
    yield from map(picture_case, ["facebook_combined", "tech-RL-caida"])
