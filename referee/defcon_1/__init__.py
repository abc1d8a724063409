"""DEFCON 1: the rules are code, and the components come from a pack."""
