import matplotlib.pyplot as plt
import numpy as np
import pytest

import sociograph as sg


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_every_scale_is_a_point_and_the_chosen_one_is_marked():
    found = sg.find_communities(sg.datasets.les_miserables())
    ax = sg.plot_scales(found)
    lines = {line.get_gid(): line.get_xydata().tolist() for line in ax.lines}
    assert lines["scales"] == [[scale.resolution, scale.evidence] for scale in found.scales]
    assert lines["chosen"] == [[found.resolution, found.evidence]]
    assert ax.texts[0].get_text() == str(found.n_clusters)


def test_bars_and_ribbons_are_as_high_as_their_nodes_are_many():
    snapshots = {"$a$": [set(range(10)), {10, 11}], "b": [set(range(6)), set(range(6, 11)), {20}]}
    ax = sg.plot_alluvial(snapshots)
    assert [bar.get_height() for bar in ax.patches] == [10, 2, 6, 5, 1]
    assert ax.patches[0].get_facecolor() == ax.patches[2].get_facecolor() != ax.patches[3].get_facecolor()
    ends = [path.vertices[path.vertices[:, 0] < 0.061, 1] for path in ax.collections[0].get_paths()]
    assert [np.ptp(end) for end in ends] == pytest.approx([6, 4, 1])
    assert next((text.get_text(), text.get_parse_math()) for text in ax.get_xticklabels()) == ("$a$", False)


def test_small_communities_share_a_bar_and_no_two_bars_a_colour():
    snapshots = np.random.default_rng(0).integers(30, size=(6, 300))
    ax = sg.plot_alluvial(snapshots, max_clusters=8)
    for bars in ax.containers:
        assert sum(bar.get_height() for bar in bars) == 300
        assert len({bar.get_facecolor() for bar in bars}) == len(bars) == 9


def test_empty_snapshots_and_wrong_input():
    assert len(sg.plot_alluvial([{}, {"a": 0}, {}]).patches) == 1
    sg.plot_scales(sg.find_communities(sg.from_edges([])))
    partition = sg.leiden(sg.datasets.karate_club())
    for draw, wrong in [(sg.plot_alluvial, partition), (sg.plot_alluvial, []), (sg.plot_scales, partition)]:
        with pytest.raises(sg.InputError):
            draw(wrong)
