"""How Twilight Struggle is shown."""
