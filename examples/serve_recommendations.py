"""From a table of ratings to a service: save a graph, load it in a new process, update it and query it.

The ratings are generated: each viewer mostly watches one genre, and a few films are seen by many.
"""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import sociograph as sg

GENRES = ["western", "noir", "musical", "horror", "comedy"]


def build(path):
    generator = np.random.default_rng(0)
    users = generator.integers(300, size=6_000)
    genres = np.where(generator.random(6_000) < 0.7, users % 5, generator.integers(5, size=6_000))
    numbers = (generator.random(6_000) ** 2 * 60).astype(int)
    ratings = {
        "user": users,
        "film": [f"{GENRES[genre]} {number}" for genre, number in zip(genres, numbers, strict=True)],
        "stars": generator.integers(1, 6, size=6_000),
    }
    graph = sg.from_edges(ratings, weight="stars", bipartite=True, duplicates="last")
    print(graph)

    # Before serving, check on this data how many hidden ratings each setting finds.
    check = partial(sg.evaluate_recommender, graph, queries=graph.node_data["type"] == "user")
    print("default:     ", check(sg.recommend_many))
    print("less popular:", check(partial(sg.recommend_many, popularity_discount=0.3)))
    sg.write_graph(graph, path)


def serve(path):
    graph = sg.read_graph(path)
    graph = graph.with_edges(
        [(("user", 300), ("film", "noir 1"), 5), (("user", 300), ("film", "noir 4"), 4)], duplicates="last"
    )

    print("\nFor a viewer who has just joined, because they liked:")
    print(sg.recommend(graph, ("user", 300), k=3, via="first"))

    print("\nFor a visitor's basket, which has a film that nobody has rated:")
    basket = [("film", "western 2"), ("film", "western 7"), ("film", "western 99")]
    print(sg.recommend(graph, basket, k=3, node_types="film", via="first", unknown="skip"))

    print(
        "\nMore like 'musical 3':", [name for _, name in sg.similar(graph, ("film", "musical 3"), k=3).nodes]
    )

    print("\nA batch as JSON, from what is showing tonight:")
    showing = [("film", f"{genre} {number}") for genre in GENRES for number in (5, 6)]
    dismissed = {("user", 300): [("film", "noir 5")]}
    users = [("user", 300), ("user", 999)]
    found = sg.recommend_many(
        graph, users, k=1, candidates=showing, exclude=dismissed, via="first", unknown="skip"
    )
    print(json.dumps(found.to_dict()))


if __name__ == "__main__":
    if sys.argv[1:2] == ["serve"]:
        serve(sys.argv[2])
    else:
        with TemporaryDirectory() as folder:
            saved = Path(folder, "ratings.npz")
            build(saved)
            served = subprocess.check_output([sys.executable, __file__, "serve", saved], text=True)
            print(served, end="")
