"""What both Deterrence games show alike: the ring, strikes and batteries."""
