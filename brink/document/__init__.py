"""What brink says, as data, and its rendering for a terminal or a web page."""
