"""Graphs of a given shape, on the nodes 0 to n - 1."""

from collections.abc import Iterable

import numpy as np

from ..core.arguments.options import as_generator, check_integer, check_number
from ..core.edges import EdgeTable, canonical
from ..core.errors import LimitError
from ..core.graph import Graph
from ..core.nodes import Nodes
from ..core.results.cover import Cover
from ..core.types import Array, Seed

MAX_SIZE = 1_000_000_000  # nodes, or expected edges: their arrays take tens of gigabytes


def star(n: int) -> Graph:
    """A star of ``n`` nodes in all: node 0 is linked to each of the others.

    Parameters
    ----------
    n : int
        The number of nodes, with the centre.

    Returns
    -------
    Graph
        Undirected and unweighted, on the nodes 0 to n - 1.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.datasets.star(4).neighbors(0)
    [1, 2, 3]
    """
    leaves = _numbered(check_integer("n", n))[1:]
    return _graph(n, np.zeros_like(leaves), leaves)


def chain(n: int) -> Graph:
    """A path of ``n`` nodes.

    Parameters
    ----------
    n : int
        The number of nodes.

    Returns
    -------
    Graph
        Undirected and unweighted, on the nodes 0 to n - 1.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.datasets.chain(4).neighbors(1)
    [0, 2]
    """
    nodes = _numbered(check_integer("n", n))
    return _graph(n, nodes[:-1], nodes[1:])


def circle(n: int) -> Graph:
    """A ring of ``n`` nodes. With fewer than three it is a chain.

    Parameters
    ----------
    n : int
        The number of nodes.

    Returns
    -------
    Graph
        Undirected and unweighted, on the nodes 0 to n - 1.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.datasets.circle(4).neighbors(0)
    [1, 3]
    """
    nodes = _numbered(check_integer("n", n))
    return _graph(n, nodes, np.roll(nodes, -1)) if n > 2 else chain(n)


def lattice(n_rows: int, n_columns: int) -> Graph:
    """A rectangular grid, numbered row by row.

    Parameters
    ----------
    n_rows, n_columns : int
        The number of nodes down and across.

    Returns
    -------
    Graph
        Undirected and unweighted, on nodes numbered from 0.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.datasets.lattice(2, 3).neighbors(1)
    [0, 2, 4]
    """
    shape = check_integer("n_rows", n_rows), check_integer("n_columns", n_columns)
    grid = _numbered(shape[0] * shape[1]).reshape(shape)
    return _graph(grid.size, np.append(grid[:, :-1], grid[:-1]), np.append(grid[:, 1:], grid[1:]))


def planted_partition(
    n_groups: int, group_size: int | Iterable[int], p_in: float, p_out: float, *, rng: Seed = 0
) -> Graph:
    """A random graph with known groups, recorded as the attribute ``group``.

    Time and memory grow with the edges, not with the pairs of nodes.

    Parameters
    ----------
    n_groups : int
        The number of groups.
    group_size : int or list of int
        One size for all groups, or one for each.
    p_in : float
        The probability that two nodes of one group are linked.
    p_out : float
        The probability that two nodes of different groups are linked.
    rng : int, Generator or None, default 0
        The seed of the random choices.

    Returns
    -------
    Graph
        Undirected and unweighted, on nodes numbered from 0, group by group.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.datasets.planted_partition(2, 4, 1.0, 0.0)
    <Graph: 8 nodes, 12 edges, undirected, unweighted, node data ['group']>
    """
    sizes = _group_sizes(n_groups, group_size)
    nodes = _numbered(int(sizes.sum()))
    group_end = sizes.cumsum().repeat(sizes)
    p_in = check_number("p_in", p_in, at_least=0, at_most=1)
    p_out = check_number("p_out", p_out, at_least=0, at_most=1)
    generator = as_generator(rng)
    inside = _random_pairs(nodes + 1, group_end, p_in, generator)
    across = _random_pairs(group_end, len(nodes), p_out, generator)
    source, target = np.hstack([inside, across])
    return _graph(len(nodes), source, target, group=np.arange(n_groups).repeat(sizes))


def planted_cover(
    n: int, n_groups: int, group_size: int | Iterable[int], p_in: float, p_out: float, *, rng: Seed = 0
) -> tuple[Graph, Cover]:
    """A random graph with known groups that overlap.

    Each group draws its members at random, so a node may be in several or in none. Each links its members on
    its own, so two nodes that share several groups are more likely to be linked.

    Parameters
    ----------
    n : int
        The number of nodes.
    n_groups : int
        The number of groups.
    group_size : int or list of int
        One size for all groups, or one for each.
    p_in : float
        The probability that a group links two of its members.
    p_out : float
        The probability that any two nodes are linked besides.
    rng : int, Generator or None, default 0
        The seed of the random choices.

    Returns
    -------
    graph : Graph
        Undirected and unweighted, on the nodes 0 to n - 1.
    groups : Cover
        The planted groups.

    Examples
    --------
    >>> import sociograph as sg
    >>> graph, groups = sg.datasets.planted_cover(100, 3, 30, 0.5, 0.01)
    >>> [len(group) for group in groups.groups()]
    [30, 30, 30]
    """
    nodes, sizes = _numbered(check_integer("n", n)), _group_sizes(n_groups, group_size)
    check_number("group_size", sizes.max(initial=0), at_most=n)
    places = _numbered(int(sizes.sum()))
    p_in = check_number("p_in", p_in, at_least=0, at_most=1)
    p_out = check_number("p_out", p_out, at_least=0, at_most=1)
    generator = as_generator(rng)
    groups = [generator.choice(n, size, replace=False) for size in sizes]
    members = np.concatenate([places[:0], *groups])
    inside = members[_random_pairs(places + 1, sizes.cumsum().repeat(sizes), p_in, generator)]
    graph = _graph(n, *np.hstack([inside, _random_pairs(nodes + 1, n, p_out, generator)]))
    return graph, Cover.from_groups([group.tolist() for group in groups], graph.nodes)


def _group_sizes(n_groups: int, group_size: int | Iterable[int]) -> Array:
    _check_size(check_integer("n_groups", n_groups), "groups")
    if not isinstance(group_size, Iterable):
        return np.full(n_groups, check_integer("group_size", group_size, 1))
    sizes = np.array([check_integer("group_size", size, 1) for size in group_size], dtype=np.int64)
    check_number("The length of group_size", len(sizes), at_least=n_groups, at_most=n_groups)
    return sizes


def _random_pairs(first: Array, end: Array | int, chance: float, generator: "np.random.Generator") -> Array:
    """Each pair (i, j) with ``first[i] <= j < end[i]``, independently with the given chance."""
    offsets = np.append([0], np.cumsum(end - first))
    _check_size(offsets[-1] * chance, "edges")
    chosen = generator.choice(offsets[-1], generator.binomial(offsets[-1], chance), replace=False)
    source = offsets.searchsorted(chosen, side="right") - 1
    return np.array([source, first[source] + chosen - offsets[source]])


def _check_size(size: float, what: str) -> None:
    if size > MAX_SIZE:
        raise LimitError(f"That would be {size:,.0f} {what}; generators stop at {MAX_SIZE:,}.")


def _numbered(n: int) -> Array:
    _check_size(n, "nodes")
    return np.arange(n)


def _graph(n: int, source: Array, target: Array, **node_data: Array) -> Graph:
    return Graph(Nodes.range(n), canonical(EdgeTable(source, target), int(n), False), False, node_data)
