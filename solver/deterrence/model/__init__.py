"""What a side knows of the pieces behind the screen: its facts, and the worlds that fit them."""
