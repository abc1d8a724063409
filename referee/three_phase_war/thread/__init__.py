"""Reading orders out of a forum thread.

Where a thread has headers, only they say who speaks. An order is a whole, unquoted sentence of its
author that parses completely. Anything else that may be one is asked about.
"""
