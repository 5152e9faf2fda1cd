"""The lab sheet, and its starter files as a student would finish and run them."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.reference import recursive_grid

BRACES = """
    if (size == 1) return;
    int t = ++tile, s = size / 2;
    for (int a = 0; a < 2; a++)
        for (int b = 0; b < 2; b++) {
            int r = tr + s - 1 + a, c = tc + s - 1 + b;
            if ((dr - tr) / s == a && (dc - tc) / s == b) { r = dr; c = dc; }
            else board[r][c] = t;
            chessBoard(tr + a * s, tc + b * s, r, c, s);
        }"""
PYTHON = """
    if size == 1: return
    t = tile = tile + 1
    s = size // 2
    for a, b in (0, 0), (0, 1), (1, 0), (1, 1):
        r, c = tr + s - 1 + a, tc + s - 1 + b
        if ((dr - tr) // s, (dc - tc) // s) == (a, b): r, c = dr, dc
        else: board[r][c] = t
        chess_board(tr + a * s, tc + b * s, r, c, s)"""
BUILDS = {
    "c": (BRACES, ["gcc", "chessboard.c", "-o", "chessboard"], ["./chessboard"]),
    "java": (BRACES, ["javac", "Main.java"], ["java", "Main"]),
    "python": (PYTHON, [sys.executable, "-V"], [sys.executable, "chessboard.py"]),
}


@pytest.mark.parametrize(("base", "typed"), [(0, "2 0 2"), (1, "2 1 3")])
def test_the_worked_example(visit, base, typed):
    page = visit(f"/lab?base={base}")
    assert page.text("#example-input") == typed
    lines = page.html.css_first("#example-output").text().splitlines()
    assert [list(map(int, line.split())) for line in lines] == recursive_grid(2, 0, 2)
    assert ("--base 1" in page.text("#test-command")) == bool(base)


@pytest.mark.slow
@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("code", BUILDS)
def test_a_finished_starter_prints_the_sample(visit, client, tmp_path, code, base):
    body, build, run = BUILDS[code]
    if not shutil.which(build[0]):
        pytest.skip(f"needs {build[0]}")
    page = visit(f"/lab?code={code}&base={base}")
    reply = client.get(page.attributes("#starter", "href")[0])
    assert "tr + s" not in reply.text
    finished, count = re.subn(r".*Write this.*", body, reply.text)
    assert count == 1
    name = reply.headers["Content-Disposition"].partition("filename=")[2]
    (tmp_path / name).write_text(finished)
    subprocess.check_output(build, cwd=tmp_path)
    typed = page.text("#example-input")
    printed = subprocess.check_output(run, cwd=tmp_path, input=typed, text=True)
    assert printed.strip() == page.html.css_first("#example-output").text()
