"""Shortest paths from many sources at once, on arrays."""
