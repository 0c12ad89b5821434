import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import sociograph as sg
from tests.activation.cases import DIRECTIONS, padded, queries
from tests.graphs import parse
from tests.reference import activation as reference


@given(
    queries(), DIRECTIONS, st.sampled_from([0.1, 1e-3, 1e-9]), st.sampled_from([0, 0.5, 0.85]), st.booleans()
)
def test_the_error_is_as_reported_and_within_its_bound(query, direction, tol, damping, sparse):
    graph, sources, start = query
    weights = graph.matrix(direction).toarray()
    ranks = sg.local_pagerank(
        padded(graph) if sparse else graph, sources, tol=tol, damping=damping, direction=direction
    )
    short = reference.personalised_pagerank(weights, start, damping) - ranks.array[: len(start)]
    ties = (weights > 0).sum(axis=1)
    assert short.min() > -1e-14 and short.sum() == pytest.approx(ranks.error, abs=1e-13)
    assert ranks.error <= tol / (1 - damping) * ties[ranks.reached].sum()
    if not graph.directed or direction == "both":
        assert (short <= tol * ties + 1e-14).all()


def test_a_sink_restarts_at_the_sources():
    ranks = sg.local_pagerank(parse("0>1 1>2"), {0: 5})
    assert_allclose(ranks.array * 1029, [400, 340, 289])
    assert (ranks.error, ranks.sources) == (0, {0: 5})


def test_the_region_does_not_grow_with_the_graph():
    small, large = (sg.local_pagerank(sg.datasets.lattice(side, side), 0, tol=1e-5) for side in (40, 300))
    assert len(small.reached) == len(large.reached) < 400
    assert_allclose(np.sort(small.array)[-400:], np.sort(large.array)[-400:])
