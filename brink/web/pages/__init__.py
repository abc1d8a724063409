"""One self-contained web page: a ruling and a replay."""
