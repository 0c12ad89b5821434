import pytest

import sociograph as sg

GRAPH = sg.from_edges([("a", "b"), ("b", "c")]).with_node_data(age=[31, 45, 28], team={"a": "x", "c": "y"})


def test_with_a_graph_columns_may_be_attribute_names_or_values_in_node_order():
    table = sg.table(GRAPH, some={"c": 1.0}, years="age", rank=[3, 1, 2])
    assert table.fillna(0).reset_index().to_numpy().tolist() == [
        ["a", 0, 31, 3],
        ["b", 0, 45, 1],
        ["c", 1, 28, 2],
    ]
    assert sg.table(GRAPH).columns.tolist() == ["age", "team"]
    assert sg.table(GRAPH, load=sg.edge_betweenness_centrality(GRAPH)).index.nlevels == 2


def test_a_column_of_node_data_is_matched_by_name():
    table = sg.table(ties=sg.strength(GRAPH), age=GRAPH.subgraph(["c", "b"]).node_data["age"])
    assert table["age"].dropna().to_dict() == {"b": 45, "c": 28}


def test_graph_is_still_free_as_a_column_name():
    assert sg.table(graph={"a": 1}).columns.tolist() == ["graph"]


def test_errors_name_the_fix():
    with pytest.raises(sg.InputError, match="pass the graph first"):
        sg.table(years="age")
    with pytest.raises(sg.InputError, match="no node attribute 'agee'"):
        sg.table(GRAPH, years="agee")
