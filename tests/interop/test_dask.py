"""Everything here runs on two worker processes. The answers to match come from one process."""

import gc
import logging
import os
import pickle
import re
import signal
from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csgraph

import sociograph as sg
from sociograph.core.threads.batches import map_batches
from sociograph.interop.dask import blocks, components, matrix, sample
from sociograph.interop.dask.job import Job
from tests.core.kernels import Counted, copy_used, fail_at, nap
from tests.waiting import HANG_SECONDS, eventually


@pytest.fixture(scope="module")
def client():
    settings = {
        "distributed.scheduler.allowed-failures": 10,  # workers die on purpose here
        "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,  # as the manual advises
    }
    with (
        patch.dict(os.environ),  # a cluster sets OMP_NUM_THREADS, which would take later tests' threads
        dask.config.set(settings),
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@contextmanager
def leaving_no_task(client):
    def keys():
        return set(client.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.tasks)))

    before = keys()
    yield
    eventually(lambda: keys() <= before)


def kill_a_worker(client, holding):
    """Kill a process that holds some data. Its nanny starts another."""
    client.wait_for_workers(2, timeout=HANG_SECONDS)
    worker = next(workers[0] for workers in client.who_has(holding).values() if workers)
    os.kill(client.run(os.getpid, workers=[worker])[worker], signal.SIGTERM)
    eventually(lambda: worker not in client.nthreads())


def random_table(n=30, rows=200, rng=0):
    """With repeated edges, opposite edges, self-loops and zero weights."""
    generator = np.random.default_rng(rng)
    columns = dict(zip(["source", "target"], generator.integers(n, size=(2, rows)) * 7 - 20, strict=True))
    weights = generator.random(rows) * (generator.random(rows) > 0.1)
    kinds = generator.choice(["kin", "work"], rows)
    return pd.DataFrame({**columns, "weight": weights, "km": weights + 1, "kind": kinds})


def both(client, table, partitions=2, n_blocks=2, **options):
    edges = dd.from_pandas(table, npartitions=partitions)
    remote = sg.from_dask(edges, client=client, n_blocks=n_blocks, **options)
    local = sg.from_edges(table, **options)
    assert_same_repr(remote, local)
    return remote, local


def assert_same_repr(remote, local):
    assert re.sub(r"Dask| in \d+ blocks?", "", repr(remote)) == re.sub(
        r", \d+ pairs? listed both ways", "", repr(local)
    )


def assert_same_scores(function, remote, local, *arguments, **options):
    ours, expected = function(remote, *arguments, **options), function(local, *arguments, **options)
    assert_allclose(np.array(ours), np.array(expected), rtol=0, atol=1e-9)


def assert_same_graph(remote, local, ways=(("in", True),)):
    for fact in ("nodes", "n_nodes", "n_edges", "directed", "weighted"):
        assert getattr(remote, fact) == getattr(local, fact), fact
    assert {k: list(v) for k, v in remote.node_data.items()} == {
        k: list(v) for k, v in local.node_data.items()
    }
    probe = np.random.default_rng(0).random(local.n_nodes)
    for way in ways:
        assert_allclose(remote.operator(*way).multiply(probe), local.matrix(*way) @ probe, rtol=1e-13)


def assert_as_computed(client, edges, n_blocks=2, **options):
    """The graph of the computed table, or the same error, which is raised again."""
    try:
        local = sg.from_edges(edges.compute(scheduler="sync"), **options)
    except sg.SociographError as error:
        with pytest.raises(type(error)) as caught:
            sg.from_dask(edges, client=client, n_blocks=n_blocks, **options)
        assert len({re.sub(r"row \d+( of partition \d+)?", "", str(e)) for e in (error, caught.value)}) == 1
        raise
    remote = sg.from_dask(edges, client=client, n_blocks=n_blocks, **options)
    assert_same_graph(remote, local)
    assert_same_repr(remote, local)
    return remote


def assert_same_records(client, edges, **options):
    remote = assert_as_computed(client, edges, **options)
    local, fetched = sg.from_edges(edges.compute(scheduler="sync"), **options), remote.compute()
    assert repr(fetched) == repr(local)
    assert (fetched.nodes, fetched.edges()) == (local.nodes, local.edges())
    pd.testing.assert_frame_equal(fetched.to_pandas(records=True), local.to_pandas(records=True))
    assert remote.n_records == local.n_records
    assert list(remote.edge_data) == list(local.edge_data)
    for name, column in remote.edge_data.items():
        assert_array_equal(column.compute(scheduler="sync"), local.edge_data[name])
    return remote


def partitioned(*tables):
    frames = [dask.delayed(pd.DataFrame(table)) for table in tables]
    with dask.config.set({"dataframe.convert-string": False}):
        return dd.from_delayed(frames, meta=pd.DataFrame(tables[0])[:0], verify_meta=False)


TABLE = random_table()
SOCIAL = sg.from_edges(random_table(2_000, 10_000), weight=False)
ONCE = TABLE[TABLE.source <= TABLE.target]
MIRRORED = pd.concat(
    [ONCE, ONCE[ONCE.source != ONCE.target].rename(columns={"source": "target", "target": "source"})],
    ignore_index=True,
)


# Building.


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"weight": False},
        {"length": "km"},
        {"duplicates": "mean"},
        {"duplicates": "count", "length": "km"},
        {"edge_type": "kind", "duplicates": "max"},
        {"bipartite": True},
        {"nodes": range(200, -30, -1), "node_data": {"age": {1: 30}}},
        {"node_data": pd.DataFrame({"id": [1, 999], "age": [30, 40]})},
    ],
    ids=lambda options: "-".join(options),
)
def test_options_mean_what_they_do_in_memory(client, options):
    assert_same_graph(*both(client, TABLE, **options))


@pytest.mark.parametrize(
    "options",
    [
        {"source": "target", "target": 0},
        {"weight": False},
        {"length": "km"},
        {"edge_type": "kind", "length": "km"},
        {"edge_type": "kind", "weight": False},
    ],
    ids=lambda options: "-".join(options),
)
def test_every_direction_of_a_directed_graph(client, options):
    ways = [("in", True), ("out", True), ("both", True), ("both", False)]
    assert_same_graph(*both(client, TABLE, 2, directed=True, **options), ways)


@pytest.mark.parametrize(("partitions", "n_blocks"), [(1, 1), (6, 3)])
def test_partitions_and_blocks_change_nothing(client, partitions, n_blocks):
    assert_same_graph(
        *both(client, TABLE.sample(frac=1, random_state=1, ignore_index=True), partitions, n_blocks)
    )


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (TABLE, {}),
        (TABLE, {"length": "km", "edge_data": ["kind"], "directed": True}),
        (TABLE, {"edge_type": "kind", "edge_data": False, "bipartite": True, "node_data": {"age": {}}}),
        (TABLE.set_index("source").sort_index(), {"source": "source", "target": 0, "weight": 2}),
        (TABLE.rename_axis("call"), {}),
        (TABLE.iloc[:, :3].set_axis(range(3), axis=1), {}),
    ],
    ids=["all", "some", "none", "end in the index", "column in the index", "no headings"],
)
def test_records_are_those_in_memory(client, table, options):
    assert_same_records(client, dd.from_pandas(table, npartitions=3), **options)


def test_compute_runs_on_the_cluster_and_keeps_the_nodes_as_they_were_given(client):
    edges = dd.from_pandas(pd.DataFrame({"from": [1], "to": [2]}), npartitions=1)
    edges = edges.map_partitions(lambda frame: frame.assign(process=os.getpid()))
    ages = {1: 30}
    remote = sg.from_dask(edges, client=client, nodes=iter([3, 2, 1]), node_data={"age": ages})
    ages[1] = 99
    fetched = remote.compute()
    assert list(fetched) == [3, 2, 1]
    assert fetched.node_data["age"][2] == 30
    assert fetched.edge_data["process"][0] in client.run(os.getpid).values()


@pytest.mark.parametrize(("filler", "strength"), [(1, 3), (0, 2)])
def test_missing_weights(client, filler, strength):
    edges = partitioned(
        {"from": ["a", "b"], "to": ["b", "c"], "weight": [2, np.nan]},
        {"from": ["c"], "to": ["d"], "weight": [np.nan]},
    )
    with pytest.raises(sg.InputError, match="missing_weight=1"):
        assert_as_computed(client, edges)
    assert sg.strength(assert_same_records(client, edges, missing_weight=filler))["b"] == strength


@pytest.mark.parametrize(("a", "b", "c", "gap"), [("a", "b", "c", "#REF!"), (1, 2, 3, np.nan)])
def test_missing_ends(client, a, b, c, gap):
    edges = partitioned(
        {"from": [a, a], "to": [b, gap], "weight": [2.0, 1.0], "day": [1, 2]},
        {"from": [gap], "to": [c], "weight": [np.nan], "day": [3]},
        {"from": [b], "to": [a], "weight": [5.0], "day": [4]},
    )
    with pytest.raises(sg.InputError, match='missing_ends="skip"'):
        assert_as_computed(client, edges)
    remote = assert_same_records(client, edges, missing_ends="skip")
    assert dict(sg.strength(remote)) == {a: 7, b: 7, c: 0}


def test_a_mark_of_a_gap_that_only_the_whole_table_shows(client, monkeypatch):
    monkeypatch.setattr(sample, "ENOUGH_ROWS", 1)  # the middle partition is not sampled
    pairs = [("Ann", "Bo"), ("Bo", "NA"), ("Cy", "Di")]
    edges = partitioned(*({"from": [u], "to": [v]} for u, v in pairs))
    with pytest.raises(sg.InputError, match="Is 'NA' a node"):
        sg.from_dask(edges, client=client)
    assert "NA" in assert_as_computed(client, edges, missing_ends="name")
    assert "NA" not in sg.from_dask(edges.mask(edges == "NA"), client=client, missing_ends="skip")


def test_listed_both_ways_is_judged_on_the_whole_table(client):
    remote, local = both(client, MIRRORED, n_blocks=4)
    assert_same_graph(remote, local)
    assert_same_graph(remote, sg.from_edges(ONCE))
    # One row more is a question for the whole table, also for the blocks that never see that row.
    spoiled = pd.concat([MIRRORED, ONCE[ONCE.source != ONCE.target].nlargest(1, "weight")], ignore_index=True)
    with pytest.raises(sg.InputError, match='duplicates="max"'):
        assert_as_computed(client, dd.from_pandas(spoiled, npartitions=3), n_blocks=4)
    assert_same_graph(*both(client, spoiled, n_blocks=4, duplicates="max"))
    assert_same_graph(*both(client, MIRRORED, directed=True), [("both", True)])


@pytest.mark.parametrize("enough_rows", [1, 1000])
def test_files_with_their_columns_in_other_orders(client, tmp_path, monkeypatch, enough_rows):
    monkeypatch.setattr(sample, "ENOUGH_ROWS", enough_rows)  # the middle file is sampled, or not
    texts = [
        "source,target,weight\na,b,1\n",
        "weight,target,source\n2,c,b\n",
        "target,source,weight\nd,c,3\n",
    ]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.csv").write_text(text)
    graph = assert_as_computed(client, dd.read_csv(tmp_path / "*.csv"), directed=True)
    assert dict(sg.strength(graph, direction="out")) == {"a": 1, "b": 2, "c": 3, "d": 0}


@pytest.mark.parametrize(
    "second",
    [
        {"to": [3.0], "from": [2.0], "weight": [2]},
        {"from": [2.5], "to": [1.0], "weight": ["2"]},
        {"from": ["1"], "to": pd.Categorical(["x"]), "weight": [True]},
        {"from": pd.array([2], "Int8"), "to": pd.array([3], "UInt64"), "weight": [0], "km": [1]},
    ],
)
def test_partitions_of_other_types(client, second):
    assert_as_computed(client, partitioned({"from": [1], "to": [2], "weight": [0.5]}, second), directed=True)


@pytest.mark.parametrize("order", [1, -1])
def test_a_column_that_only_some_partitions_have(client, order):
    edges = partitioned(*[{"from": [1], "to": [2]}, {"from": [2], "to": [3], "weight": [5.0]}][::order])
    with pytest.raises(sg.InputError, match="is missing"):
        assert_as_computed(client, edges)
    assert_as_computed(client, edges, weight=False)


def test_ends_in_the_index(client):
    edges = dd.from_pandas(TABLE, npartitions=3)
    with dask.config.set(scheduler="sync"):
        assert_as_computed(client, dd.from_pandas(TABLE.set_index("source"), npartitions=2), directed=True)
        assert_as_computed(client, edges.groupby(["target", "source"]).size(), directed=True)
        assert_as_computed(client, edges.groupby(["target", "source"])[["km"]].min(), length="km")
        assert_as_computed(client, edges.groupby(["target", "source"])[["km"]].min())


def test_numbered_and_repeated_column_labels(client):
    assert_as_computed(client, partitioned({2: [4.0], 0: [1], 1: [2]}, {0: [2], 1: [3], 2: [5.0]}))
    repeated = pd.DataFrame([("a", "b"), ("b", "c")], columns=["name", "name"])
    assert_as_computed(client, partitioned(repeated, repeated[::-1]), directed=True)


@pytest.mark.parametrize(
    ("table", "answer"),
    [
        ({"head": list("abc"), "relation": list("xxy"), "tail": list("bca")}, {"source": 0, "target": 2}),
        ({0: [1, 2, 3], 1: [2, 3, 1], 2: [1700000001, 1700000502, 1700003003]}, {"weight": False}),
        ({"user": [1, 2, 3], "movie": [3, 4, 5]}, {"bipartite": True}),
        ({"user": [1, 2, 3], "movie": [3, 4, 5]}, {"bipartite": False}),
    ],
)
def test_doubts_about_the_default_columns_are_those_in_memory(client, table, answer):
    edges = dd.from_pandas(pd.DataFrame(table), npartitions=3)
    with leaving_no_task(client), pytest.raises(sg.InputError, match=f"{next(iter(answer))}="):
        assert_as_computed(client, edges)
    assert_as_computed(client, edges, **answer)


def test_node_data_is_matched_by_name(client):
    other = sg.from_edges([("c", "b"), ("b", "a")], nodes=list("cba"), node_data={"age": [3, 2, 1]})
    edges = partitioned({"from": ["a"], "to": ["b"]}, {"from": ["b"], "to": ["c"]})
    ages = pd.Series({"c": 3, "a": 1, "b": 2}, name="age")
    for node_data in (other.node_data, {"age": other.node_data["age"]}, {"age": ages}, ages.to_frame()):
        assert assert_as_computed(client, edges, node_data=node_data).node_data["age"].tolist() == [1, 2, 3]


def test_a_large_table_is_sampled_from_few_partitions(client):
    edges = dd.from_pandas(random_table(rows=150_000), npartitions=6)
    with Job(client) as job:
        columns = sample.take_sample(job, edges).columns
    assert columns.n_rows < 2 * sample.ENOUGH_ROWS
    assert columns.place(columns.n_rows - 1) == "row 24998 of partition 5"


def test_text_names_from_parquet_and_csv(client, tmp_path):
    table = pd.DataFrame(
        {"note": 0, "From": ["007", "NA", "é", "7", "NA"], "To": ["7", "é", "007", "007", "x"]}
    )
    dd.from_pandas(table, npartitions=3).to_parquet(tmp_path / "edges", compute_kwargs={"scheduler": "sync"})
    table.to_csv(tmp_path / "edges.csv", index=False)
    for edges in (
        dd.read_parquet(tmp_path / "edges"),
        dd.read_csv(tmp_path / "edges.csv", dtype=str, keep_default_na=False, blocksize=16),
    ):
        assert_same_graph(sg.from_dask(edges, client=client), sg.from_edges(table))


def test_unnamed_columns_and_empty_partitions(client):
    table = pd.DataFrame([(1, 2, 0.5), (2, 3, 2.0), (9, 9, 1.0), (9, 9, 1.0)])
    edges = dd.from_pandas(table, npartitions=2)
    graph = sg.from_dask(edges[edges[0] < 9], client=client, n_blocks=5)
    assert_same_graph(graph, sg.from_edges(table[:2]))
    assert (
        repr(graph) == "<DaskGraph: 3 nodes, 2 edges in 5 blocks, undirected, weights from the third column>"
    )


@pytest.mark.parametrize("nodes", [[], ["<a>", "b"]])
def test_graphs_without_edges(client, nodes):
    remote, local = both(client, TABLE[:0], 1, 1, nodes=nodes, directed=True)
    for function in (
        sg.degree_centrality,
        sg.pagerank,
        sg.eigenvector_centrality,
        sg.katz_centrality,
        sg.hits,
    ):
        assert_same_scores(function, remote, local)
    assert "<a>" not in remote._repr_html_()


@pytest.mark.parametrize(
    ("last", "options", "message"),
    [
        (("c", "d", -1.0), {}, r"weight of the edge \('c', 'd'\) in row 1 of partition 1 is -1"),
        (("c", None, 1.0), {}, "no node name in row 1 of partition 1, column 'to'"),
        (("b", "a", 1.0), {"duplicates": "error"}, r"A duplicate: the edge \('a', 'b'\)"),
        (("c", "d", 1.0), {"nodes": ["a", "b", "c"]}, r"no node 'd' \(in row 1 of partition 1"),
        (("c", "d", 1.0), {"weight": "cost"}, "weight='cost' is not a column"),
        (("c", "d", 1.0), {"duplicates": "first"}, "duplicates must be one of"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing_behind(client, last, options, message):
    table = pd.DataFrame(
        [("a", "b", 1), ("b", "c", 1), ("a", "c", 1), last], columns=["from", "to", "weight"]
    )
    with leaving_no_task(client), pytest.raises(sg.SociographError, match=message):
        sg.from_dask(dd.from_pandas(table, npartitions=2), client=client, **options)


def test_what_is_no_table_or_no_client(client):
    edges = dd.from_pandas(TABLE, npartitions=1)
    with pytest.raises(sg.InputTypeError, match="from_edges"):
        sg.from_dask(TABLE)
    with pytest.raises(sg.InputError, match="no client is connected"):
        sg.from_dask(edges)
    with pytest.raises(sg.InputTypeError, match=r"Client\(cluster\)"):
        sg.closeness_centrality(sg.datasets.chain(3), executor=client.cluster)
    with Client(client.cluster):
        graph = sg.from_dask(edges)
    with pytest.raises(sg.InputError, match="client is closed"):
        sg.pagerank(graph)


@pytest.mark.parametrize("stride", [1, 2, 8, 64])
def test_blocks_share_out_the_nodes_evenly_whatever_their_pattern(stride):
    layout = blocks.Layout(100_003, 8)
    for number in range(8):
        members = layout.members(number)
        assert_array_equal(members, np.flatnonzero(layout.owners(np.arange(layout.n)) == number))
        assert_array_equal(members // 8, np.arange(len(members)))
    counts = np.bincount(layout.owners(np.arange(0, layout.n, stride)), minlength=8)
    assert counts.max() < 1.2 * counts.mean()


# Computing.


@pytest.fixture(scope="module", params=[False, True], ids=["undirected", "directed"])
def pair(client, request):
    """A small core, a tail that leaves it, a component of its own and a lone node."""
    extra = pd.DataFrame({"source": [1, 500, 600], "target": [500, 501, 601], "weight": 1.0})
    table = pd.concat([random_table(6, 30), extra], ignore_index=True)
    types = pd.DataFrame({"id": [1, 500, 999], "type": ["person", "topic", "person"]})
    return both(client, table, directed=request.param, node_data=types)


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (sg.degree_centrality, {}),
        (sg.strength, {"direction": "out"}),
        (sg.pagerank, {"personalization": {1: 2, 600: 1}}),
        (sg.pagerank, {"direction": "in"}),
        (sg.pagerank, {"direction": "both"}),
        (sg.pagerank, {"direction": "both", "weighted": False}),
        (sg.eigenvector_centrality, {}),
        (sg.katz_centrality, {}),
        (sg.bonacich_power, {"beta": -0.05, "weighted": False}),
        (sg.hits, {}),
        (sg.spread_activation, {"sources": 1, "max_fanout": 4, "node_weights": {500: 2}}),
        (sg.spread_activation, {"sources": [1, 600], "beta": 0.5, "direction": "in", "node_types": "person"}),
        (sg.spread_activation, {"sources": 1, "steps": None, "decay": 0.05, "max_hops": 1}),
        (sg.fire_activation, {"sources": 1, "weighted": False, "direction": "both"}),
        (sg.diffuse_activation, {"sources": {1: 10}, "steps": 3}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_scores_match_those_in_memory(pair, function, options):
    assert_same_scores(function, *pair, **options)


def test_other_functions_say_that_they_need_memory(pair):
    remote = pair[0]
    activation = sg.spread_activation(remote, 1, steps=1)
    copy = pickle.loads(pickle.dumps(activation))
    assert dict(copy) == dict(activation) == dict(activation.history()[-1])
    for call in (
        lambda: sg.betweenness_centrality(remote),
        lambda: sg.leiden(remote),
        lambda: sg.recommend(remote, 1),
        lambda: sg.to_networkx(remote),
        lambda: sg.eigenvector_centrality(remote, per_component=True),
        lambda: sg.spread_activation(remote, 1, edge_weights={(1, 500): 2}),
        lambda: activation.explain(500),
        lambda: pickle.dumps(remote),
        copy.history,
    ):
        with pytest.raises(sg.InputTypeError, match="needs a graph in memory"):
            call()
    with pytest.raises(AttributeError, match=r"graph\.subgraph needs a graph in memory"):
        remote.subgraph([1])
    with pytest.raises(sg.InputError, match="weights up to 1"):
        sg.fire_activation(remote, 1)


def test_strong_components_of_more_edges_than_one_worker_takes(client, monkeypatch):
    monkeypatch.setattr(components, "ENTRIES_A_BLOCK", 0)
    # Rings of three, each with edges to many later rings.
    source, target = np.sort(np.random.default_rng(0).integers(20, size=(2, 600)), axis=0) * 3
    nodes = np.arange(60)
    rings = pd.DataFrame({"source": nodes, "target": nodes // 3 * 3 + (nodes + 1) % 3})
    table = pd.concat([rings, pd.DataFrame({"source": source, "target": target + 1})], ignore_index=True)
    remote, local = both(client, table, 1, directed=True)
    assert local.n_edges > 3 * local.n_nodes
    labels = remote.operator("in", True).strong_components()
    expected = csgraph.connected_components(local.adjacency, connection="strong")[1]
    assert_array_equal(labels[:, None] == labels, expected[:, None] == expected)
    assert labels.max() == 19


def test_the_workers_free_a_graph_that_is_dropped(client):
    gc.collect()
    with leaving_no_task(client):
        sg.strength(both(client, TABLE, 1, directed=True)[0], direction="in")


# Work that splits by source.


def test_a_client_as_the_executor_gives_the_same_digits(client):
    graph, reports = SOCIAL, []
    scores = sg.betweenness_centrality(
        graph, executor=client, progress=lambda *report: reports.append(report)
    )
    assert_array_equal(scores.array, sg.betweenness_centrality(graph).array)
    assert len(reports) > 1
    assert reports == [(done + 1, len(reports)) for done in range(len(reports))]
    assert_array_equal(
        sg.closeness_centrality(graph, executor=client).array, sg.closeness_centrality(graph).array
    )
    graphs = [sg.datasets.chain(4), sg.datasets.star(4), sg.datasets.chain(3)]
    assert_array_equal(sg.graph_distances(graphs, executor=client), sg.graph_distances(graphs))
    ours, expected = (sg.recommend_many(graph, [1, 8], executor=executor) for executor in (client, None))
    assert ours.to_pandas().equals(expected.to_pandas())


def test_large_shared_data_reaches_each_worker_once(client):
    client.wait_for_workers(2, timeout=HANG_SECONDS)
    with leaving_no_task(client):
        used = set(map_batches(copy_used, Counted(bytes(11_000_000)), range(200), executor=client))
    assert len(used) == len({process for process, _ in used}) == 2


def test_a_task_that_fails_raises_its_own_error(client):
    with leaving_no_task(client), pytest.raises(ZeroDivisionError, match="batch 7"):
        list(map_batches(fail_at, 7, range(100), executor=client))


def test_a_failed_build_leaves_the_client_and_its_other_graphs_working(client):
    table = dd.from_pandas(pd.DataFrame({"source": [0, 1, 2, 0], "target": [1, 2, 0, 1]}), npartitions=2)
    earlier, connection = sg.from_dask(table, client=client), client.scheduler_comm
    with leaving_no_task(client), pytest.raises(sg.InputError, match="duplicate"):
        sg.from_dask(table, duplicates="error", client=client)
    assert client.scheduler_comm is connection
    assert_allclose(sg.pagerank(earlier).array, 1 / 3)


def test_an_interrupt_cancels_what_is_pending(client, tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with leaving_no_task(client), pytest.raises(KeyboardInterrupt):
        list(map_batches(nap, tmp_path, range(1_000), executor=client, progress=interrupt))
    assert len(list(tmp_path.iterdir())) <= 4
    assert client.submit(abs, -1).result() == 1


# Workers that die. These come last, as the cluster takes a moment to recover.


def test_a_worker_killed_during_betweenness_changes_nothing(client):
    def kill_once(done, total):
        assert total > 5
        if done == 1:
            kill_a_worker(client, None)

    graph = SOCIAL
    scores = sg.betweenness_centrality(graph, executor=client, progress=kill_once)
    assert_array_equal(scores.array, sg.betweenness_centrality(graph).array)


def test_a_worker_killed_during_pagerank_changes_nothing(client, monkeypatch):
    remote, local = both(client, random_table(8, 30), directed=True)
    products, beside = count(), matrix.Job.beside

    def kill_in_a_product(job, function, held, *arguments):
        futures = beside(job, function, held, *arguments)
        if function is blocks.product and next(products) == 2:
            kill_a_worker(client, held)
        return futures

    monkeypatch.setattr(matrix.Job, "beside", kill_in_a_product)
    assert_same_scores(sg.pagerank, remote, local)
    assert next(products) > 4
