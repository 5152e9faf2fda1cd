"""The listings of /trace are real programs: compilers, the machine and the quick model agree."""

import shutil
import subprocess

import pytest

from solver import Square, Tiling
from solver.calls import VISITS
from solver.textbook.program import TEXTBOOK
from solver.textbook.running import printed, writes_of
from solver.textbook.slips import SLIPS
from webapp.app import create_app
from webapp.lesson.listings import starter, textbook_with
from webapp.lesson.trace.bugs import common_bugs
from webapp.pages.trace.textbook import Textbook

pytestmark = pytest.mark.slow
COMPILED = ["", *dict.fromkeys([*common_bugs("c"), "tr-write-next-after", *list(SLIPS)[::9]])]
"""No bug, then some of every kind. Python runs them all."""


@pytest.fixture(autouse=True, scope="module")
def app():
    with create_app().app_context():
        yield


def program(slip):
    return SLIPS[slip].program if slip else TEXTBOOK


def case(slip):
    """An input on which the bug shows if it can, and stays on the board."""
    order = ("rows", "columns")[len(slip) % 2]
    tilings = [Tiling(3, *square, order) for square in [(1, 5), (6, 1), (2, 3), (7, 4)]]

    def dullness(tiling):
        numbers = printed(program(slip), tiling)
        return numbers is None, numbers == printed(TEXTBOOK, tiling)

    return min(tilings, key=dullness)


def typed(slip):
    return "3 {} {}\n".format(*case(slip).special)


def printout(slip):
    """What the quick model says is printed, or None if the program leaves the board."""
    tiling = case(slip)
    if (numbers := printed(program(slip), tiling)) is None:
        return None
    numbers = {tiling.special: -1} | numbers
    rows = ([numbers.get(Square(row, col), 0) for col in range(8)] for row in range(8))
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def source(slip, code):
    return textbook_with(program(slip), code, case(slip).order).source


@pytest.mark.parametrize("code", ["python", "c", "java"])
def test_the_machine_makes_the_quick_models_writes_until_one_leaves_the_board(code):
    for slip in COMPILED:
        tiling = case(slip)
        writes = writes_of(program(slip), 8, tiling.special, VISITS[tiling.order])
        off = [
            n for n, (row, col, _) in enumerate(writes, 1) if not (0 <= row < 8 and 0 <= col < 8)
        ]
        made = [(*one.square, one.label) for one in Textbook(tiling, code, slip).timeline.strokes]
        assert made == writes[: min(off, default=None)], slip


def test_python_prints_the_models_board_with_every_bug(capsys):
    slips = [slip for slip in ["", *SLIPS] if printout(slip)]
    assert len(slips) > len(SLIPS) / 2
    for slip in slips:
        exec(source(slip, "python"), {"input": lambda slip=slip: typed(slip)})
        assert capsys.readouterr().out == printout(slip), slip


@pytest.mark.parametrize("base", [0, 1])
def test_the_starter_runs_and_prints_a_board_with_only_its_special_square(capsys, base):
    exec(starter("python", base), {"input": lambda: f"1 {base} {base + 1}"})
    assert capsys.readouterr().out == "0 -1\n0 0\n"


def need(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


@pytest.mark.parametrize("language", ["c", "c++"])
def test_c_prints_the_models_board(tmp_path, language):
    """One compilation holds them all, each with names of its own."""
    slips, text = [slip for slip in COMPILED if printout(slip)], ""
    names = ("main", "board", "tile", "chessBoard")
    for n, slip in enumerate(slips):
        text += "".join(f"#define {name} {name}{n}\n" for name in names) + source(slip, "c")
        text += "".join(f"#undef {name}\n" for name in names)
    calls = "".join(f"main{n}();" for n in range(len(slips)))
    (tmp_path / "all.c").write_text(f"{text}int main(void) {{ {calls} return 0; }}\n")
    flags = ["-Wall", "-Werror", "-Wno-unused-variable", "-x", language]
    subprocess.run([need("c++"), *flags, "all.c", "-o", "all"], cwd=tmp_path, check=True)
    out = subprocess.check_output([tmp_path / "all"], input="".join(map(typed, slips)), text=True)
    assert out == "".join(map(printout, slips))


def test_java_prints_the_models_board_or_fails_where_it_leaves_it(tmp_path):
    calls = ""
    for n, slip in enumerate(COMPILED):
        (tmp_path / f"p{n}").mkdir()
        (tmp_path / f"p{n}/Main.java").write_text(f"package p{n};\n{source(slip, 'java')}")
        calls += f"""
            System.setIn(new java.io.ByteArrayInputStream("{typed(slip).strip()}".getBytes()));
            try {{ p{n}.Main.main(none); }}
            catch (ArrayIndexOutOfBoundsException e) {{ System.out.print("off\\n"); }}"""
    driver = f"class All {{ public static void main(String[] none) {{ {calls} }} }}"
    (tmp_path / "All.java").write_text(driver)
    subprocess.run([need("javac"), "All.java"], cwd=tmp_path, check=True)
    out = subprocess.check_output([need("java"), "-cp", ".", "All"], cwd=tmp_path, text=True)
    assert "off" in out
    assert out == "".join(printout(slip) or "off\n" for slip in COMPILED)
