"""What the commands print and draw, other than the results of `solve` and `label`."""
