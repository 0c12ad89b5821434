"""Pictures match what carries names by those names."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import sociograph as sg
from sociograph.plot.colors import node_coloring
from sociograph.plot.values import node_numbers, node_points, shares_of
from tests.plot.looking import labels_of, new_axes

CHAIN = sg.datasets.chain(4)


def texts(labels, plot=sg.draw, *arguments):
    return {text.get_text() for text in labels_of(plot(CHAIN, *arguments, labels=labels, ax=new_axes()))}


def test_the_order_of_rows_and_columns_changes_no_picture():
    table = pd.DataFrame({"x": [0.0, 1, 2, 4], "y": [5.0, 3, 8, 1], "kind": list("pqqr")})
    turned = table.iloc[[2, 0, 3, 1]]
    assert_array_equal(node_points(CHAIN.nodes, turned[["y", "x"]]), table[["x", "y"]])
    assert_array_equal(shares_of(node_numbers(CHAIN, turned[["x"]])[0]), table["x"] / 4)
    for column in table:
        expected = node_coloring(CHAIN, table[column].tolist()).colors
        for form in (turned[column], turned[[column]]):
            assert_array_equal(node_coloring(CHAIN, form).colors, expected)


@pytest.mark.parametrize("picture", [(), (sg.plot_activation, sg.spread_activation(CHAIN, 0))])
def test_labels_may_be_a_mask_or_a_series(picture):
    assert texts(np.array([False, False, True, True]), *picture) == {"2", "3"}
    assert texts(pd.Series([True, False], index=[3, 0]), *picture) == {"3"}
    assert texts(pd.Series(["end"], index=pd.Index([3], name="id")), *picture) == {"end"}
    unclear = pd.Series([3])
    with pytest.raises(sg.InputError, match=r"series.tolist\(\).*series.to_dict\(\)"):
        texts(unclear, *picture)
    assert texts(unclear.tolist(), *picture) == texts(unclear.to_dict(), *picture) == {"3"}


@pytest.mark.parametrize(
    ("numbers", "is_scale"),
    [
        (np.arange(30) + 18, True),
        (np.arange(30) ** 2, True),
        (np.arange(30), False),
        (np.arange(30) % 3 * 50, False),
    ],
)
def test_many_integers_get_a_scale_unless_they_number_clusters(numbers, is_scale):
    graph = sg.datasets.chain(30)
    assert (node_coloring(graph, numbers).scale is not None) == is_scale
    assert node_coloring(graph, numbers.astype(float)).scale is not None
    assert node_coloring(graph, numbers.astype(str)).scale is None


def test_huge_weights_both_ways_can_be_drawn():
    graph = sg.from_edges([(0, 1, 1e308), (1, 0, 1e308)], directed=True)
    assert len(labels_of(sg.draw(graph, ax=new_axes()))) == 2
