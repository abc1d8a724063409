"""How DEFCON 1 is drawn and asked about."""
