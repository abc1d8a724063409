"""A league's standings from whatever its players sent in. `gathering.league_of` is the way in."""
