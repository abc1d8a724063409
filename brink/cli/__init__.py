"""One module to a command. Each loads what it needs only when it runs, to start quickly."""
