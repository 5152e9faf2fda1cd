"""Check students' programs, and what they print.

archives.py lists the files, students.py says whose they are, and work.py sends each one to the
checker of programs or of printouts. marking.py makes the table of verdicts.

A printout goes to checking.py. It is cut into tokens (tokens.py), the lines are gathered into
tables (tables.py), the boards are chosen among those (reading.py), and each is judged (boards.py).
"""
