"""What belongs together: vectors, collections of graphs, MajorClust."""

__all__: list[str] = []
