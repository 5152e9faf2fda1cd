import csv
import io
import json
import signal
import subprocess
import sys

import psutil
import pytest

from benchmarks.causes import BLOCKS, HEAD, groups, printed
from scripts.harness import TROMINO
from solver import Tiling
from tests.reference import recursive_grid
from tests.waiting import until
from webapp.homework.judges import JUDGES
from webapp.homework.programs import processes
from webapp.homework.programs.invoking import inputs
from webapp.homework.programs.probing import PROBES
from webapp.homework.programs.processes import Ending
from webapp.homework.programs.trials import report_on
from webapp.homework.report import Task

pytestmark = pytest.mark.slow

USUAL = "{k} {row} {col}"
READ = "k, row, col = map(int, input().split())"
PROGRAM = """import os, sys, time
{function}
{read}
n, tile = 2**k, 0
board = [[0] * n for _ in range(n)]
board[row][col] = -1
chess_board(0, 0, row, col, n)
{before}
for line in board: print(*line)
{after}
"""


@pytest.fixture
def student(tmp_path):
    """Save a program, and give the command that runs it."""

    def save(read=READ, blocks=BLOCKS, before="", after=""):
        function, path = HEAD + "".join(blocks), tmp_path / "main.py"
        path.write_text(PROGRAM.format(function=function, read=read, before=before, after=after))
        return [sys.executable, "-IS", str(path)]

    return save


def rows(outcome):
    return list(csv.DictReader(io.StringIO(outcome.out.removeprefix("\ufeff"))))


def test_a_right_program_passes_on_every_square(tromino, student):
    outcome = tromino("test", "--max-k", 2, "--input", USUAL, "--", *student())
    assert outcome == (0, "Passed 20 of 20 runs.\n", "")


def test_a_bug_that_shows_on_some_squares_is_mapped_and_named(tromino, student):
    blocks = [*BLOCKS[:3], BLOCKS[3].replace("dr, dc, s", "dc, dr, s")]
    wrong = {
        (side, row, col)
        for k, side in ((1, 2), (2, 4), (3, 8))
        for row in range(side)
        for col in range(side)
        if groups(printed(HEAD, blocks, side, (row, col), -1, 1))
        != groups(recursive_grid(k, row, col))
    }
    assert 0 < len(wrong) < 42
    command = student(blocks=blocks)
    status, out, _ = tromino("test", "--max-k", 3, "--", *command)
    assert status == 1
    assert f"Passed {84 - len(wrong)} of 84 runs." in out
    assert "Smallest failing input: 2 {1} {2}".format(*min(wrong)) in out
    assert "`chessBoard(tr + s, tc + s, dc, dr, s)` should be" in out
    drawn = [line.split() for line in out.splitlines()[-8:]]
    assert drawn == [["X" if (8, r, c) in wrong else "." for c in range(8)] for r in range(8)]

    repeat = out.split("To repeat that run:\n")[1].split("\n")[0]
    again = subprocess.run(repeat, shell=True, capture_output=True, text=True).stdout
    board = printed(HEAD, blocks, 4, min(wrong)[1:], -1, 1)
    assert again.split() == [str(number) for line in board for number in line]

    table = rows(tromino("test", "--max-k", 2, "--format", "csv", "--", *command))
    failing = {tuple(int(row[n]) for n in ("side", "row", "col")) for row in table if row["cause"]}
    assert len(table) == 20 and failing == {run for run in wrong if run[0] <= 4}


def test_no_cause_is_named_that_fits_only_some_runs(tromino, student):
    blocks = BOUNDARY_BUG
    spoil = "if (k, row, col) == (2, 3, 3): board[0][0] = 77"
    assert "The cause" in tromino("test", "--max-k", 2, *student(blocks=blocks)).out
    assert "The cause" not in tromino("test", "--max-k", 2, *student(READ, blocks, spoil)).out


SIDE = "k = k.bit_length() - 1"
FROM_1 = "row -= 1; col -= 1"
READINGS = [
    (READ, '--input "{k} {row} {col}" --'),
    ("k, col, row = map(int, input().split())", '--input "{k} {col} {row}" --'),
    (f"{READ}; {FROM_1}", '--input "{k} {row} {col}" --base 1 --'),
    (f"{READ}; {SIDE}", '--input "{side} {row} {col}" --'),
    (
        "k = int(input()); x, y = map(int, input().split()); row, col = 2**k - y, x - 1",
        r'--input "{k}\n{col} {y}" --base 1 --',
    ),
    (
        f"k, row, col = (int(input(p)) for p in ('n: ', 'x: ', 'y: ')); {SIDE}; {FROM_1}",
        r'--input "{side}\n{row}\n{col}" --base 1 --',
    ),
    (f"row, col, k = map(int, input().split()); {SIDE}", '--input "{row} {col} {side}" --'),
    ("k, row, col = map(int, sys.argv[1:])", 'main.py "{k}" "{row}" "{col}"'),
]
BOUNDARY_BUG = [*BLOCKS[:3], BLOCKS[3].replace("dr >= tr + s", "dr > tr + s")]


@pytest.mark.parametrize(("read", "options"), READINGS)
def test_the_way_of_reading_is_found_and_then_tested(tromino, student, read, options):
    status, out, _ = tromino("test", "--max-k", 2, "--", *student(read))
    assert status == 0 and options in out and out.endswith("Passed 20 of 20 runs.\n")


@pytest.mark.parametrize(("read", "options"), READINGS[4:6])
def test_the_way_of_reading_is_found_in_spite_of_a_bug_and_crashes(tromino, student, read, options):
    command = student(read, BOUNDARY_BUG, before="assert k != 2 or (row, col) == (0, 0)")
    status, out, _ = tromino("test", "--max-k", 1, "--", *command)
    assert status == 1 and options in out and "`if (dr > tr + s && dc >= tc + s)` should" in out


@pytest.mark.parametrize("k", [2, 3])
def test_a_program_that_reads_only_the_special_square_is_tested_at_its_own_size(
    tromino, student, k
):
    read = f"k = {k}; row, col = map(int, sys.stdin.read().split()[:2])"
    status, out, _ = tromino("test", *student(read))
    assert status == 0 and f"Passed {4**k} of {4**k} runs." in out


def test_a_program_that_reads_only_the_size_is_not_called_faulty(tromino, student):
    command = student("k, row, col = min(int(input().split()[0]), 4), 0, 0")
    assert tromino("test", *command).status == 2


def test_a_program_that_crashes_on_all_but_the_smallest_board_is_still_tested(tromino, student):
    command = student(f"{READ}; {SIDE}; {FROM_1}", before="assert k == 1")
    status, out, _ = tromino("test", "--max-k", 2, *command)
    assert status == 1 and "Passed 4 of 20 runs." in out and "AssertionError" in out


def test_a_bug_that_hides_the_special_square_is_still_tested(tromino, student):
    command = student(before="board[row][col] = board[0][0] = 1")
    status, out, _ = tromino("test", "--max-k", 2, *command)
    assert status == 1 and "do not show how the program counts" in out


def test_a_program_that_asks_until_it_reads_0_is_given_one(tromino, student):
    command = student(after="while sys.stdin.readline().strip() != '0': pass")
    status, out, _ = tromino("test", "--max-k", 1, "--timeout", 1, "--", *command)
    assert status == 0 and r'--input "{k} {row} {col}\n0"' in out


@pytest.mark.parametrize(("judge", "runs"), [("p1228", 4), ("p1911", 4), ("ybt1327", 97)])
def test_a_program_for_a_judge_needs_no_option(tromino, tmp_path, judge, runs):
    """The program looks its answers up, which is quicker than starting Tromino each time."""
    for given in [*inputs(1, judge), *([] if runs > 4 else probes_from_1())]:
        name = " ".join(JUDGES[judge].input_for(given).split())
        (tmp_path / name).write_text("\n".join(JUDGES[judge].answer(given)) + "\n")
    program = (
        "import sys; print(open(sys.argv[1] + '/' + ' '.join(sys.stdin.read().split())).read())"
    )
    status, out, _ = tromino("test", "--max-k", 1, sys.executable, "-ISc", program, tmp_path)
    assert status == 0 and f"Passed {runs} of {runs} runs." in out


def probes_from_1():
    return [Tiling(probe.k, probe.row - 1, probe.col - 1) for probe in PROBES]


def test_input_keeps_a_convention_strict_and_suggests_the_programs_own(tromino, student):
    command = student("k, col, row = map(int, input().split())")
    status, out, _ = tromino("test", "--max-k", 2, "--input", USUAL, "--", *command)
    assert status == 1 and 'tromino test --input "{k} {col} {row}" -- ' in out


def test_a_program_that_reads_in_no_known_way_is_not_called_faulty(tromino, student):
    command = student("print('Reading'); open('input.txt')")
    status, out, _ = tromino("test", *command)
    assert status == 2 and out.startswith("Cannot tell how the program reads its input.")
    assert "| Reading" in out and "FileNotFoundError" in out


@pytest.mark.parametrize(("blocks", "expected"), [(BLOCKS, 0), (BOUNDARY_BUG, 1)])
def test_a_program_that_ignores_its_input_has_its_one_board_checked(
    tromino, student, blocks, expected
):
    command = student("k, row, col = 2, 1, 2", blocks, after="print('Took', time.time(), 's')")
    status, out, _ = tromino("test", *command)
    assert status == expected and out.startswith("The program ignores its input")


def test_a_fixed_board_fails_where_the_input_is_stated(tromino, student):
    status, out, _ = tromino("test", "--max-k", 1, "--input", USUAL, *student("k = row = col = 1"))
    assert status == 1 and "it prints the same every time" in out


def test_a_right_board_with_an_odd_exit_status_passes_with_a_remark(tromino, student):
    status, out, _ = tromino("test", "--max-k", 1, *student(after="sys.exit(10)"))
    assert status == 0 and "ends with status 10" in out


def test_a_failure_counts_only_if_it_repeats_alone(tromino, student, tmp_path):
    saved = repr(str(tmp_path / "result.txt"))
    through_a_file = f"""
with open({saved}, "w") as file: file.write(repr(board))
time.sleep(0.05)
board = eval(open({saved}).read())"""
    status, out, _ = tromino("test", "--max-k", 2, *student(before=through_a_file))
    assert status == 0 and "Passed 20 of 20" in out


def test_the_report_can_go_to_a_file(tromino, student, tmp_path):
    options = ["--max-k", 1, "--format", "csv", "--lang", "zh-Hans", "--input", USUAL]
    assert tromino("test", *options, "-o", tmp_path / "r.csv", *student()) == (0, "", "")
    assert (tmp_path / "r.csv").read_text("utf-8") == tromino("test", *options, *student()).out


def test_the_input_can_be_in_the_arguments(tromino, student):
    command = [*student("k, row, col = map(int, sys.argv[1:])"), "{k}", "{row}", "{col}"]
    status, out, _ = tromino("test", "--max-k", 1, "--format", "json", "--", *command)
    assert status == 0
    assert [run["file"] for run in json.loads(out)] == ["1 0 0", "1 0 1", "1 1 0", "1 1 1"]


def test_a_judge_gives_its_own_input_and_rules(tromino, student):
    command = student("k, x, y = map(int, sys.stdin.read().split()); row, col = 2**k - y, x - 1")
    assert tromino("test", "--max-k", 2, "--judge", "boj14601", *command).status == 0
    command = student(f"{READ}; row -= 1; col -= 1")
    status, out, _ = tromino("test", "--max-k", 1, "--judge", "p1911", *command)
    assert status == 1 and "not numbered as the judge asks" in out and "The cause" not in out


def test_pieces_are_tested_for_every_n(tromino):
    status, out, _ = tromino("test", "--judge", "p1259", "--", "echo", "oooo****--")
    assert status == 1 and "of 97 runs" in out and "(n = 4)" in out


def test_a_crash_fails_its_run_with_the_reason(tromino, student):
    command = student(after="if (k, row, col) == (2, 1, 2): 1 / 0")
    status, out, _ = tromino("test", "--max-k", 2, *command)
    assert status == 1 and "Passed 19 of 20" in out and "ZeroDivisionError" in out
    assert "| " + " ".join(map(str, recursive_grid(2, 1, 2)[0])) in out


@pytest.mark.parametrize(
    ("status", "name"),
    [
        (-11, "Segmentation fault"),
        (0xC0000005, "Segmentation fault"),
        (3221225725, "stack overflow"),
    ],
)
def test_a_crash_has_the_same_name_on_windows(status, name):
    errors = "数组下标越界，程序结束".encode("gbk")
    report, crashed = report_on(Ending(status, None, b"", errors), Task(), 5)
    assert crashed and name in report.headline and "数组下标越界" in report.quotes[-1]


def test_a_program_that_allocates_without_end_is_stopped(tromino, student, monkeypatch):
    monkeypatch.setattr(processes, "MAX_MEMORY_MEGABYTES", 40)
    command = student(
        before="while len(board) < 200: board.append('x' * 2**20 + str(n)); time.sleep(0.005)"
    )
    status, out, _ = tromino("test", "--base", 0, "--judge", "p1911", *command)
    assert status == 1 and "MB of memory" in out and "ended early" in out


def test_constant_crashes_end_the_test(tromino):
    status, out, _ = tromino("test", "--input", USUAL, "sh", "-c", "kill -SEGV $$")
    assert status == 1 and "Segmentation fault" in out and "Runs skipped: 320." in out


def test_endless_output_is_stopped(tromino):
    status, out, _ = tromino("test", "--judge", "p1911", "yes")
    assert status == 1 and "printed more than 16 MB" in out and "ended early" in out


def hanging(tmp_path):
    """A command whose child hangs, and a function that gives the children's ids."""
    ids = tmp_path / "ids"
    ids.touch()
    command = ["sh", "-c", 'sleep 60 & echo $! >> "$0"; wait', str(ids)]
    return command, lambda: [int(line) for line in ids.read_text().split()]


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_hang_leaves_no_process(tromino, tmp_path):
    command, children = hanging(tmp_path)
    status, out, _ = tromino("test", "--timeout", 0.3, "--input", USUAL, *command)
    assert status == 1 and "still running after 0.3 s" in out
    assert children() and until(lambda: all(map(is_gone, children())))


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGQUIT"])
def test_an_interrupt_is_quiet_and_leaves_no_process(tmp_path, name):
    sent = signal.Signals[name]
    command, children = hanging(tmp_path)
    with subprocess.Popen(
        [*TROMINO, "test", "--timeout", "60", *command],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(sent, signal.SIG_DFL),
    ) as test:
        assert until(children)
        test.send_signal(sent)
        assert test.wait(20) == 128 + sent and not test.stderr.read().strip()
    assert until(lambda: all(map(is_gone, children())))


def test_ctrl_z_leaves_nothing_running_and_the_test_goes_on_afterwards(tmp_path):
    command, children = hanging(tmp_path)
    with subprocess.Popen([*TROMINO, "test", "--timeout", "60", *command]) as test:
        try:
            [first] = until(children)
            test.send_signal(signal.SIGTSTP)
            assert until(lambda: psutil.Process(test.pid).status() == psutil.STATUS_STOPPED)
            assert until(lambda: is_gone(first))
            test.send_signal(signal.SIGCONT)
            assert until(lambda: len(children()) == 2)
        finally:
            test.send_signal(signal.SIGCONT)
            test.terminate()


def test_labels_that_prove_nothing_are_undecided(tromino, student):
    command = student(before="board = [[min(n, 1) for n in line] for line in board]")
    status, out, _ = tromino("test", "--max-k", 2, *command)
    assert status == 2 and "Undecided: 16." in out


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["no-such-program"], "Cannot start no-such-program"),
        (["python main.py"], "without quotation marks"),
        (["--input", "{k} {x}", "true"], "--input has {x}"),
        (["--input", "'{k}", "{row}", "{col}'", "true"], "in double quotes"),
        (["true", "-encodedCommand", "awA=", "-inputFormat", "xml"], "in double quotes"),
        (["--timeout", "nan", "true"], "--timeout must be"),
        (["--judge", "boj14601", "--max-k", "8", "true"], "up to k = 7"),
    ],
)
def test_a_test_that_cannot_start_says_why(tromino, arguments, reason):
    status, out, err = tromino("test", *arguments)
    assert (status, out) == (2, "") and reason in err
