"""Warnings, placed at the user's own line."""

import inspect
import warnings
from collections.abc import Iterable


class MetacenterWarning(UserWarning):
    """Something that an answer takes for granted, or that is probably not what was meant."""


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        frame, level = inspect.currentframe(), 1
        while frame and frame.f_globals.get("__name__", "").split(".")[0] == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(message, MetacenterWarning, stacklevel=level)
