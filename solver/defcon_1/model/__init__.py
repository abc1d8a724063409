"""One bloc's Operations phase as a CP-SAT model."""
