"""Judge a board that someone else has tiled.

judge.py says whether it is a tiling, in the terms that verdict.py defines. diagnosis.py finds the
bugs that would print a faulty one, and coverage.py and footprints.py make that search quick.
"""
