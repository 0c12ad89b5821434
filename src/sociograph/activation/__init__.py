"""What is related: spreading activation and recommendations."""

__all__: list[str] = []
