"""What belongs together: communities in one network."""

__all__: list[str] = []
