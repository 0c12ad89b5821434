"""Clustering rows of numbers."""
