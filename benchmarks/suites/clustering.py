"""Vectors and collections of graphs: speed, inertia, and how well each method finds known classes."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from typing import Any

import numpy as np

import sociograph as sg

from .. import stories
from ..harness import OURS, Case, Entry
from ..inputs import data_file

SEEDS = range(5)  # agreement with known classes is the mean over these
SAMPLED_PAIRS = 300


def cases() -> Iterator[Case]:
    yield from vector_cases()
    yield from distance_cases()
    yield from topic_cases()
    yield from molecule_cases()


# Vectors


@cache
def blobs(n: int, width: int, n_centers: int, spread: float) -> np.ndarray:
    generator = np.random.default_rng(0)
    centers = generator.uniform(-10, 10, (n_centers, width))
    return centers[generator.integers(n_centers, size=n)] + generator.normal(0, spread, (n, width))


def digits() -> np.ndarray:
    from sklearn.datasets import load_digits

    return load_digits().data


@cache
def story_rows(scored: bool = True) -> Any:
    chosen = stories.scored_stories() if scored else stories.all_stories()
    return stories.tf_idf([f"{story.title}\n{story.body}" for story in chosen])


def imported(module: str, prepare: Callable[[], Any]) -> Callable[[], Any]:
    """A ``prepare`` that also imports a peer, so that its import is not timed."""
    return lambda: import_module(module) and prepare()


def sklearn_kmeans(rows: Any, k: int, n_init: int, rng: int = 0) -> Any:
    from sklearn.cluster import KMeans

    return KMeans(k, n_init=n_init, random_state=rng).fit(rows)


def skfuzzy_cmeans(
    rows: np.ndarray, k: int, fuzziness: float, rng: int = 0, error: float = 1e-5
) -> tuple[Any, ...]:
    from skfuzzy import cmeans

    return cmeans(rows.T, k, fuzziness, error=error, maxiter=1000, seed=rng)


def sklearn_neighbors(rows: Any) -> Any:
    from sklearn.neighbors import kneighbors_graph

    chosen = kneighbors_graph(rows, 10, metric="cosine")
    return chosen + chosen.T


def against_ours(what: str) -> Callable[[Any, Any], str]:
    def judge(answer: Any, ours: Any) -> str:
        text = f"{what} {answer:.6g}"
        return text if answer == ours else f"{text} ({answer / ours - 1:+.2%})"

    return judge


def vector_cases() -> Iterator[Case]:
    separate = "100,000 x 50, 10 separate groups", partial(blobs, 100_000, 50, 10, 1.0), 10
    plane = "100,000 x 2, 30 groups", partial(blobs, 100_000, 2, 30, 1.0), 15
    for name, rows, k in [
        separate,
        ("100,000 x 50, 20 overlapping groups", partial(blobs, 100_000, 50, 20, 10.0), 20),
        ("100,000 x 50, no groups", partial(blobs, 100_000, 50, 1, 1.0), 10),
        plane,
        ("20,000 x 32, 20 overlapping groups", partial(blobs, 20_000, 32, 20, 8.0), 20),
        ("digits", digits, 10),
        (f"{stories.input_name()} tf-idf", partial(story_rows, False), 20),
    ]:
        entries = {OURS: Entry(rows, partial(sg.kmeans, n_clusters=k), lambda result: result.objective)}
        for n_init, library in {10: "scikit-learn, 10 starts", 1: "scikit-learn, 1 start"}.items():
            run = partial(sklearn_kmeans, k=k, n_init=n_init)
            entries[library] = Entry(imported("sklearn.cluster", rows), run, lambda model: model.inertia_)
        yield Case(f"k-means, k={k}", name, entries, against_ours("inertia"))
    for name, rows, k in [separate, plane]:
        ours = Entry(rows, partial(sg.fuzzy_cmeans, n_clusters=k, fuzziness=2), lambda cover: cover.objective)
        entries = {OURS: ours}
        for error in (1e-5, 0.005):  # ours is 1e-8
            run = partial(skfuzzy_cmeans, k=k, fuzziness=2, error=error)
            entries[f"scikit-fuzzy, error {error:g}"] = Entry(
                imported("skfuzzy", rows), run, lambda fit: fit[4][-1]
            )
        yield Case(f"fuzzy c-means, k={k}", name, entries, against_ours("objective"))
    for n in (20_000, 100_000):
        rows = partial(blobs, n, 50, 10, 1.0)
        entries = {OURS: Entry(rows, sg.similarity_graph, lambda graph: graph.n_edges)}
        if n <= 20_000:
            entries["scikit-learn"] = Entry(
                imported("sklearn.neighbors", rows), sklearn_neighbors, lambda m: m.nnz // 2
            )
        yield Case("similarity graph", f"{n:,} x 50", entries, against_ours("edges"))


# Distances among documents


def story_graphs(chosen: list[stories.Story], model: str) -> list[sg.Graph]:
    return [
        sg.document_graph(story.sections, model=model, stop_words=stories.stop_words()) for story in chosen
    ]


def many_story_graphs(model: str) -> list[sg.Graph]:
    return (story_graphs(stories.all_stories(), model) * 3)[:2000]


def distance_cases() -> Iterator[Case]:
    for model in ("simple", "n-distance", "relative"):
        entry = Entry(partial(many_story_graphs, model), sg.graph_distances, np.mean)
        name = f"2,000 stories ({stories.input_name()}, repeated)"
        yield Case(f"graph distances, {model}", name, {OURS: entry}, against_ours("mean"))


# Known classes


def agreement(results: list[Any], classes: list[Any]) -> str:
    """How well some runs of one method found the classes, on average. Covers are hardened."""
    rows = []
    for result in results:
        labels = np.asarray(result.harden() if isinstance(result, sg.Cover) else result)
        rows.append(
            [sg.normalized_mutual_info(labels, classes), sg.adjusted_rand(labels, classes), len(set(labels))]
        )
    nmi, ari, count = np.mean(rows, axis=0)
    used = sorted({getattr(result, "fuzziness", None) for result in results} - {None})
    text = f"NMI {nmi:.3f}, ARI {ari:.3f}, {count:.3g} clusters"
    return f"{text}, fuzziness {used}" if used else text


def topic_entry(prepare: Callable[[], Any], method: Any) -> Entry:
    """Times ``method(prepared, rng=0)``, and scores it over all seeds."""

    def score(first: Any) -> str:
        prepared = prepare()
        return agreement([first, *(method(prepared, rng=seed) for seed in SEEDS[1:])], topics())

    return Entry(prepare, partial(method, rng=SEEDS[0]), score)


def topics() -> list[str]:
    return [story.topics[0] for story in stories.scored_stories()]


def with_topic_count(method: Any, **options: Any) -> Any:
    return lambda data, rng: method(data, len(set(topics())), rng=rng, **options)


def section_layers() -> sg.Graph:
    """Stories linked by similar titles in one layer, and by similar bodies in another."""
    chosen = stories.scored_stories()
    rows = [
        (*edge, section)
        for section in ("title", "body")
        for edge in sg.similarity_graph(stories.tf_idf([story.sections[section] for story in chosen])).edges()
    ]
    return sg.from_edges(rows, weight=2, edge_type=3, nodes=range(len(chosen)))


def topic_cases() -> Iterator[Case]:
    def case(job: str, prepare: Any, method: Any, peers: dict[str, Any] | None = None) -> Case:
        entries = {
            library: topic_entry(prepare, run) for library, run in {OURS: method, **(peers or {})}.items()
        }
        return Case(f"topics: {job}", stories.input_name(), entries, lambda text, _: text)

    crisp_peer = with_topic_count(lambda rows, k, rng: sklearn_kmeans(rows, k, 10, rng).labels_)
    fuzzy_peer = with_topic_count(
        lambda rows, k, rng: skfuzzy_cmeans(rows.toarray(), k, 2, rng)[1].argmax(axis=0)
    )
    for method, peers in {
        sg.kmeans: {"scikit-learn": crisp_peer},
        sg.fuzzy_cmeans: {"scikit-fuzzy": fuzzy_peer},
    }.items():
        for metric in ("euclidean", "cosine", "jaccard"):
            run = with_topic_count(method, metric=metric)
            yield case(
                f"{method.__name__}, {metric}", story_rows, run, peers if metric == "euclidean" else None
            )
    for model in ("simple", "standard", "n-distance", "n-simple", "absolute", "relative"):
        graphs = cache(lambda model=model: story_graphs(stories.scored_stories(), model))
        yield case(f"graph_kmeans, {model}", graphs, with_topic_count(sg.graph_kmeans))
        yield case(f"fuzzy_graph_cmeans, {model}", graphs, with_topic_count(sg.fuzzy_graph_cmeans))
    for job, method in {
        "majorclust": sg.majorclust,
        "majorclust, rules for 1,000 steps": partial(
            sg.majorclust, rules=True, max_steps=1000, time_limit=None
        ),
        "fuzzy_majorclust": sg.fuzzy_majorclust,
        "leiden": sg.leiden,
    }.items():
        yield case(job, lambda: sg.similarity_graph(story_rows()), method)
    yield case("multi_attribute_majorclust", section_layers, sg.multi_attribute_majorclust)


# Molecules


@cache
def molecules() -> tuple[list[sg.Graph], list[int]]:
    """MUTAG and its classes, or generated chains of rings whose class is whether they have several."""
    if (folder := data_file("graph-collections/MUTAG")) is not None:
        collection = sg.read_tu_collection(folder)
        return list(collection), collection.labels.tolist()
    generator = np.random.default_rng(0)
    graphs, ring_counts = [], generator.integers(1, 4, 188)
    for n_rings in ring_counts.tolist():
        core = 4 * n_rings + 2
        rows = [(i, (i + 1) % core, "ring") for i in range(core)]
        rows += [(2 * i, core - 1 - 2 * i, "ring") for i in range(1, n_rings)]
        rows += [(generator.integers(i), i, "single") for i in range(core, core + 6)]
        atoms = ["C"] * core + generator.choice(["C", "N", "O"], 6).tolist()
        graphs.append(sg.from_edges(rows, edge_type=2, node_data={"label": atoms}))
    return graphs, (ring_counts > 1).tolist()


def approximate_distances(graphs: list[sg.Graph]) -> np.ndarray:
    return sg.graph_distances(graphs, node_label="label", method="approximate")


def error_on_a_sample(distances: np.ndarray) -> str:
    graphs, generator = molecules()[0], np.random.default_rng(0)
    pairs = [generator.choice(len(graphs), 2, replace=False) for _ in range(SAMPLED_PAIRS)]
    exact = np.array([sg.graph_distance(graphs[i], graphs[j], node_label="label") for i, j in pairs])
    errors = np.array([distances[i, j] for i, j in pairs]) - exact
    return (
        f"{np.mean(errors == 0):.0%} of {len(pairs)} pairs exact; "
        f"error {errors.min():.3f} to {errors.max():.3f}, mean {errors.mean():.4f}; "
        f"mean distance {exact.mean():.3f}"
    )


def molecule_scores(distances: np.ndarray) -> str:
    graphs, classes = molecules()
    lines = [error_on_a_sample(distances)]
    for method in (sg.graph_kmeans, sg.fuzzy_graph_cmeans):
        results = [method(graphs, 2, distances=distances, rng=seed) for seed in SEEDS]
        lines.append(f"{method.__name__} {agreement(results, classes)}")
    return "; ".join(lines)


def molecule_cases() -> Iterator[Case]:
    name = "MUTAG" if data_file("") else "generated, like MUTAG"
    entry = Entry(lambda: molecules()[0], approximate_distances, molecule_scores)
    yield Case("approximate graph distances", name, {OURS: entry}, lambda text, _: text)
