"""Read a student's program, run it on every small board, and find its wrong line.

The program is only ever data. It is parsed, lowered to the small form of `form.py`, and run by
`machine.py`, which can reach nothing but the values that the program made itself.
"""
