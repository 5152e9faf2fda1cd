import os
import socket
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest
from PIL import Image

from scripts.harness import TROMINO, serving
from tests.reference import tiles_of
from webapp.drawing.exports import Export


def numbers(text):
    return [list(map(int, line.split())) for line in text.splitlines()]


def test_solve_prints_the_textbook_board(tromino):
    assert tromino("solve", 3, 3, 4).out == (
        " 3  3  4  4  8  8  9  9 \n"
        " 3  2  2  4  8  7  7  9 \n"
        " 5  2  6  6 10 10  7 11 \n"
        " 5  5  6  1 -1 10 11 11 \n"
        "13 13 14  1  1 18 19 19 \n"
        "13 12 14 14 18 18 17 19 \n"
        "15 12 12 16 20 17 17 21 \n"
        "15 15 16 16 20 20 21 21 \n"
    )


@pytest.mark.parametrize("ending", ["png", "svg", "gif", "txt", "csv", "json"])
def test_the_files_ending_picks_the_same_download_as_the_page(tromino, client, tmp_path, ending):
    file = tmp_path / f"board.{ending.upper()}"
    assert tromino("solve", 2, 1, 0, "--step", 3, "--order", "levels", "-o", file).status == 0
    assert (
        file.read_bytes() == client.get(f"/board.{ending}?k=2&row=1&col=0&step=3&order=levels").data
    )


@pytest.mark.slow
def test_the_largest_png(tromino, tmp_path):
    assert tromino("solve", 13, 1, 2, "-o", tmp_path / "a.png").status == 0
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (8192, 8192)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve 3 -1 4", "row must be a whole number from 0 to 7, not “-1”."),
        ("solve 21 0 0", "k must be a whole number from 0 to 20"),
        ("solve 14 0 0", "TXT goes up to k = 13."),
        ("solve 3 0 0 --order spiral", "order must be one of rows, columns, levels"),
        ("solve 3 0 0 -o a.bmp", "format must be one of"),
        ("solve 10 0 0 --cell 9 --format png", "cell=8 or less"),
        ("solve 3 0", "Missing argument 'COL'"),
        ("solve 3 0 0 -o no/such/folder.txt", "Cannot write"),
        ("check no-such-file", "no-such-file"),
        ("pieces 101", "from 1 to 100"),
        ("pieces 9 --shortest", "from 1 to 8"),
        ("pieces --start oo**-x", "start must be a row"),
        ("serve --port 70000", "--port"),
        ("serve --public-url school", "--public-url must look like"),
    ],
)
def test_unusable_input_gets_one_line_and_status_2(tromino, arguments, message):
    status, out, err = tromino(*arguments.split())
    assert (status, out, err.count("\n"), message in err) == (2, "", 1, True)


def test_a_failed_command_leaves_the_file_as_it_was(tromino, tmp_path, monkeypatch):
    def fill_the_disk(*_):
        yield b"the first rows"
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Export, "chunks", fill_the_disk)
    (file := tmp_path / "board.txt").write_text("earlier")
    assert tromino("solve", 3, 0, 0, "-o", file).status == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_closed_pipe_ends_the_command_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*TROMINO, "solve", "10", "0", "0"], **pipes) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_long_command_shows_progress_on_a_terminal(tmp_path):
    ours, theirs = os.openpty()
    command = [*TROMINO, "solve", "11", "0", "0", "-o", tmp_path / "a.txt"]
    with subprocess.Popen(command, stderr=theirs):
        shown = b""
        while b"%" not in shown:
            shown += os.read(ours, 100)
    assert b"[" in shown


def test_solve_does_not_import_flask(tmp_path):
    command = [sys.executable, "-X", "importtime", *TROMINO[1:], "solve", "2", "0", "0"]
    imports = subprocess.run([*command, "-o", tmp_path / "a.png"], capture_output=True).stderr
    assert (b"PIL" in imports, b"flask" in imports) == (True, False)


@pytest.mark.slow
def test_a_command_that_draws_nothing_does_not_import_numpy():
    command = [sys.executable, "-X", "importtime", *TROMINO[1:], "pieces", "4"]
    imports = subprocess.run(command, capture_output=True, check=True).stderr
    assert (b"click" in imports, b"numpy" in imports) == (True, False)


def test_a_port_that_was_asked_for_and_is_busy_is_explained(tromino):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = tromino("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (status, "Leave out --port" in err) == (2, True)


@pytest.mark.slow
def test_two_plain_servers_find_a_port_each_and_open_the_browser(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "echo opened %s")
    servers, urls = [], []
    try:
        for _ in range(2):
            servers.append(subprocess.Popen(TROMINO, stdout=subprocess.PIPE, text=True))
            lines = [servers[-1].stdout.readline() for _ in range(3)]
            urls.append(lines[2].removeprefix("opened ").strip())
            assert urls[-1].startswith("http://127.0.0.1:")
            assert urls[-1] in lines[0]
        assert [urlopen(url).status for url in set(urls)] == [200, 200]
    finally:
        for server in servers:
            server.terminate()
            server.communicate()


def test_p1228_lists_the_published_tiles(tromino):
    published = (
        "551 224 114 143 412 441 273 154 183 363 481 722 514 632 812 841 771 661 583 852 881"
    )
    lines = tromino("judge", "p1228", stdin="3    \r\n3 3  \r\n").out.splitlines()
    assert lines == [" ".join(tile) for tile in published.split()]


def test_p1911_numbers_tiles_as_a_scan_meets_them(tromino):
    lines = tromino("judge", "p1911", stdin="4 1 3").out.splitlines()
    assert lines[0] == "1 1 0 2 3 3 4 4 5 5 6 6 7 7 8 8"
    assert lines[8] == "44 44 45 45 46 46 47 43 43 48 49 49 50 50 51 51"
    assert list(dict.fromkeys(" ".join(lines).split())) == ["1", "0", *map(str, range(2, 86))]


def test_boj_counts_rows_from_the_bottom(tromino):
    published = [[4, 4, 5, 5], [4, 3, 3, 5], [1, 3, -1, 2], [1, 1, 2, 2]]
    assert tiles_of(numbers(tromino("judge", "boj14601", stdin="2\n3 2").out)) == tiles_of(
        published
    )


def test_the_pieces_judges_print_the_published_rows(tromino):
    rows = tromino("judge", "p1259", stdin="7").out.splitlines()
    assert rows[:3] == ["ooooooo*******--", "oooooo--******o*", "oooooo******--o*"]
    assert rows[7:] == [
        "ooo--***o*o*o*o*",
        "ooo*o**--*o*o*o*",
        "o--*o**oo*o*o*o*",
        "o*o*o*--o*o*o*o*",
        "--o*o*o*o*o*o*o*",
    ]
    labelled = tromino("judge", "ybt1327", stdin="7").out.splitlines()
    assert labelled[9:11] == ["step 9:o--*o**oo*o*o*o*", "step10:o*o*o*--o*o*o*o*"]
    assert tromino("pieces", 7).out.split() == rows


@pytest.mark.parametrize(
    ("arguments", "status", "moves"),
    [
        ("7 --shortest", 0, 8),
        ("3 --rule single", 0, 15),
        ("--start ○●○__ --goal __OOB", 0, 1),
        ("3", 1, -1),
    ],
)
def test_pieces_searches(tromino, arguments, status, moves):
    outcome = tromino("pieces", *arguments.split())
    assert (outcome.status, len(outcome.out.split()) - 1) == (status, moves)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
def test_a_terminated_command_leaves_no_draft(tmp_path):
    with subprocess.Popen([*TROMINO, "solve", "13", "0", "0", "-o", tmp_path / "a.txt"]) as process:
        while process.poll() is None and not any(tmp_path.iterdir()):
            time.sleep(0.005)
        process.terminate()
    assert (process.returncode, list(tmp_path.iterdir())) == (143, [])


@pytest.mark.slow
def test_a_students_files_in_the_current_folder_are_never_run(tmp_path, monkeypatch):
    for name in ("solver", "random", "pickle", "click", "queue", "signal"):
        (tmp_path / f"{name}.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(tmp_path)
    with serving() as server:
        assert urlopen(server.url + "board.gif?k=3").read(3) == b"GIF"
    assert not (tmp_path / "ran").exists()


def test_the_test_command_passes_a_right_board_and_fails_the_rest(tromino):
    program = [sys.executable, "-IS", "-c", "print('-1 1'); print('1 1')"]
    status, out, _ = tromino("test", "--max-k", 1, "--input", "{k} {row} {col}", "--", *program)
    assert (status, "Passed 1 of 4 runs." in out) == (1, True)
