"""From bytes to typed records: files, text, JSON, tidied spelling."""
