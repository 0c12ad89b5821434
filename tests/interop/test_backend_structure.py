"""The backend's measures of structure give NetworkX's answer or its error, or decline for a stated reason."""

import warnings

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.interop.test_backend import OURS, networkx_graphs, outcome, views

WEIGHTS = st.sampled_from([None, "weight"])


def assert_alike(function, G, *args, declined=False, form=lambda result: result, **options):
    ours = outcome(lambda: form(function(G, *args, **options, **OURS)))
    if ours is NotImplementedError and declined:
        return
    with warnings.catch_warnings(action="ignore"):
        theirs = outcome(lambda: form(function(G, *args, **options)))
    if isinstance(theirs, type | list | set):
        assert ours == theirs
    else:
        assert ours == pytest.approx(theirs, abs=1e-9, nan_ok=True)


def some_nodes(G):
    return st.none() | st.sampled_from(list(G)) | st.lists(st.sampled_from([*G, "foreign"]))


@settings(max_examples=100)
@given(networkx_graphs(), WEIGHTS, st.booleans(), st.data())
def test_triangles_and_cohesion(G, weight, flag, data):
    nodes = data.draw(some_nodes(G))
    assert_alike(nx.triangles, G, nodes)
    assert_alike(nx.clustering, G, nodes, weight)
    assert_alike(nx.average_clustering, G, nodes, weight, flag)
    for function in (nx.transitivity, nx.core_number, nx.triadic_census):
        assert_alike(function, G)
    assert_alike(nx.reciprocity, G, declined=type(G) is not nx.DiGraph)
    assert_alike(nx.bridges, G, form=list)
    root = data.draw(st.sampled_from([*G, "foreign"]))
    assert_alike(nx.bridges, G, root, form=lambda edges: set(map(frozenset, edges)))
    assert_alike(nx.articulation_points, G, form=sorted)


@settings(max_examples=100)
@given(networkx_graphs(), WEIGHTS, st.sampled_from(["in", "out"]), st.data())
def test_mixing_and_holes(G, weight, way, data):
    nx.set_node_attributes(G, {node: data.draw(st.integers(0, 2)) for node in G}, "kind")
    edgeless = not G.number_of_edges()
    assert_alike(nx.degree_assortativity_coefficient, G, way, "in", weight, declined=edgeless)
    assert_alike(nx.numeric_assortativity_coefficient, G, "kind", declined=edgeless)
    del G.nodes["n0"]["kind"]
    assert_alike(nx.attribute_assortativity_coefficient, G, "kind", declined=edgeless)
    assert_alike(nx.constraint, G, weight=weight, declined=True)
    G.remove_edges_from(list(nx.selfloop_edges(G)))
    edgeless, uneven = not G.number_of_edges(), weight or G.is_directed() or G.is_multigraph()
    assert_alike(nx.constraint, G, weight=weight, declined=edgeless)
    assert_alike(nx.effective_size, G, weight=weight, declined=edgeless or uneven)
    for function in (nx.constraint, nx.effective_size):
        assert_alike(function, G, list(G)[::2], weight, declined=edgeless or G.is_multigraph())
    assert_alike(nx.core_number, G)


@settings(max_examples=100)
@given(networkx_graphs(), WEIGHTS, st.booleans(), st.data())
def test_distances(G, weight, connect, data):
    if connect:
        nx.add_cycle(G, list(G))
    assert_alike(nx.eccentricity, G, data.draw(some_nodes(G)), weight=weight)
    for function in (nx.diameter, nx.radius, nx.average_shortest_path_length):
        assert_alike(function, G, weight=weight)
    assert_alike(
        nx.average_shortest_path_length, G, weight, data.draw(st.sampled_from(["unweighted", "none"]))
    )


@given(networkx_graphs(), st.booleans())
def test_projections(G, ratio):
    def content(H):
        ends = tuple if H.is_directed() else frozenset
        edges = {(ends((u, v)), round(weight, 9)) for u, v, weight in H.edges(data="weight", default=-1)}
        return [type(H), H.graph, dict(H.nodes(data=True)), edges]

    G.graph["name"], G.nodes["n0"]["age"], nodes = "ties", 3, list(G)[::2]
    assert_alike(nx.bipartite.projected_graph, G, nodes, form=content)
    assert_alike(nx.bipartite.weighted_projected_graph, G, nodes, ratio, form=content)
    function = nx.bipartite.collaboration_weighted_projected_graph
    assert_alike(function, G, nodes, form=content, declined=G.is_directed())


@given(views(), WEIGHTS)
def test_views_and_zero_weights(G, weight):
    for function in (nx.clustering, nx.constraint, nx.eccentricity, nx.degree_assortativity_coefficient):
        assert_alike(function, G, weight=weight, declined=True)


def test_counts_are_integers():
    G = nx.karate_club_graph()
    counts = [function(G, **OURS)[0] for function in (nx.triangles, nx.core_number, nx.eccentricity)]
    assert set(map(type, [*counts, nx.diameter(G, **OURS), nx.radius(G, **OURS)])) == {int}


def test_directed_components_that_tie_share_the_eigenvector_as_in_networkx():
    G = nx.DiGraph([(0, 1), (1, 0), (2, 3), (3, 4), (4, 2), (5, 2), (6, 5), (1, 7)])
    assert_alike(nx.eigenvector_centrality, G, 10_000, 1e-13)
