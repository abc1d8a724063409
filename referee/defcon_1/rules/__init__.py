"""The rules of DEFCON 1, by phase."""
