"""Settling a dispute: bringing records in, the ruling and the review."""
