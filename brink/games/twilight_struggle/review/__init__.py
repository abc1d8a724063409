"""A review of Twilight Struggle in words, tables and curves."""
