"""Frequent itemsets, from lists of baskets, and trawling."""

import gzip
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from itertools import islice

import numpy as np

import sociograph as sg

from ..harness import OURS, Case, Entry
from ..inputs import data_file, load

FIRST_BICLIQUES = 100_000


def _like_chess() -> list[list[int]]:
    table = np.random.default_rng(0).random((3200, 40)) < np.linspace(0.3, 0.99, 40) ** 0.45
    return [np.flatnonzero(row).tolist() for row in table]


def _like_retail() -> list[list[int]]:
    generator = np.random.default_rng(0)
    sizes = generator.geometric(0.1, 88_000)
    items = (16_000 ** generator.random(sizes.sum()) ** 0.7).astype(int)
    return [sorted(set(basket.tolist())) for basket in np.split(items, sizes.cumsum()[:-1])]


def _baskets(name: str, stand_in) -> tuple[str, list[list[int]]]:
    if not (path := data_file(f"itemsets/{name}.dat.gz")):
        return f"generated, like {name}", stand_in()
    with gzip.open(path, "rt") as file:
        return name, [list(map(int, line.split())) for line in file]


def _pyfim(baskets: list[list[int]], support: int, target: str) -> Entry:
    return Entry(
        lambda: import_module("fim"), lambda fim: fim.fpgrowth(baskets, target=target, supp=-support), len
    )


def _mlxtend(baskets: list[list[int]], support: int) -> Entry:
    def prepare():
        """Its table of True and False is made outside the timing."""
        import pandas
        from mlxtend.frequent_patterns import fpgrowth
        from mlxtend.preprocessing import TransactionEncoder

        table = TransactionEncoder().fit(baskets).transform(baskets, sparse=True)
        frequent = table[:, np.flatnonzero(table.sum(axis=0) >= support)]
        return partial(fpgrowth, pandas.DataFrame(frequent.toarray()), (support - 0.5) / len(baskets))

    return Entry(prepare, lambda mine: mine(), len)


def _itemsets(name: str, baskets: list[list[int]], support: int, kind: str) -> Case:
    mine = partial(sg.frequent_itemsets, min_support=support, kind=kind)
    entries = {
        OURS: Entry(lambda: baskets, mine, len),
        f"{OURS}, made a dict": Entry(lambda: baskets, lambda rows: dict(mine(rows).items()), len),
        "pyfim": _pyfim(baskets, support, "c" if kind == "closed" else "s"),
    }
    if kind == "all":
        entries["mlxtend"] = _mlxtend(baskets, support)
    return Case(f"{kind} itemsets, support {support}", name, entries, lambda count, ours: f"{count:,} sets")


def cases() -> Iterator[Case]:
    for file, stand_in, support in [("chess", _like_chess, 1918), ("retail", _like_retail, 20)]:
        name, baskets = _baskets(file, stand_in)
        for kind in ("closed", "all"):
            yield _itemsets(name, baskets, support, kind)
    name, web = load("NDwww")
    entry = Entry(lambda: web, lambda graph: list(islice(sg.trawl(graph, 4, 4), FIRST_BICLIQUES)), len)
    yield Case(
        f"trawl 4 x 4, first {FIRST_BICLIQUES:,}", name, {OURS: entry}, lambda count, ours: f"{count:,} found"
    )
