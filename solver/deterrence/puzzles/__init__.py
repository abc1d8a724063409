"""The four kinds of Deterrence puzzle."""
