"""The section Games: the list, the standings, what needs the organiser, and the files."""
