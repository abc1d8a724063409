"""The questions of `brink solve`, one to a module."""
