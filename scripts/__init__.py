"""Tools for working on Tromino."""
