"""Getting through a turn: what events can do, the search of all orders, and its check."""
