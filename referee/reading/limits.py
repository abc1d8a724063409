"""Bounds on input, far above any real game, that keep a hostile file cheap to refuse."""

MAX_RECORD_BYTES = 4 * 2**20
MAX_NESTING = 64
# A parsed value takes far more memory than its text, which may be two bytes.
MAX_VALUES = 250_000
# A city, a hand or a deck may be written as one string, of which each word becomes a value.
MAX_SHORTHAND = 4000
# Archives of games pack about 20 to 1, and a file of one repeated byte about 1,000 to 1.
MAX_PACKING_RATIO = 400
MAX_ZIP_DEPTH = 3

TOO_LARGE = f"the record is larger than the limit of {MAX_RECORD_BYTES // 2**20} MB"
BOMB = f"it unpacks to over {MAX_PACKING_RATIO} times its size, the limit"


def is_bomb(unpacked: int, packed: int) -> bool:
    return unpacked > max(MAX_RECORD_BYTES, packed * MAX_PACKING_RATIO)
