"""Hands Pillow's images to Tk, without `ImageTk`, which some systems package apart."""

import tkinter as tk
from io import BytesIO

from PIL import Image


def photo(master: tk.Misc, image: Image.Image) -> tk.PhotoImage:
    """Tk shows it only for as long as Python keeps it."""
    patch(made := tk.PhotoImage(master=master), image, 0, 0)
    return made


def patch(photo: tk.PhotoImage, image: Image.Image, x: int, y: int) -> None:
    # PPM is the quickest by far, but only PNG carries transparency.
    kind, encoded = "png" if image.mode == "RGBA" else "ppm", BytesIO()
    image.save(encoded, kind, compress_level=0)
    photo.tk.call(photo, "put", encoded.getvalue(), "-format", kind, "-to", x, y)


def tinted(mask: Image.Image, colour: str) -> Image.Image:
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image
