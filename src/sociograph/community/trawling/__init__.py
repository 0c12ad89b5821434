"""Frequent itemsets and complete bipartite subgraphs."""

from .bicliques import Biclique

__all__ = ["Biclique"]  # version 1 pickles name it here
