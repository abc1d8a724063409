"""The player behind `solve move`."""
