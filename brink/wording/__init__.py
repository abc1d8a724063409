"""The words for what every game has: verdicts, rulings, reviews and standings."""
