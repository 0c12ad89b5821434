"""Comparing and clustering whole graphs."""
