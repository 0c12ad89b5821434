"""GraphML that another program has opened and saved, and declarations that change within a file."""

import pytest

import sociograph as sg

from ..samples import attributes, graphml, read


def numbered_nodes(kind, **columns):
    keys = "".join(f'<key id="{name}" for="node" attr.name="{name}" attr.type="{kind}"/>' for name in columns)
    rows = [
        "".join(f'<data key="{name}">{values[i]}</data>' for name, values in columns.items()) for i in (0, 1)
    ]
    body = "".join(f'<node id="n{i}">{row}</node>' for i, row in enumerate(rows))
    return read(graphml(body, keys), "graphml")


@pytest.mark.parametrize("names", [["Ann", "Bo", "Cy"], [10, 20, 30]])
def test_names_come_back_from_igraph(names, tmp_path):
    igraph, path = pytest.importorskip("igraph"), str(tmp_path / "graph.graphml")
    graph = sg.from_edges([names[:2], names[1:]], node_data={"age": [1.5, 2.5, 3.5]})
    sg.write_graph(graph, path)
    igraph.Graph.Read_GraphML(path).write_graphml(path)
    again = sg.read_graph(path)
    assert (list(again.nodes), again.edges(), attributes(again)) == (names, graph.edges(), attributes(graph))
    assert list(sg.read_graph(path, names="id").nodes) == ["n0", "n1", "n2"]


def test_a_name_goes_before_an_old_id():
    graph = numbered_nodes("string", id=["a", "b"], name=["Ann", "Bo"])
    assert (list(graph.nodes), attributes(graph)) == (["Ann", "Bo"], {"id": ["a", "b"]})


def test_an_id_that_is_a_number_or_repeats_names_nothing():
    assert list(numbered_nodes("double", id=[0, 1]).nodes) == ["n0", "n1"]
    assert list(numbered_nodes("string", id=["a", "a"]).nodes) == ["n0", "n1"]


def test_a_key_declared_again_in_another_type_leaves_later_values_as_text():
    key = '<key id="d" for="node" attr.name="code" attr.type="{}"/>'.format
    first, second = (f'<node id="{name}"><data key="d">07</data></node>' for name in "ab")
    graph = read(graphml(first + key("string") + second, key("int")), "graphml")
    assert attributes(graph) == {"code": [7, "07"]}
