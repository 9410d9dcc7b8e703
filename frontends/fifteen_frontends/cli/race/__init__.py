"""What `fifteen compare` does: running solvers side by side, and showing how they did."""
