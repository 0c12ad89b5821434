"""Each call that can be long reports as it goes, and can be interrupted there."""

import inspect
import io
import threading
from functools import partial

import networkx as nx
import numpy as np
import pytest
from matplotlib.figure import Figure

import sociograph as sg
from sociograph.community.overlap import cliques
from sociograph.core.threads import meter
from sociograph.core.threads.percent import metering
from tests.waiting import HANG_SECONDS

RNG = np.random.default_rng(0)
EDGES = RNG.integers(400, size=(3000, 2))
GRAPH, ARCS = sg.from_edges(EDGES), sg.from_edges(EDGES, directed=True)
LAYERS = sg.from_edges([(u, v, "xy"[u % 2]) for u, v in EDGES.tolist()], edge_type=2)
GRID, NOVEL = sg.datasets.lattice(45, 45), sg.datasets.les_miserables()
ROWS = RNG.random((400, 3))
HALVES = np.arange(GRID.n_nodes) // 1500


def written(format):
    sg.write_graph(GRAPH, file := io.BytesIO(), format=format, progress=False)
    return file.getvalue()


def reading(format):
    return lambda **options: sg.read_graph(io.BytesIO(written(format)), format=format, **options)


CALLS = {
    "pagerank": partial(sg.pagerank, ARCS),
    "hits": partial(sg.hits, ARCS),
    "katz_centrality": partial(sg.katz_centrality, ARCS),
    "bonacich_power": partial(sg.bonacich_power, GRAPH),
    "eigenvector_centrality": partial(sg.eigenvector_centrality, GRAPH),
    "rank_prestige": partial(sg.rank_prestige, ARCS),
    "majorclust": partial(sg.majorclust, GRAPH, n_restarts=1),
    "majorclust with rules": partial(sg.majorclust, NOVEL, rules=True, max_steps=200),
    "fuzzy_majorclust": partial(sg.fuzzy_majorclust, NOVEL),
    "multi_attribute_majorclust": partial(sg.multi_attribute_majorclust, NOVEL),
    "minimum_cut": partial(sg.minimum_cut, GRID),
    "cluster_connectivity": partial(sg.cluster_connectivity, GRID, HALVES),
    "edge_memberships": partial(sg.edge_memberships, GRID, HALVES),
    "cliques": partial(sg.cliques, NOVEL),
    "clique_communities": partial(sg.clique_communities, NOVEL),
    "frequent_itemsets": partial(sg.frequent_itemsets, RNG.random((2000, 45)) < 0.4, 60),
    "trawl": lambda **options: list(sg.trawl(GRID, 2, 2, **options)),
    "brokerage": partial(sg.brokerage, NOVEL, np.arange(NOVEL.n_nodes) % 2),
    "structural_balance": partial(sg.structural_balance, NOVEL),
    "bridges": partial(sg.bridges, NOVEL),
    "articulation_points": partial(sg.articulation_points, NOVEL),
    "diameter": partial(sg.diameter, GRID),
    "eccentricity": partial(sg.eccentricity, sg.from_edges(RNG.integers(2000, size=(8000, 2)))),
    "mean_distance": partial(sg.mean_distance, GRID),
    "consensus_communities": partial(sg.consensus_communities, NOVEL),
    "rewire": partial(sg.rewire, LAYERS),
    "spread_activation": partial(sg.spread_activation, GRAPH, 0, steps=None),
    "fire_activation": partial(sg.fire_activation, sg.datasets.chain(20), 0),
    "diffuse_activation": partial(sg.diffuse_activation, GRAPH, 0, steps=None),
    "evaluate_links": partial(sg.evaluate_links, GRAPH, hide=0.5),
    "evaluate_links by neighbours": partial(sg.evaluate_links, GRID, "jaccard"),
    "evaluate_recommender": partial(sg.evaluate_recommender, GRAPH, partial(sg.recommend_many, steps=2)),
    "describe": partial(sg.describe, LAYERS, by_layer=True),
    "from_edges": partial(sg.from_edges, EDGES),
    "from_networkx": partial(sg.from_networkx, nx.path_graph(3000)),
    "to_networkx": partial(sg.to_networkx, GRAPH),
    "write_graph": lambda **options: sg.write_graph(GRAPH, io.BytesIO(), format="gexf", **options),
    "read_edgelist": lambda **options: sg.read_edgelist(io.StringIO("a,b\nb,c\n"), header=False, **options),
    **{f"read_graph {format}": reading(format) for format in ("graphml", "gml", "json", "pajek", "mtx")},
    "kmeans": partial(sg.kmeans, ROWS, 5),
    "fuzzy_cmeans": partial(sg.fuzzy_cmeans, ROWS, 5),
    "fiedler_vector": partial(sg.fiedler_vector, GRID),
    "spectral_embedding": partial(sg.spectral_embedding, GRID),
    "spectral_bisection": partial(sg.spectral_bisection, GRID),
    "spectral_communities": partial(sg.spectral_communities, GRID, 3),
    "plot_fiedler": lambda **options: sg.plot_fiedler(NOVEL, ax=Figure().subplots(), **options),
    "plot_adjacency": lambda **options: sg.plot_adjacency(NOVEL, ax=Figure().subplots(), **options),
    "explore": partial(sg.explore, NOVEL),
}
CALLS |= {name: partial(getattr(sg, name), NOVEL) for name in ("leiden", "louvain", "find_communities")}


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr("sociograph.kernels.triangles._BLOCK_PAIRS", 50)


def reports_of(call):
    reports = []
    call(progress=lambda *report: reports.append(report))
    return reports


@pytest.mark.parametrize("name", CALLS)
def test_reports_rise_to_the_total_and_no_inner_call_shows_a_bar(name, monkeypatch, capsys):
    monkeypatch.setattr("sociograph.core.threads.progress._DELAY", -1)
    monkeypatch.setattr("sociograph.core.threads.progress._is_watched", lambda: True)
    done, totals = zip(*reports_of(CALLS[name]), strict=True)
    assert list(done) == sorted(done) and set(totals) == {done[-1]}
    assert 0 < done[0] < done[-1]
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("name", CALLS)
def test_ctrl_c_at_the_first_report_ends_the_call_and_its_threads(name):
    def interrupt(done, total):
        reports.append(done)
        raise KeyboardInterrupt

    reports, before = [], set(threading.enumerate())
    options = {"workers": 2} if "workers" in inspect.signature(CALLS[name]).parameters else {}
    with pytest.raises(KeyboardInterrupt):
        CALLS[name](progress=interrupt, **options)
    for thread in set(threading.enumerate()) - before:
        thread.join(HANG_SECONDS)
        assert not thread.is_alive()
    assert len(reports) == 1 and meter.current_meter.get() is None


@pytest.mark.parametrize("format", ["graphml", "gml", "json", "pajek", "mtx"])
def test_an_error_in_the_progress_function_is_not_blamed_on_the_file(format, monkeypatch):
    def fail(last, done, total):
        if done >= last:
            raise ValueError("cancelled")

    monkeypatch.setattr("sociograph.io.formats.xml.events._BLOCK", 10_000)
    for last in (1, 20, 40):
        with pytest.raises(ValueError, match=r"^cancelled$"):
            reading(format)(progress=partial(fail, last))


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    (path := tmp_path / "graph.gml").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        sg.write_graph(GRAPH, path, progress=interrupt)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_portions_share_what_is_left():
    def work(progress):
        with metering(progress, ""):
            with meter.portion(0.5):
                meter.advance(0.5)
                meter.advance(0.25)
                with meter.portion(0.5):
                    pass
            meter.advance(0.5)
            meter.advance(7)

    assert [done for done, _ in reports_of(work)] == [25, 37, 50, 75, 99, 100]


def test_convergence_counts_digits():
    def work(progress):
        with metering(progress, ""):
            convergence = meter.Convergence()
            for error in (np.inf, 2.0**8, 2.0**6, np.nan, 2.0**9, 2.0**4, 0.0):
                convergence.note(error)

    assert [done for done, _ in reports_of(work)] == pytest.approx([25, 50, 100], abs=1)


@pytest.mark.parametrize("expected", [0, 10, 3000, 9000])
def test_pacing_keeps_every_item_whatever_was_expected(expected):
    assert list(meter.paced(range(3000), expected)) == list(range(3000))


def test_calls_inside_a_users_scorer_do_not_count_as_the_whole():
    def scorer(graph, pairs):
        return [sg.spread_activation(graph, u)[v] for u, v in pairs]

    assert reports_of(partial(sg.evaluate_links, NOVEL, scorer)) == [(100, 100)]


@pytest.mark.parametrize("k", [2, 3, 5])
def test_faces_in_batches_give_the_communities_of_networkx(k, monkeypatch):
    monkeypatch.setattr(cliques, "_FACES_AT_ONCE", 40)
    monkeypatch.setattr(cliques, "_PRODUCTS_A_FACE", 1e-3)
    expected = nx.community.k_clique_communities(sg.to_networkx(NOVEL), k)
    assert set(map(frozenset, sg.clique_communities(NOVEL, k).groups())) == set(expected)
