"""The questions of `solve`. Those that share their reasoning share a module."""
