"""Pajek networks and projects."""
