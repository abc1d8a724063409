"""Recording a game at the table by tapping. The taps spell the lines of `brink record`."""
