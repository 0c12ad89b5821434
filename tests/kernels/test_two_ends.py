import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csgraph

from sociograph.kernels.paths import two_ends
from tests.graphs import graphs


@given(graphs(min_nodes=1, max_nodes=12), st.sampled_from([1, 4, 1000]), st.sampled_from([0, 3, 200]))
def test_paths_are_as_short_as_by_plain_search(graph, step_entries, loop_entries):
    forward, backward = graph.matrix("out", False), graph.matrix("in", False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(two_ends, "_STEP_ENTRIES", step_entries)
        patch.setattr(two_ends, "_FREE_STEPS", 1)
        patch.setattr(two_ends, "_LOOP_ENTRIES", loop_entries)
        for (start, end), distance in np.ndenumerate(csgraph.dijkstra(forward)):
            path = two_ends.fewest_steps(forward, backward, start, end)
            if np.isinf(distance):
                assert path is None
            else:
                assert (path[0], path[-1], len(path) - 1) == (start, end, distance)
                assert forward.toarray()[path[:-1], path[1:]].all()
