import solver


def proved(record):
    """The review without the engine's opinion."""
    return solver.review_game(record, effort=0)
