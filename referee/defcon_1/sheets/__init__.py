"""A pack as CSV sheets, for an owner to correct in a spreadsheet."""
