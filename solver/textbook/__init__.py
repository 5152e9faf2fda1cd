"""The textbook's program and its common bugs (called slips), as data and as source text."""
