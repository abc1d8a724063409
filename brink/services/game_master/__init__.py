"""Running a three-phase war: its files, its secret seeds and its rolls."""
