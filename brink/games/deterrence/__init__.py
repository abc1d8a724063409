"""How Deterrence is drawn and asked about."""
