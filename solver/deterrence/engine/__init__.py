"""The Deterrence player behind `solve move`. docs/engine.md tells how it works."""
