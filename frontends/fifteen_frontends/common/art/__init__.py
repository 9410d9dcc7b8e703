"""The look of the tiles, for every frontend and `fifteen render`. `colours` needs no Pillow."""
