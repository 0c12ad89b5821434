"""Fitting documents to given categories."""
