"""How a network is built: cohesion, triangles, cores, mixing and structural holes."""

from ..core.exports import publish
from ._backbone import backbone, disparity
from ._brokerage import Brokerage, brokerage
from ._triangles import clustering_coefficient, transitivity, triangles
from .cohesion import articulation_points, bridges, density, reciprocity
from .cores import core_number
from .holes import constraint, effective_size
from .mixing import MixingMatrix, assortativity, ei_index, mixing_matrix
from .null_models import NullTest, null_test
from .projection import project
from .rewiring import rewire
from .triads import triad_census

__all__ = [
    "Brokerage",
    "MixingMatrix",
    "NullTest",
    "articulation_points",
    "assortativity",
    "backbone",
    "bridges",
    "brokerage",
    "clustering_coefficient",
    "constraint",
    "core_number",
    "density",
    "disparity",
    "effective_size",
    "ei_index",
    "mixing_matrix",
    "null_test",
    "project",
    "reciprocity",
    "rewire",
    "transitivity",
    "triad_census",
    "triangles",
]
publish(globals())
