"""Betweenness to within a stated error."""

import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import sociograph as sg
from sociograph.core.arrays import with_values
from sociograph.kernels.paths.adaptive import estimate, samplers
from sociograph.kernels.paths.adaptive.bidirectional import PairSearch
from sociograph.kernels.paths.adaptive.population import Pairs
from sociograph.kernels.paths.adaptive.samplers import Moments, SourceSampler
from sociograph.kernels.paths.adaptive.stopping_rule import samples_needed
from sociograph.kernels.paths.adaptive.weighted_bidirectional import WeightedPairSearch
from sociograph.kernels.paths.brandes.credits import betweenness_credits
from tests.centrality.shapes import SHAPES, shaped
from tests.graphs import graphs, parse

MEASURES = [sg.betweenness_centrality, sg.edge_betweenness_centrality]


@pytest.fixture
def force(monkeypatch):
    """Make exact scores look dear, and one kind of sample cheap. Small batches keep the tests quick."""

    def force(unit):
        monkeypatch.setattr(estimate, "_EXACT_COST", (1e9, 1e9))
        monkeypatch.setattr(estimate, "_PAIRS_A_SOURCE", 0 if unit == "pair" else 1e9)
        monkeypatch.setattr(estimate, "SMALL", 8)
        monkeypatch.setattr(samplers, "_MOST_WIDTH", 256)
        monkeypatch.setattr(samplers, "_TRIALS", 1)

    return force


def over_all_pairs(graph, on_edges, weighted=True):
    lengths, n = graph.lengths("out", weighted), graph.n_nodes
    sources, targets = np.nonzero(~np.eye(n, dtype=bool))
    search = PairSearch(lengths, graph.directed, on_edges)
    if weighted:
        search = WeightedPairSearch(lengths, graph.directed, on_edges, np.zeros(n, dtype=int))
    table = search.new_table(len(sources))
    search.paths(targets, sources, table)  # which must leave nothing behind
    paths = search.paths(sources, targets, table)
    credits = np.bincount(paths.places, paths.shares, lengths.nnz if on_edges else n)
    if on_edges and not graph.directed:
        credits = (credits + with_values(lengths, credits).T.tocsr().data) / 2
    return credits


@given(graphs(min_nodes=2), st.booleans(), st.booleans())
def test_searches_between_all_pairs_add_up_to_betweenness(graph, on_edges, weighted):
    expected = betweenness_credits(graph.lengths("out", weighted), graph.directed, on_edges)
    assert_allclose(over_all_pairs(graph, on_edges, weighted), expected, atol=1e-9)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "lengths",
    [(0.1, 0.2, 0.3), (1, 1 / 2, 1 / 3, 1 / 6), (1, 2, 1e20), (0.1, 0.2, 0.3, 1e-20), (1e11, 2e11 + 1)],
)
def test_pairs_see_the_ties_that_exact_scores_do(directed, lengths):
    generator = np.random.default_rng(0)
    rows = np.array(nx.gnm_random_graph(20, 60 if directed else 32, seed=1, directed=directed).edges)
    rows = np.column_stack([rows, generator.choice(lengths, len(rows))])
    graph = sg.from_edges(rows, directed=directed, length=2)
    for on_edges in (False, True):
        expected = betweenness_credits(graph.lengths(), directed, on_edges)
        assert_allclose(over_all_pairs(graph, on_edges), expected, atol=1e-9)


def test_a_pair_with_more_paths_than_a_float_holds():
    top = 4 * np.arange(1400)  # a chain of stages that each triple the paths
    rows = [np.column_stack(ends) for k in (1, 2, 3) for ends in ((top, top + k), (top + k, top + 4))]
    graph = sg.from_edges(np.concatenate(rows))
    n = graph.n_nodes
    search = PairSearch(graph.lengths("out", False), False, False)
    paths = search.paths(np.array([0]), np.array([n - 1]), np.empty(n, dtype=np.uint8))
    assert_array_equal(paths.places, np.arange(1, n - 1))
    assert_allclose(paths.shares, np.where(paths.places % 4, 1 / 3, 1))


def test_pairs_are_drawn_in_proportion_to_what_their_ends_stand_for():
    component = np.array([0, 1, 0, 1, 0, 2, 0])
    shares, weights = np.array([1, 2, 5, 1, 0, 3, 2]), np.array([3, 1, 1, 4, 2, 3, 0])
    expected = np.outer(shares, weights) * (component[:, None] == component) * ~np.eye(7, dtype=bool)
    pairs, generator = Pairs(component, shares, weights), np.random.default_rng(0)
    sources = pairs.sources(100_000, generator)
    drawn = np.bincount(7 * sources + pairs.targets(sources, generator), minlength=49).reshape(7, 7)
    assert pairs.total == expected.sum()
    assert_allclose(drawn, expected * 100_000 / pairs.total, rtol=0.08)


@pytest.mark.parametrize("on_edges", [False, True])
@pytest.mark.parametrize("bridge", [1, 1e20])
def test_sampled_sources_report_the_square_of_each_part(on_edges, bridge):
    graph = parse(f"0-1:0.1 1-2:0.2 0-2:0.3 2-3:{bridge} 3-4:1 4-5:1 3-6:1 5-6:1 7-8:1 8-9:2", lengths=True)
    lengths, component = graph.lengths("out"), np.repeat([0, 1], [7, 3])
    pairs = Pairs(component, np.ones(10), np.ones(10))
    sampler = SourceSampler(lengths, False, on_edges, pairs, 10)
    parts = np.array(
        [
            betweenness_credits(lengths, False, on_edges, sources=np.arange(10) == source)
            / (6, 2)[source > 6]
            for source in range(10)
        ]
    )[pairs.sources(sampler.size, np.random.default_rng(1))]
    moments = sampler.draw(np.random.default_rng(1))
    assert_allclose(moments.sums, parts.sum(axis=0))
    assert_allclose(moments.squares, (parts**2).sum(axis=0))


@pytest.mark.parametrize("chance", [0.02, 0.055, 0.2, 0.5, 0.94])
def test_the_stopping_rule_keeps_its_risk_on_coins(chance):
    """The exact probability of a wrong stop, when the rule is asked after every toss."""
    error, risk = 0.05, 0.1
    needed = np.array([samples_needed(v, error, risk, 1) for v in np.linspace(0, 0.25, 501)])
    going, wrong = np.ones(1), 0.0
    for tosses in range(1, int(needed[-1]) + 2):
        going = np.convolve(going, [1 - chance, chance])
        mean = np.arange(tosses + 1) / tosses
        stops = tosses >= needed[(2000 * mean * (1 - mean)).astype(int)]
        wrong += going[stops & (abs(mean - chance) > error)].sum()
        going[stops] = 0
    assert going.sum() == 0
    assert wrong < risk / 10  # which leaves room for the other bets


def test_leaders_save_samples_and_count_none_that_chose_them():
    """Score 0 is a coin that gives 0.9 half the time in the first batch, and then one time in ten."""
    n_scores, size = 100_000, 500
    drawn = iter([size // 2, *[size // 10] * 99])
    sampler = SimpleNamespace(
        size=size,
        unit="pair",
        pairs=SimpleNamespace(total=1),
        draw=lambda _: Moments(np.array([0]), heads := np.array([next(drawn) * 0.9]), heads * 0.9),
    )
    plan = estimate._Plan(sampler, None, np.arange(n_scores), np.inf)
    found = estimate._sample(plan, estimate._Goal(0.02, 0.1, n_scores), n_scores, 0, 1, None, lambda *_: None)
    variance = 0.9**2 * 0.1 * 0.9
    assert found.credits[0] == pytest.approx(0.09)
    assert samples_needed(variance, 0.02, 0.05, 16) <= found.n_samples - size
    assert found.n_samples < 0.8 * samples_needed(variance, 0.02, 0.1, n_scores)


def test_the_stopping_rule_divides_its_risk_among_the_variables():
    tosses = int(samples_needed(0.25, 0.05, 0.1, 10**6))
    one_is_wrong = 2 * stats.binom.cdf(0.45 * tosses, tosses, 0.5)
    assert 1e-5 < 10**6 * one_is_wrong < 0.1


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("unit", ["pair", "source"])
@pytest.mark.parametrize("weighted", [False, True])
def test_the_guarantee_holds_over_many_seeds(force, measure, directed, unit, weighted):
    force(unit)
    G = nx.disjoint_union(nx.connected_watts_strogatz_graph(40, 4, 0.1, seed=1), nx.grid_2d_graph(3, 5))
    G.add_edges_from([(0, 55), (55, 56), (56, 57), (56, 58), (3, 59), (3, 60), (59, 60)])
    nx.add_cycle(G, [7, *range(61, 72)])
    rows, generator = np.array(G.to_directed().edges if directed else G.edges), np.random.default_rng(0)
    rows = np.column_stack([rows, generator.integers(1, 4 if weighted else 2, len(rows))])
    graph = sg.from_edges(rows[generator.random(len(rows)) < 0.85] if directed else rows, directed=directed)
    exact = measure(graph).array
    n_seeds = 20 if unit == "source" else 10  # those runs use more of the error that they are allowed
    runs = [measure(graph, error=0.02, rng=seed, workers=1) for seed in range(n_seeds)]
    assert {(run.sample_unit, run.error, run.confidence) for run in runs} == {(unit, 0.02, 0.9)}
    errors = np.array([run.array - exact for run in runs])
    assert 0 < abs(errors).max() < 0.02
    assert abs(errors.mean(axis=0)).max() < 0.004  # no bias


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("directed", "weighted"), [(False, False), (True, False), (False, True)])
def test_every_shape_is_within_the_error(force, shape, directed, weighted):
    force("source" if weighted and shape in ("strip", "ring") else "pair")
    graph = shaped(shape, directed, weighted)
    for measure in MEASURES:
        assert_allclose(measure(graph, error=0.08).array, measure(graph).array, atol=0.08, rtol=0)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("error", [1e-3, 1e-300])
@pytest.mark.parametrize("directed", [False, True])
def test_small_graphs_and_tiny_errors_are_exact(monkeypatch, measure, error, directed):
    monkeypatch.setattr(estimate, "_QUICK", 0)
    odd = [sg.from_edges([]), parse("0-0"), parse("0-1"), sg.from_edges([], nodes=range(200))]
    for graph in [*odd, shaped("sparse", directed, False), shaped("pieces", directed, True)]:
        scores = measure(graph, error=error)
        assert (scores.error, scores.confidence, scores.n_samples, scores.sample_unit) == (0, 1, 0, None)
        assert_allclose(scores.array, measure(graph).array, atol=1e-15)
    assert "exact" in repr(scores)


def test_sampling_gives_way_to_exact_scores_once_the_variance_shows(monkeypatch):
    drawn, draw = [], estimate._draw
    monkeypatch.setattr(estimate, "_draw", lambda *arguments: drawn.append(1) or draw(*arguments))
    monkeypatch.setattr(estimate, "_QUICK", 0)
    monkeypatch.setattr(estimate, "_EXACT_COST", (1, 1))
    scores = sg.betweenness_centrality(sg.datasets.circle(601), error=0.028, workers=1)
    assert drawn
    assert scores.n_samples == 0
    assert_allclose(scores.array, 299 / 599 / 2)


@pytest.mark.parametrize("graph", [sg.datasets.star(20_000), sg.datasets.chain(20_000)])
def test_trees_need_no_samples(graph):
    scores = sg.betweenness_centrality(graph, error=0.01)
    assert scores.n_samples == 0
    assert_allclose(scores.array, sg.betweenness_centrality(graph).array)


def test_a_large_small_world_samples_pairs_and_says_so():
    graph = sg.datasets.planted_partition(60, 100, 0.06, 0.0005)
    scores = sg.betweenness_centrality(graph, error=0.01, confidence=0.99)
    assert f"at most 0.01 with probability 0.99, from {scores.n_samples:,} pairs" in repr(scores)
    assert repr(pickle.loads(pickle.dumps(scores))) == repr(scores)
    assert scores.n_samples < sg.betweenness_centrality(graph, error=0.004).n_samples


def test_the_error_is_that_of_normalised_scores(force):
    force("pair")
    graph = shaped("social", False, False)
    for measure, n_pairs in zip(MEASURES, (419 * 418 / 2, 420 * 419 / 2), strict=True):
        raw = measure(graph, error=0.05, normalized=False)
        assert_allclose(raw.array, measure(graph, error=0.05).array * n_pairs)


def test_two_mode_scores_are_within_the_error(force):
    force("pair")
    graph = sg.from_networkx(nx.bipartite.random_graph(8, 120, 0.4, seed=0))
    scores = sg.betweenness_centrality(graph, two_mode=True, error=0.03)
    assert scores.n_samples > sg.betweenness_centrality(graph, error=0.03).n_samples
    assert_allclose(scores.array, sg.betweenness_centrality(graph, two_mode=True).array, atol=0.03)


@pytest.mark.parametrize("unit", ["pair", "source"])
def test_workers_and_executors_change_nothing(force, unit):
    force(unit)
    graph = shaped("pieces", True, False)
    expected = sg.betweenness_centrality(graph, error=0.008, workers=1)
    with ThreadPoolExecutor(2) as threads, ProcessPoolExecutor(1, get_context("spawn")) as processes:
        for options in ({"workers": 3}, {"executor": threads}, {"executor": processes}):
            scores = sg.betweenness_centrality(graph, error=0.008, **options)
            assert scores == expected
            assert scores.n_samples == expected.n_samples
    assert sg.betweenness_centrality(graph, error=0.008, rng=1) != expected


def test_progress_rises_to_its_total_and_can_stop_the_call(force):
    force("pair")
    graph, reports = shaped("social", False, False), []
    sg.betweenness_centrality(graph, error=0.01, progress=lambda *report: reports.append(report))
    assert len(set(reports)) > 3
    assert reports == sorted(reports)
    assert reports[-1] == (100, 100)

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sg.betweenness_centrality(graph, error=1e-3, progress=interrupt, workers=2)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"error": 0}, "error must be"),
        ({"error": 5}, "error must be"),
        ({"error": np.nan}, "error must be"),
        ({"error": True}, "error must be"),
        ({"error": 0.1, "confidence": 95}, "confidence must be"),
        ({"error": 0.1, "n_samples": 5}, "not both"),
        ({"error": 0.1, "workers": 0}, "workers must be"),
    ],
)
def test_bad_options(measure, options, message):
    with pytest.raises(sg.InputError, match=message):
        measure(parse("0-1 1-2"), **options)
