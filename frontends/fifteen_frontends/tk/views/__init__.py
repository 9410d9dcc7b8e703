"""What the window can show: one module for each view."""
