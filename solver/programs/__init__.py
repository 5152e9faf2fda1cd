"""Read a student's program, run it on every small board, and find its wrong line.

The program is only ever data. It is parsed, lowered to the small form of `form.py`, and run by
`machine.py`, which can reach nothing but the values that the program made itself.

reading    parsing; lowering, braces, c, java, python; subject finds the recursive function
running    values, expressions, machine; running gives it a board, and covering judges that
calling    rehearsal follows `main`; world holds what it leaves; calling and trials choose a call
results    verdict; repair, edits and rewrites find the line; recording and blame, the wrong step
"""
