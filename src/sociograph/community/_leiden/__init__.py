"""The steps that Louvain and Leiden share, on arrays."""
