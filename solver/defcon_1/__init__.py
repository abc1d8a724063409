"""The questions of DEFCON 1."""
