"""Games in which brink holds the bag and the secrets."""
