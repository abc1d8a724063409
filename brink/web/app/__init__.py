"""The browser app of `brink serve`. Pages are made here; the scripts only fetch and swap them."""
