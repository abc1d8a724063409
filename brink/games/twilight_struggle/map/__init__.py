"""The Twilight Struggle board as a drawing."""
