"""The rules of the three-phase war, a file to each step."""
