"""Running one job over every record of an archive."""
