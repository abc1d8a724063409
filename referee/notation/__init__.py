"""A game written down as short lines, such as "b mos $$M M", whether typed in or saved as text."""
