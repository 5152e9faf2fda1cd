"""`python -m webapp` is the `tromino` command, for where pip's scripts are not on the PATH."""

from webapp.cli import main

if __name__ == "__main__":
    main()
