"""Reasoned rulings on one record or on two accounts of a game."""
