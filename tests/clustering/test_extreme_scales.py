"""Weights and coordinates at the ends of the floats' range change no answer that has no unit."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import sociograph as sg

pytestmark = [pytest.mark.parametrize("scale", [2.0**1021, 2.0**-1070]), pytest.mark.filterwarnings("error")]
POINTS = np.array([[0, 1], [1, 3], [0, 4], [7, 1], [6, 0], [-7, 2], [-6, 1.0]])
KARATE = sg.datasets.karate_club().edges()


def karate(scale, **options):
    rows = [(u, v, (1 + (u + v) % 7) * scale, u % 2) for u, v, *_ in KARATE]
    return sg.from_edges(rows, weight=2, **options)


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "jaccard"])
def test_rows(scale, metric):
    crisp = sg.kmeans(POINTS * scale, 3, metric=metric)
    assert crisp == sg.kmeans(POINTS, 3, metric=metric)
    assert crisp.assign(POINTS * scale).tolist() == crisp.labels.tolist()
    plain, extreme = (sg.fuzzy_cmeans(POINTS * s, 3, metric=metric) for s in (1, scale))
    assert_allclose(extreme.memberships, plain.memberships, atol=1e-7)
    plain, extreme = (sg.similarity_graph(POINTS * s, n_neighbors=1, metric=metric) for s in (1, scale))
    assert [edge[:2] for edge in extreme.edges()] == [edge[:2] for edge in plain.edges()]


def test_majorclust(scale):
    plain, extreme = karate(1), karate(scale)
    parts = sg.majorclust(plain)
    assert sg.majorclust(extreme) == parts
    assert sg.majorclust(extreme).objective == pytest.approx(parts.objective)
    rules = {"rules": True, "max_steps": 200}
    assert sg.majorclust(extreme, **rules) == sg.majorclust(plain, **rules)
    assert sg.fuzzy_majorclust(extreme) == sg.fuzzy_majorclust(plain)
    assert_allclose(sg.edge_memberships(extreme, parts), sg.edge_memberships(plain, parts))
    assert sg.minimum_cut(extreme).objective == sg.minimum_cut(plain).objective * scale
    assert sg.cluster_connectivity(extreme, parts) == sg.cluster_connectivity(plain, parts) * scale
    plain, extreme = (
        sg.multi_attribute_majorclust(karate(s, edge_type=3), [1, 2], threshold=s) for s in (1, scale)
    )
    assert extreme == plain


def test_the_lightest_cut_is_found_beside_the_heaviest_edges(scale):
    graph = sg.from_edges([(0, 1, 1.7e308), (0, 2, 1.7e308), (2, 3, scale)])
    assert sg.minimum_cut(graph).objective == scale


@pytest.mark.parametrize("node_label", [True, False])
def test_graphs(scale, node_label):
    def paths(s):
        weights = [(1, 7), (2, 7), (7, 7), (6, 6), (1, 1)]
        nodes = {"frequency": [s] * 3}
        return [sg.from_edges([(0, 1, a * s), (1, 2, b * s)], node_data=nodes) for a, b in weights]

    distances = sg.graph_distances(paths(1), node_label=node_label)
    assert_allclose(sg.graph_distances(paths(scale), node_label=node_label), distances)
    a, b = paths(scale)[:2]
    assert sg.graph_distance(a, b, metric="ugu", node_label=node_label) == scale
    common = sg.maximum_common_subgraph(a, b, node_label=node_label)
    assert common.edges() == a.edges()
    whole = np.round(distances * 7)
    for method in (sg.graph_kmeans, sg.fuzzy_graph_cmeans):
        assert method(paths(1), 2, distances=whole * scale) == method(paths(1), 2, distances=whole)


def test_categories(scale):
    fitness, best = np.array([[7, 6], [5, 1], [4, 2]]) / 8, {0: 1, 1: 0, 2: None}
    assert sg.assign_categories(fitness * min(scale, 1), max_size=1).categories() == best
    assert sg.assign_categories(fitness, max_size=1, category_weights=7 * scale).categories() == best
    counts = np.array([[[1, 7]]]) * scale
    found = sg.category_fitness(counts, required=2 * scale, attribute_weights=[7 * scale] * 2)
    assert found[0] == {0: 0.75}
