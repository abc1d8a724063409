"""Two accounts of one game: lining them up, merging them, and naming where they differ."""
