"""Boards and ladders as HTML squares, Pillow pictures and SVG."""
