"""The offline pages, and the app."""
