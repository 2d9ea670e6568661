"""Exact buoyancy and floating stability for any shape, in 2D and 3D.

Units are SI, and angles are radians. Bad input raises `ValueError`, and a doubt is a `MetacenterWarning`.
"""

from ._body import Body, Liquid
from ._crowd import Crowd
from ._fittings import Ballast, Fittings, Foil, Leak, Line, Thruster
from ._native import VERSION
from ._records import (
    BodyState,
    Drafts,
    Event,
    Forces,
    Heeled,
    Hollow,
    MassProperties,
    Natural,
    NaturalPeriods,
    Pose,
    ResistanceCurve,
    Rest,
    RightingCurve,
    RightingPoint,
    Station,
    Strength,
    Weather,
    Wrench,
)
from ._shape import Shape
from ._solver import Coefficients, Solver, WaveModel
from ._table import Plot, Table
from ._tank import Tank, simulate
from ._vessel import Condition, Loading, Vessel, Weight
from ._warn import MetacenterWarning
from ._water import HeightField, SeaState, Water, Wave

__version__ = VERSION

__all__ = [
    "Ballast",
    "Body",
    "BodyState",
    "Coefficients",
    "Condition",
    "Crowd",
    "Drafts",
    "Event",
    "Fittings",
    "Foil",
    "Forces",
    "Heeled",
    "HeightField",
    "Hollow",
    "Leak",
    "Line",
    "Liquid",
    "Loading",
    "MassProperties",
    "MetacenterWarning",
    "Natural",
    "NaturalPeriods",
    "Plot",
    "Pose",
    "ResistanceCurve",
    "Rest",
    "RightingCurve",
    "RightingPoint",
    "SeaState",
    "Shape",
    "Solver",
    "Station",
    "Strength",
    "Table",
    "Tank",
    "Thruster",
    "Vessel",
    "Water",
    "Wave",
    "WaveModel",
    "Weather",
    "Weight",
    "Wrench",
    "simulate",
]
