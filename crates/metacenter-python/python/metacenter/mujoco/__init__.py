"""Water with a free surface for your own MuJoCo model."""

from ._buoyancy import Buoyancy

__all__ = ["Buoyancy"]
