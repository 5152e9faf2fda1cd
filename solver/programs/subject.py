"""Find the recursive function in a program, the functions that it needs, and its board."""

import re
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from solver.programs import parsing
from solver.programs.c import C
from solver.programs.flat import unflatten
from solver.programs.form import Function, Node, Program
from solver.programs.java import Java
from solver.programs.lowering import Refused
from solver.programs.python import Python, misindented
from solver.programs.results import Language, Obstacle, Undecided

Name = tuple[str, int | str]
"""A variable: "global" or "field" with its name, or a function's key with a slot of its frame."""

_LOWERINGS = {"c": C, "cpp": C, "java": Java, "python": Python}
_PAUSE = re.compile(r"(try\s*\{\s*)?[\w.:]*?\b(u?[sS]leep|system|getch(ar)?|f?flush|repaint)\s*\(")


class Subject(NamedTuple):
    program: Program
    function: Function
    needed: list[Function]
    """The recursive function and its helpers."""
    board: Name | None
    width: Node | None = None
    """If the board has only one index, what its rows are multiplied by."""

    @property
    def prints(self) -> bool:
        """Whether the function prints its tiles instead of writing on a board."""
        return self.board is None

    @property
    def lacks_class(self) -> bool:
        """Whether the function is a C++ method whose class is declared in another file."""
        named = re.match(r"[\w\s]*?\b(\w+)::\w+\s*\(", self.program.text(self.function.whole))
        return named is not None and named[1] not in self.program.makers

    def find(self, *ops: str) -> list[Node]:
        return [node for function in self.needed for node in function.body.find(*ops)]

    def counters(self) -> list[Node]:
        """The parameters, global variables and fields that the function increases by one."""
        return [
            place
            for function in self.needed
            for node in function.body.find("assign", "update")
            if not (place := node.kids[0]).is_square and place.op != "tuple"
            if place.op != "local" or (function is self.function and place.value < function.arity)
            if re.search(r"\+\+|\+=? *1$", self.program.text(node))
        ]

    def changed(self) -> set[Name]:
        return {name for function in self.needed for name in _changed(function, function.body)}


def lowered(text: str, language: Language) -> Program:
    if len(text) > parsing.MAX_LENGTH:
        raise Undecided(Obstacle.TOO_LONG)
    text = parsing.tidied(text)
    source = (parsing.expanded(text) if language in ("c", "cpp") else text).encode()
    root = parsing.parse(source, language)
    if root.has_error and language == "c":
        language, root = "cpp", parsing.parse(source, "cpp")
    error = parsing.first_error(root) or (language == "python" and misindented(root, source))
    if error:
        line = source.count(b"\n", 0, error.start_byte)
        raise Undecided(Obstacle.SYNTAX, line + 1, text.split("\n")[line].strip())
    try:
        return _LOWERINGS[language](root, source, language).program()
    except Refused:
        raise Undecided(Obstacle.CONSTRUCT) from None


def subject_of(text: str, language: Language) -> Subject:
    program = lowered(text, language)
    recursive = [f for f in program.functions.values() if f in program.reached(f.body)]
    if not recursive:
        raise Undecided(Obstacle.NO_RECURSION)
    mains = [program.start, *(f for f in program.functions.values() if f.name == "main")]
    used = [function for main in mains for function in program.reached(main.body)]
    subjects = [Subject(program, f, program.reached(f.body), None) for f in recursive]
    subject = max(subjects, key=lambda each: _likelihood(each, used))
    function = subject.function
    width = None if _boards(subject) else unflatten(program, function)
    boards = _boards(subject)
    # If the function prints, and only ever writes 1, its array may just mark visited squares.
    written = (node.kids[1].bare for node in subject.find("assign") if node.kids[0].is_square)
    ticked = subject.find("print") and all(n.op == "const" and n.value == 1 for n in written)
    if len(boards) > 1 or (ticked if boards else not subject.find("print")):
        raise Undecided(Obstacle.NO_BOARD, function.whole.line, function.name)
    for each in subject.needed:
        each.body = _quiet(program, each.body, keep_prints=not boards)
        check_order(program, each)
    needed = program.reached(function.body)
    return Subject(program, function, needed, next(iter(boards), None), width)


def _likelihood(subject: Subject, used: list[Function]) -> tuple[bool, bool, bool, int]:
    function = subject.function
    calls = [call for call in function.body.find("call") if call.value == function.key]
    return function.arity >= 3, bool(_boards(subject)), function in used, len(calls)


def name_of(function: Function, place: Node) -> Name:
    root = place.root
    return (function.key if root.op == "local" else root.op, root.value)


def _boards(subject: Subject) -> set[Name]:
    """The arrays from outside the recursion on whose squares it writes."""
    found = {name_of(f, p) for f in subject.needed for p in f.body.places() if p.is_square}
    sources = [
        ((call.value, at), name_of(function, argument))
        for function in subject.needed
        for call in function.body.find("call")
        for at, argument in enumerate(call.kids)
    ] + [
        (name_of(function, node.kids[0]), name_of(function, node.kids[1]))
        for function in subject.needed
        for node in function.body.find("assign")
        if node.kids[0].op == "local"
    ]
    while more := {source for name, source in sources if name in found} - found:
        found |= more
    parameters = {(subject.function.key, at) for at in range(subject.function.arity)}
    return {name for name in found if name[0] in ("global", "field") or name in parameters}


def _changed(function: Function, node: Node, skip_new: bool = False) -> Iterator[Name]:
    places = (place for place in node.places() if not (skip_new and _is_new_field(function, place)))
    yield from (name_of(function, place) for place in places)
    appends = (each for each in node.find("builtin") if each.value == "append")
    yield from (name_of(function, each.kids[0]) for each in appends)


def _quiet(program: Program, node: Node, keep_prints: bool) -> Node:
    """The statement without the pauses and the printing in it, which change nothing."""
    statement = node.kids[0] if node.op == "do" else node
    if _is_pause(program, statement) or (not keep_prints and _only_prints(program, statement)):
        return Node(
            "do", (Node("const", (), None, 0, 0, 0),), None, node.line, node.start, node.end
        )
    if node.op not in ("block", "if", "loop", "each", "switch"):
        return node
    return node.having(*(_quiet(program, kid, keep_prints) for kid in node.kids))


def _is_pause(program: Program, node: Node) -> bool:
    pause = node.op == "refused" and _PAUSE.match(program.text(node))
    return bool(pause) and not node.find("assign", "update", "call", "return")


def _only_prints(program: Program, node: Node) -> bool:
    if node.op not in ("print", "call") or node.find("assign", "update"):
        return False
    functions = program.reached(node)
    if node.op == "call" and any(each.key in each.body.callees for each in functions):
        return False
    for function in functions:
        printed = {n for each in function.body.find("print") for n in each.walk()}
        unknown = (n for n in function.body.find("refused", "builtin") if n not in printed)
        if any(place.op != "local" for place in function.body.places()) or any(
            n.value == "append" or (n.op == "refused" and not _is_pause(program, n))
            for n in unknown
        ):
            return False
    return node.op == "print" or any(function.body.find("print") for function in functions)


def check_order(program: Program, function: Function) -> None:
    """C and C++ may work out operands in any order, so none may change what another uses."""
    ops = ("binary", "index", "call", "builtin", "print", "assign", "update")
    for node in function.body.find(*ops) if program.language in ("c", "cpp") else ():
        operands = list(node.kids)
        if node.value == "last" or not any(k.find("assign", "update", "call") for k in operands):
            continue
        if node.op == "assign" and node.kids[1].bare.op == "call":
            operands[:1] = node.kids[0].kids
        elif _is_chain_of_squares(function, node):
            row, col = node.kids[0].kids
            operands[:1] = row.kids[1], col
        effects = [_effects(program, function, operand) for operand in operands]
        if any(changed & used for (changed, _), (_, used) in permutations(effects, 2)):
            raise Undecided(Obstacle.ORDER, node.line, program.text(node))


def _is_chain_of_squares(function: Function, node: Node) -> bool:
    """Whether the node is `a[i][j] = a[k][l] = value`, whose writes may be made in any order."""
    if node.op != "assign" or (inner := node.kids[1].bare).op != "assign":
        return False
    places = node.kids[0], inner.kids[0]
    plain = all(place.is_square and not place.kids[0].kids[0].find("index") for place in places)
    return plain and name_of(function, places[0]) == name_of(function, places[1])


def _is_new_field(function: Function, place: Node) -> bool:
    """Whether a constructor is setting a field of its new object, which no one else can see yet."""
    if not function.constructs or place.op != "field":
        return False
    return all(
        each.op == "target" or (each.op, each.value) == ("local", 0)
        for each in place.kids[0].walk()
    )


def _effects(program: Program, function: Function, node: Node) -> tuple[set[Name], set[Name]]:
    """The variables that an expression may change, and those that it uses."""
    changed = set(_changed(function, node))
    used = {name_of(function, each) for each in node.find("local", "global", "field")}
    for callee in program.reached(node):
        names = _changed(callee, callee.body, skip_new=True)
        changed |= {name for name in names if name[0] != callee.key}
        used |= {name_of(callee, each) for each in callee.body.find("global", "field")}
        if any(place.op != "local" and place.root.op == "local" for place in callee.body.places()):
            given = (kid for call in node.find("call") for kid in call.kids if kid.op != "convert")
            changed |= {name_of(function, kid) for kid in given}
    return changed, used
