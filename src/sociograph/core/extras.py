"""Optional packages, imported where they are used."""

import importlib
from types import ModuleType

from .errors import MissingExtraError


def require(module: str, extra: str) -> ModuleType:
    """Import an optional module, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"This needs {module.partition('.')[0]}, which could not be imported. "
            f"Install the {extra!r} extra: sociograph[{extra}]."
        ) from error
