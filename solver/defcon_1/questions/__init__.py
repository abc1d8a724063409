"""The questions of `brink solve`, a module for each."""
