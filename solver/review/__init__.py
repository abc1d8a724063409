"""Looking back on a game: what is proved first, then the engine's estimates."""
