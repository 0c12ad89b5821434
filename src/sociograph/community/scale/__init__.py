"""Choosing the scale of communities from the evidence."""
