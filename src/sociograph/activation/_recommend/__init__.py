"""Recommendations and link scores."""
