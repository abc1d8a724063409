"""Deterrence: secret constructions, espionage and one nuclear exchange."""
