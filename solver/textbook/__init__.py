"""The textbook's program and the small wrong edits of it, as data and as source text."""
