"""One module for each question of `solve`, and what only they use."""
