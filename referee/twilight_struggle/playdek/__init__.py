"""The text log of the Playdek app."""
