from itertools import pairwise

import networkx as nx
import pytest

import sociograph as sg
from tests.graphs import parse


def chain(atoms, attribute="label", name=int):
    names = [name(i) for i in range(len(atoms))]
    return sg.from_edges(pairwise(names), node_data={attribute: dict(zip(names, atoms, strict=True))})


@pytest.mark.parametrize("attribute", ["label", "atom"])
@pytest.mark.parametrize("name", [int, str, "n{}".format, lambda i: 3 * i + 1])
def test_numbered_atoms_are_not_matched_by_their_numbers(attribute, name):
    a, b = chain("CCO", attribute, name), chain("OCN", attribute, name)
    for call in (sg.graph_distance, sg.maximum_common_subgraph, lambda *pair: sg.graph_kmeans(pair, 2)):
        with pytest.raises(sg.InputError, match=f"node_label='{attribute}'.*=False.*=True"):
            call(a, b)
    distances = [sg.graph_distance(a, b, node_label=label) for label in (attribute, False, True)]
    assert distances == [0.4, 0, 0]


def test_bare_graphs_of_many_sizes_ask():
    graphs = [nx.path_graph(n) for n in range(2, 7)]
    with pytest.raises(sg.InputError, match="Pass node_label=False"):
        sg.median_graph(graphs)
    assert sg.median_graph(graphs, node_label=False).n_nodes in (4, 5)


def test_versions_of_one_network_match_by_name():
    club = nx.karate_club_graph()
    assert 0 < sg.graph_distance(club, club.subgraph(range(20))) < 1
    assert sg.graph_distance(*(parse("0-1", node_data={"score": [0.5, s]}) for s in (0.1, 0.2))) == 0
    assert sg.graph_distance(*(sg.from_edges([("a", "b")], node_data={"label": [0, s]}) for s in (1, 2))) == 0


def test_molecules_ask_for_their_label_and_the_advice_works(data):
    molecules = sg.read_tu_collection(data / "graph-collections/MUTAG")
    with pytest.raises(sg.InputError, match=r"node_label='label'.*approximate"):
        sg.graph_kmeans(molecules, 2)
    clusters = sg.graph_kmeans(molecules[:40], 2, node_label="label", method="approximate")
    assert sg.adjusted_rand(clusters.labels, molecules[:40].labels) > 0.2
