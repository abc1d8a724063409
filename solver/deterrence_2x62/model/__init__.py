"""Tables with unknowns, and the CP-SAT model of one side's turns."""
