"""The rules of Deterrence, a file to each phase. A move is checked before it changes anything."""
