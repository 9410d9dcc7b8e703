"""The parts of `fifteen solve`."""
