"""Making a package's classes public."""

from typing import Any


def publish(package: dict[str, Any]) -> None:
    """Place the classes in a package's ``__all__`` at the top level, where users find them.

    Pickles and tracebacks then name them ``sociograph.Scores`` and so on, whichever file defines them.
    """
    for name in package["__all__"]:
        if isinstance(package[name], type):
            package[name].__module__ = "sociograph"
