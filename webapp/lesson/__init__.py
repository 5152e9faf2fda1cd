"""What the lessons say about a state, ready for a template."""
