import pytest

from sociograph.community._leiden import level as level_module
from sociograph.kernels import votes


@pytest.fixture(params=["plain", "vectorised", "in batches"])
def kernel(request, monkeypatch):
    """Small graphs through every kernel of Louvain and Leiden."""
    if request.param != "plain":
        monkeypatch.setattr(level_module, "_PLAIN_ENTRIES", 1)
    if request.param == "in batches":
        monkeypatch.setattr(level_module, "BATCH_ENTRIES", 16)
        monkeypatch.setattr(votes, "_SORTED_ENTRIES", 1)
