"""What can be proved about a position of DEFCON 1."""
