"""A league's standings from whatever its players sent in. `standings.league_of` is the way in."""
