"""Betweenness to within a given error, from as many random pairs or sources as that takes."""
