"""The questions of `solve`, and what only they use."""
