"""Classic networks. The facts are their authors'; the copies were taken from NetworkX 3.6."""

import json
from importlib import resources

from ..core.build.edge_tables import from_edges
from ..core.graph import Graph


def karate_club(*, weighted: bool = False) -> Graph:
    """Friendships among the 34 members of a karate club that split in two.

    The attribute ``club`` is the side each took. The network is usually studied without weights, and
    its published figures assume so; ``weighted=True`` gives the number of settings two members shared.

    W. W. Zachary, "An information flow model for conflict and fission in small groups",
    Journal of Anthropological Research 33 (1977).

    >>> import sociograph as sg
    >>> sg.datasets.karate_club()
    <Graph: 34 nodes, 78 edges, undirected, unweighted, node data ['club']>
    """
    return _load("karate_club", weighted)


def les_miserables(*, weighted: bool = True) -> Graph:
    """The 77 characters of Victor Hugo's novel, weighted by how often two appear together.

    D. E. Knuth, The Stanford GraphBase (1993).
    """
    return _load("les_miserables", weighted)


def florentine_families() -> Graph:
    """Marriages among 15 families of Renaissance Florence, collected by John Padgett.

    R. L. Breiger and P. E. Pattison, "Cumulated social roles", Social Networks 8 (1986).
    """
    return _load("florentine_families", False)


def southern_women() -> Graph:
    """Which of 18 women attended which of 14 events. The attribute ``type`` is "woman" or "event".

    A. Davis, B. B. Gardner and M. R. Gardner, Deep South (1941).
    """
    return _load("southern_women", False)


def _load(name: str, weighted: bool) -> Graph:
    stored = json.loads(resources.files(__package__).joinpath(f"{name}.json").read_bytes())
    edges = stored["edges"] if weighted else [edge[:2] for edge in stored["edges"]]
    return from_edges(edges, nodes=stored["nodes"], node_data=stored["node_data"])
