"""The rules of Deterrence, a file to each phase."""
