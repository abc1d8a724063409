"""A game or a dispute as typed lines, such as "ussr coups iran 4"."""
