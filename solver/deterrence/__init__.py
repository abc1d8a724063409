"""Reasoning about the pieces behind the screen in Deterrence."""
