"""Network analysis on NumPy and SciPy: who matters, what is related, and what belongs together."""

from . import activation, centrality, clustering, community, core, datasets, interop, io, plot
from .activation import *
from .centrality import *
from .clustering import *
from .community import *
from .core import *
from .interop import *
from .io import *
from .plot import *

__version__ = "0.1.0"

__all__ = ["datasets"]
__all__ += core.__all__
__all__ += io.__all__
__all__ += centrality.__all__
__all__ += activation.__all__
__all__ += clustering.__all__
__all__ += community.__all__
__all__ += plot.__all__
__all__ += interop.__all__
