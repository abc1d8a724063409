"""Playing against the engine or a person, with brink holding the secrets."""
