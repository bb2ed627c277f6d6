"""The array types that pictures and outlines travel in."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# OpenCV's stubs don't keep element types, so neither do these.
Picture: TypeAlias = NDArray[Any]
"""Rows, columns and blue-green-red bytes, as OpenCV holds them."""
Points: TypeAlias = NDArray[Any]
"""Rows of x and y."""
Floats: TypeAlias = NDArray[Any]
