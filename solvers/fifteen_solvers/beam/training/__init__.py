"""Trains the weights of the big boards' score, on random boards and from a fixed seed."""
