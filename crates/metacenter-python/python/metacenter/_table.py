"""Tables of results, and their plots."""

import html
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._units import unit_of
from ._values import Path

_MOST_SHOWN = 30


@dataclass(frozen=True)
class Plot:
    """A picture, which a notebook shows."""

    svg: str = field(repr=False)

    def save(self, path: Path) -> None:
        """Writes it as an SVG file."""
        _native.save_plot(path, self.svg)

    def _repr_svg_(self) -> str:
        return self.svg


class Table(dict[str, NDArray[Any]]):
    """Columns of equal length, by name. `pandas.DataFrame(table)` takes it as it is.

    A column is also an attribute. A point has a column for each axis, and a figure that does not exist is NaN.
    """

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name not in self:
            raise AttributeError(f"there is no column '{name}'; the choices are {', '.join(self)}")
        return self[name]

    def __dir__(self) -> Iterable[str]:
        return [*super().__dir__(), *self]

    def rows(self) -> list[dict[str, Any]]:
        """The same figures, as a dictionary for each row."""
        columns = (column.tolist() for column in self.values())
        return [dict(zip(self, row, strict=True)) for row in zip(*columns, strict=True)]

    def plot(self, x: str, *y: str, by: str | None = None, title: str = "") -> Plot:
        """A chart of each column `y` against `x`, with a line for each value of `by`. Angles are in degrees."""
        return self._plot(x, y, by, title, None)

    def _plot(
        self, x: str, y: Iterable[str], by: str | None, title: str, limit: tuple[float, str] | None
    ) -> Plot:
        """Beyond the limit, the chart is shaded."""
        across = self._for_people(x)
        groups = {"": np.full(len(across), True)}
        if by is not None:
            values, unit = self._for_people(by), self._unit(by)
            label = f"{{}} {unit}".replace(" °", "°") if unit else f"{by} {{}}"
            groups = {label.format(_cell(it)): values == it for it in dict.fromkeys(values.tolist())}

        def lines(name: str) -> list[tuple[str, list[list[float]]]]:
            points = np.column_stack([across, self._for_people(name)]).astype(float)
            exists = np.isfinite(points).all(axis=1)
            return [(label, points[is_in & exists].tolist()) for label, is_in in groups.items()]

        charts = [(self._title(name), lines(name)) for name in y]
        return Plot(_native.chart(title, self._title(x), charts, limit))

    def _unit(self, name: str) -> str:
        return "°" if unit_of(name) == "rad" else unit_of(name)

    def _title(self, name: str) -> str:
        return f"{name} ({self._unit(name)})" if self._unit(name) else name

    def _for_people(self, name: str) -> NDArray[Any]:
        if name not in self:
            raise ValueError(f"there is no column '{name}'; the choices are {', '.join(self)}")
        return np.degrees(self[name]) if unit_of(name) == "rad" else self[name]

    def _cells(self) -> list[list[str]]:
        """Each column as its name, its unit and its values, of which a long table shows only the ends."""

        def shown(column: NDArray[Any]) -> list[str]:
            if len(column) <= _MOST_SHOWN:
                return [_cell(value) for value in column]
            return [*shown(column[:10]), f"… {len(column) - 20} more", *shown(column[-10:])]

        return [[name, unit_of(name), *shown(column)] for name, column in self.items()]

    def __repr__(self) -> str:
        columns = [[cell.rjust(max(map(len, column))) for cell in column] for column in self._cells()]
        return "\n".join("  ".join(row) for row in zip(*columns, strict=True)) or "(no rows)"

    def _repr_html_(self) -> str:
        def row(place: int, cells: Iterable[str]) -> str:
            tag = "th" if place < 2 else "td"
            return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        return (
            "<table>" + "".join(row(*it) for it in enumerate(zip(*self._cells(), strict=True))) + "</table>"
        )


def _cell(value: object) -> str:
    return f"{value + 0.0:.6g}" if isinstance(value, float) else str(value)


def table_of(rows: Iterable[Mapping[str, Any]]) -> Table:
    columns: dict[str, list[Any]] = {}
    for row in rows:
        for name, value in row.items():
            if isinstance(value, list | tuple):
                for axis, part in zip("xyzw", value, strict=False):
                    columns.setdefault(f"{name}_{axis}", []).append(part)
            else:
                columns.setdefault(name, []).append(value)
    return Table({name: np.array(it, dtype=float if None in it else None) for name, it in columns.items()})
