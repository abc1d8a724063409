"""The Deterrence player behind `solve move`. docs/engines.md tells how it works."""
