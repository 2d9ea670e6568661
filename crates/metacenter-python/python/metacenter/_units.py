"""The unit of each figure, by its name, for summaries and plots."""

import math

_NAMES = {
    "m": """waterline draft draft_amidships freeboard deck_freeboard bg gm gm_transverse gm_longitudinal gz kn kb km
        bm_transverse bm_longitudinal waterline_length waterline_beam rise max_kg min_gm depth height x y z aft mid
        forward wind_lever gust_arm arm wavelength center center_of_buoyancy center_of_flotation center_of_gravity
        metacenter position""",
    "m²": "wetted_area waterplane_area wind_area",
    "m³": "volume capacity flooded_volume water_aboard",
    "kg": "mass displacement",
    "kg/m³": "density",
    "kg/cm": "mass_per_centimeter",
    "kg·m": "free_surface_moment",
    "s": "time period roll_period",
    "m/s": "speed velocity",
    "rad/s": "angular_velocity",
    "N": "resistance friction waves shear force",
    "N·m": "moment torque",
    "W": "power",
    "m·rad": "area area_a area_b",
    "rad": """tilt heel trim heading loll_angle equilibrium_angle downflooding_angle deck_edge_angle roll pitch
        yaw""",
}
_UNITS = {name: unit for unit, names in _NAMES.items() for name in names.split()}


def unit_of(name: str) -> str:
    """It is empty for a ratio. A point's coordinates have the unit of the point."""
    return _UNITS.get(name) or _UNITS.get(name[:-2] if name.endswith(("_x", "_y", "_z")) else "", "")


def in_words(name: str, value: object) -> str:
    """For people, so an angle has its degrees too."""
    unit = unit_of(name)
    if isinstance(value, float):
        degrees = f" ({math.degrees(value):.4g}°)" if unit == "rad" else ""
        return f"{value + 0.0:.6g} {unit}{degrees}".strip()
    if isinstance(value, tuple) and value and all(isinstance(part, float) for part in value):
        # What is left of rounding is noise beside the other coordinates.
        least = 1e-12 * max(map(abs, value))
        return f"({', '.join(f'{part if abs(part) > least else 0.0:.6g}' for part in value)}) {unit}".strip()
    if isinstance(value, tuple):
        return ", ".join(in_words(name, row) for row in value)
    return str(value)
