"""The Twilight Struggle engine: what a side sees, the steps that it may take, and its network."""
