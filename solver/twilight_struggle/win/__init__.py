"""The best chance of winning within some action rounds. `analysis` is the way in."""
