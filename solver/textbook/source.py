"""The program's lines as they are written in each language."""

from collections.abc import Iterable

from solver.textbook.program import TextbookLine, Variant


def call_of(arguments: Iterable[object], code: str) -> str:
    name = "chess_board" if code == "python" else "chessBoard"
    return f"{name}({', '.join(map(str, arguments))})"


def statement(program: Variant, line: TextbookLine, code: str = "c") -> str:
    """The line without its indent and the punctuation at its end; "" if it is left out."""
    python = code == "python"
    if line.kind == "base":
        base_case = f"size == {program.base_size}"
        return f"if {base_case}: return" if python else f"if ({base_case}) return"
    if line.kind == "number":
        return "t = tile = tile + 1" if python else "int t = ++tile"
    if line.kind == "half":
        return "s = size // 2" if python else "int s = size / 2"
    if line.quadrant is None:
        return call_of([0, 0, "row", "col", "n", *([] if program.shares_counter else [0])], code)
    test, inside, write, outside = program.blocks[line.quadrant]
    if line.kind == "test":
        joint = {"and": "&&", "or": "||"}[test.joint]
        return f"if {test}" if python else f"if ({test.row} {joint} {test.col})"
    if line.kind == "write":
        return f"board[{write.square[0]}][{write.square[1]}] = {write.value}" if write else ""
    if call := inside if line.kind == "inside" else outside:
        counter = [] if program.shares_counter else ["tile"]
        return call_of([*call.origin, *call.special, "s", *counter], code)
    return ""
