"""Reading orders out of a forum thread."""
