"""From tables, matrices and other libraries' graphs to a graph."""
