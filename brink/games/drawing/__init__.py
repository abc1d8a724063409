"""What every game's drawing shares. A drawing knows nothing of the page that shows it."""
