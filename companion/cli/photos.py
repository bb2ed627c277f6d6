"""Finds the pictures that an argument stands for."""

import glob
import os

from companion.errors import N_, InputError, reason_of

_SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff", ".gif")


def pictures_in(argument: str) -> list[str]:
    """A folder's or a pattern's pictures, sorted; anything else is itself. Windows' shells leave patterns to us."""
    if os.path.isdir(argument):
        try:
            names = [os.path.join(argument, name) for name in os.listdir(argument) if not name.startswith(".")]
        except OSError as error:
            raise InputError(N_("Can't open the folder: {reason}. Check it."), reason=reason_of(error)) from error
    elif not os.path.lexists(argument) and {"*", "?"} & set(argument):
        # As on Windows, a bracket is part of a name.
        names = glob.glob(argument.replace("[", "[[]"), recursive=True)
    else:
        return [argument]
    if pictures := sorted(name for name in names if name.lower().endswith(_SUFFIXES) and not os.path.isdir(name)):
        return pictures
    raise InputError(N_("There is no picture there. Check the name; a folder's subfolders are not searched."))
