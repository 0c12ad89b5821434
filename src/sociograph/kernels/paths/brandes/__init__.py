"""Brandes' algorithm for betweenness."""
