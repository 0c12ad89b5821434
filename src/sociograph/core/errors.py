"""The errors that sociograph raises."""


class SociographError(Exception):
    """The base of every error that sociograph raises."""


class InputError(SociographError, ValueError):
    """Data or an option that cannot be used as given."""


class InputTypeError(InputError, TypeError):
    """An argument of the wrong kind."""


class FileFormatError(InputError):
    """A file that is malformed, cut off or ambiguous."""


class LimitError(InputError):
    """Input or output past a stated limit of size, nesting or time."""


class UnknownNodeError(SociographError, KeyError):
    """A name that is not among the nodes."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would put the whole sentence in quotes


class ConvergenceError(SociographError, RuntimeError):
    """A solver that missed its tolerance."""


class MissingExtraError(SociographError, ImportError):
    """An optional package that is not installed."""
