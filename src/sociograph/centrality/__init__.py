"""Who matters: centrality and prestige."""

__all__: list[str] = []
