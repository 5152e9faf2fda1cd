"""One module a page: its state, its actions and its view."""
