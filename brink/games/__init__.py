"""Each game's wording, drawing, flags and taps, behind its `Presenter`."""
