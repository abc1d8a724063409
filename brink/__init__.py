"""The `brink` command. Nothing in this package is public API; see `referee` and `solver`."""
