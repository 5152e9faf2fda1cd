"""A recorded run of a program, a line at a time: its board, its variables and its words."""
