"""Small edits to the expressions of a program, each as a new node and as new text."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from solver.programs.form import Function, Node
from solver.programs.results import Bug
from solver.programs.subject import Subject
from solver.programs.values import COMPARISONS

_FAMILIES = (("<", "<=", ">", ">=", "==", "!="), ("+", "-"), ("/", "*", "%"), (">>", "<<"))
_NUMERIC = ("local", "global", "field", "const", "binary")


class Piece(NamedTuple):
    node: Node
    text: str


class Change(NamedTuple):
    function: Function
    old: Node
    new: Piece
    bug: Bug


Candidate = tuple[Change, ...]


class Editor:
    """Suggests edits to one function."""

    def __init__(self, subject: Subject, function: Function) -> None:
        self.program, self.function = subject.program, function
        self.counts = bool(subject.counters())
        self.sites: list[tuple[Node, Bug]] = []
        """Each whole argument, index, test and assigned value."""
        self.pairs: list[tuple[Node, Node, Bug]] = []
        self.survey(function.body)
        self.parts = [
            (part, bug) for site, bug in self.sites for part in _parts(site) if part.op != "convert"
        ]
        self.operands = self.sites + [
            (kid.bare, bug) for part, bug in self.parts if _compares(part) for kid in part.kids
        ]
        self.operands = [(node, bug) for node, bug in self.operands if _is_arithmetic(node)]
        arrays = {
            self.text(node.kids[0]) for node in function.body.find("index", "field", "target")
        }
        names: Iterator[Node] = (
            part for part, _bug in self.parts if part.op in ("local", "global", "field")
        )
        names = chain(names, (place for place in subject.counters() if place.op == "global"))
        self.names = [piece for piece in self.distinct(names) if piece.text not in arrays]
        self.pool = self.distinct(node for node, _bug in self.operands if node.op == "binary")

    def text(self, node: Node) -> str:
        return self.program.text(node)

    def distinct(self, nodes: Iterator[Node]) -> list[Piece]:
        return list({self.key(n): Piece(n, self.text(n)) for n in nodes}.values())

    def key(self, node: Node) -> str:
        return self.text(node).replace(" ", "")

    def survey(self, body: Node) -> None:
        for node in body.walk():
            kids = [kid.bare for kid in node.kids]
            if node.op in ("if", "loop"):
                ends = node.op == "if" and node.kids[1].find("return")
                self.sites.append((kids[0], Bug.BASE_CASE if ends else Bug.CONDITION))
            elif node.op in ("call", "print"):
                written = [kid for kid in kids if node.start < kid.start < node.end]
                self.add(written, Bug.ARGUMENT if node.op == "call" else Bug.SQUARE)
            elif node.op in ("assign", "update") and kids[0].is_square:
                self.add([kids[0].kids[0].kids[1], kids[0].kids[1]], Bug.SQUARE)
                self.add(kids[1:] if self.counts else [], Bug.NUMBER)
            elif node.op in ("assign", "update", "return", "each") and kids:
                value = kids[node.op != "return"]
                self.add([value] * (node.start < value.start < node.end), Bug.FORMULA)

    def add(self, nodes: list[Node], bug: Bug) -> None:
        for node in nodes:
            if node.op in ("tuple", "list", "record", "builtin"):
                self.add([kid.bare for kid in node.kids], bug)
            else:
                self.sites.append((node, bug))
        self.pairs += [
            (a, b, bug) for a, b in pairwise(nodes) if _is_arithmetic(a) and _is_arithmetic(b)
        ]

    def change(self, old: Node, new: Piece, bug: Bug) -> Change:
        return Change(self.function, old, new, bug)

    def small(self) -> Iterator[Change]:
        """Edits of one token, and those that drop an operand."""
        for node, bug in self.parts:
            if _compares(node) and any(kid.is_square for kid in node.kids):
                continue  # The label of an empty square is a guess, so tests of it are not edited.
            for piece in self.variants(node):
                yield self.change(node, piece, bug)

    def variants(self, node: Node) -> Iterator[Piece]:
        if node.op in ("binary", "and", "or") and node.kids[0].end <= node.kids[1].start:
            yield from (self.signed(node, old, new) for old, new in self.signs(node))
            if not _compares(node):
                yield from (Piece(kid, self.wrapped(kid)) for kid in node.kids)
        elif node.op == "const" and type(node.value) is int:
            values = dict.fromkeys((node.value - 1, node.value + 1, 1, 2))
            yield from (_number(node, value) for value in values if value != node.value)
        elif node.op == "not":
            yield Piece(node.kids[0], self.wrapped(node.kids[0]))
        elif any(name.text == self.text(node) for name in self.names):
            yield from (name for name in self.names if name.text != self.text(node))

    def signs(self, node: Node) -> list[tuple[str, str]]:
        python = self.program.language == "python"
        if node.op != "binary":
            both = ("and", "or") if python else ("&&", "||")
            return [both if node.op == "and" else both[::-1]]
        families = (*_FAMILIES, ("/", "//"), ("//", "*", "%")) if python else _FAMILIES
        others = (sign for family in families if node.value in family for sign in family)
        return [(node.value, sign) for sign in others if sign != node.value]

    def signed(self, node: Node, old: str, new: str) -> Piece:
        source, (left, right) = self.program.source, node.kids
        between = source[left.end : right.start].decode().replace(old, new, 1)
        text = (
            source[node.start : left.end].decode()
            + between
            + source[right.start : node.end].decode()
        )
        op = {"and": "or", "or": "and"}.get(node.op, "binary")
        return Piece(Node(op, node.kids, new, node.line, node.start, node.end), text)

    def wrapped(self, node: Node) -> str:
        """The node's text, in brackets if it had them."""
        before, after = (
            self.program.source[node.start - 1 :][:1],
            self.program.source[node.end :][:1],
        )
        bracketed = (before, after) == (b"(", b")") and node.kids
        return f"({self.text(node)})" if bracketed else self.text(node)

    def larger(self) -> Iterator[Change]:
        """Edits that add a term to an expression, or put another in its place."""
        for node, bug in self.operands:
            loose = node.op == "binary" and node.value not in ("+", "-", "*", "/", "//", "%")
            own = Piece(node, f"({self.text(node)})" if loose else self.text(node))
            one = _number(node, 1)
            pieces = [_sum(own, "+", one), _sum(own, "-", one)]
            pieces += [_sum(own, "+", name) for name in self.names]
            pieces += self.pool + (self.names if node.op != "local" else [])
            yield from (self.change(node, piece, bug) for piece in pieces)

    def paired(self) -> Iterator[Candidate]:
        """Edits of a row and a column together."""
        pool = {(self.key(a), self.key(b)): (a, b) for a, b, _bug in self.pairs}
        for a, b, bug in self.pairs:
            for new in ((b, a), *pool.values()):
                pieces = [Piece(node, self.text(node)) for node in new]
                if self.key(a) != self.key(new[0]) and self.key(b) != self.key(new[1]):
                    yield self.change(a, pieces[0], bug), self.change(b, pieces[1], bug)

    def candidates(self) -> list[list[Candidate]]:
        """The edits in tiers, from the smallest."""
        small, larger = list(self.small()), list(self.larger())
        alike = defaultdict(list)
        for change in small + larger:
            alike[self.key(change.old), change.new.text.replace(" ", ""), change.bug].append(change)
            if _compares(change.old):
                alike[change.old.value, change.new.node.value, change.bug].append(change)
        groups = (list({change.old: change for change in each}.values()) for each in alike.values())
        everywhere = [tuple(group) for group in groups if len(group) > 1]
        return [[(c,) for c in small], list(self.paired()), [(c,) for c in larger], everywhere]


def _parts(node: Node) -> Iterator[Node]:
    """The expression and its operands. Calls in it are left out, as they are edited separately."""
    if node.op not in ("call", "assign", "update", "refused"):
        yield node
        for kid in node.kids if node.op != "field" else ():
            yield from _parts(kid)


def _compares(node: Node) -> bool:
    return node.op == "binary" and node.value in COMPARISONS


def _is_arithmetic(node: Node) -> bool:
    number = node.op != "const" or type(node.value) is int
    return (node.op in _NUMERIC or node.op == "index") and number and not _compares(node)


def _number(place: Node, value: int) -> Piece:
    return Piece(Node("const", (), value, place.line, place.start, place.end), str(value))


def _sum(left: Piece, sign: str, right: Piece) -> Piece:
    old = left.node
    node = Node("binary", (old, right.node), sign, old.line, old.start, old.end)
    return Piece(node, f"{left.text} {sign} {right.text}")


def patched(node: Node, changes: Candidate) -> Node:
    """A copy of the node with the changes made. Unchanged nodes are reused, to save compiling."""
    inside = [change for change in changes if node.start <= change.old.start < node.end]
    if not inside:
        return node
    if found := next((change for change in inside if change.old is node), None):
        return found.new.node
    return node.having(*(patched(kid, tuple(inside)) for kid in node.kids))
