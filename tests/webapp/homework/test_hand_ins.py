"""Programs, folders and zips on the command line."""

import csv
import json
import os
import sys
import zipfile
from pathlib import Path

import pytest

from tests.hand_ins import BUGGY, BUGGY_LINE, DOCX, PROGRAM, zipped
from tests.printouts import lines
from tests.reference import recursive_grid
from webapp.homework import archives, work

RIGHT = lines(recursive_grid(2, 1, 2))
WRONG = RIGHT.replace("5 5", "5 0")


@pytest.fixture
def marked(tromino, tmp_path, monkeypatch):
    """Save the files, check those at the top, and return some columns of each row."""
    monkeypatch.chdir(tmp_path)

    def marked(files, columns=("student", "status")):
        for name, data in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
        chosen = dict.fromkeys(name.split("/")[0] for name in files)
        rows = json.loads(tromino("check", *chosen, "--format", "json").out)
        return [tuple(row[column] for column in columns) for row in rows]

    return marked


@pytest.mark.slow
def test_a_program_is_told_from_a_printout_by_its_text(marked):
    files = {"ann.txt": PROGRAM, "bo.c": f"// 棋盘覆盖{BUGGY}".encode("gbk"), "cy.c": RIGHT}
    assert marked(files, ("student", "status", "line", "side")) == [
        ("ann", 0, "", None),
        ("bo", 1, str(BUGGY_LINE), 2),
        ("cy", 0, "", 4),
    ]


def test_a_moodle_export(marked):
    export = {
        "Ann Lee_101_assignsubmission_file_/out.txt": RIGHT,
        "Ann Lee_101_assignsubmission_file_/README.txt": "Run it with make.",
        "Ann Lee_101_assignsubmission_file_/a.out": b"\x7fELF",
        "Ann Lee_102_assignsubmission_file_out.txt": WRONG,
        "Bo Wu_103_assignsubmission_file/hw.zip": zipped({"hw/a.txt": RIGHT, "hw/b.txt": WRONG}),
        "Cy_104_assignsubmission_onlinetext_/onlinetext.html": "<p>Sorry</p>",
        "Di_105_assignsubmission_file_/": "",
        "__MACOSX/Ann Lee_101_assignsubmission_file_/._out.txt": b"\0\5\x16\7",
    }
    assert marked({"export.zip": zipped(export)}) == [
        ("Ann Lee", 0),
        ("Ann Lee", 1),
        ("Bo Wu", 0),
        ("Bo Wu", 1),
        ("Cy", 2),
        ("Di", 2),
    ]


def test_a_canvas_export(marked):
    export = {
        "leeann_1001_555001_out.txt": RIGHT,
        "leeann_1001_555002_my_report.docx": DOCX,
        "wubo_LATE_1002_555003_out-1.txt": WRONG,
        "xucy_1003_555004_shot.png": b"\x89PNG",
    }
    rows = marked({"submissions.zip": zipped(export)})
    assert rows == [("leeann", 0), ("wubo", 1), ("xucy", 2)]


def test_a_chaoxing_export_with_gbk_names(marked):
    export = {
        "算法1班-作业3/20230001-张三.zip": zipped({"报告.doc": b"", "附件/结果.txt": RIGHT}, "gbk"),
        "算法1班-作业3/20230002-李四.zip": zipped({"实验报告.docx": DOCX}, "gbk"),
        "算法1班-作业3/20230003-王五.doc": b"",
        "算法1班-作业3/20230004-赵六.zip": b"PK\x03\x04 cut off",
    }
    rows = marked({"附件.zip": zipped(export, "gbk")}, ("student", "status", "verdict"))
    assert [row[:2] for row in rows] == [
        ("20230001-张三", 0),
        ("20230002-李四", 2),
        ("20230003-王五", 2),
        ("20230004-赵六", 2),
    ]
    assert "only 实验报告.docx" in rows[1][2]
    assert "damaged" in rows[3][2]


def test_a_folder_for_each_student_with_build_output_beside_the_work(marked):
    files = {
        "class/ann/out.txt": RIGHT,
        "class/ann/CMakeFiles/log.txt": WRONG,
        "class/ann/util.h": "#include <stdio.h>\nvoid show(int n) { }",
        "class/ann/.git/x.txt": WRONG,
        "class/bo.zip": zipped({"out.txt": WRONG}),
        "class/cy/work.rar": b"Rar!\x1a",
    }
    assert marked(files) == [("bo", 1), ("ann", 0), ("cy", 2)]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
def test_a_folder_whose_names_are_in_gbk(marked):
    files = {os.fsdecode(f"class/{name}/a.txt".encode("gbk")): RIGHT for name in ("李四", "张三")}
    assert marked(files) == [("李四", 0), ("张三", 0)]


def test_a_late_zip_beside_the_class_is_one_student(marked):
    export = {f"2023000{n}.zip": zipped({"out.txt": RIGHT}) for n in (1, 2)}
    late = zipped({"out.txt": WRONG, "report.docx": DOCX})
    rows = marked({"class.zip": zipped(export), "20230003.zip": late})
    assert rows == [("20230001", 0), ("20230002", 0), ("20230003", 1)]


def test_a_file_that_cannot_be_unpacked_costs_only_its_own_row(marked):
    locked = bytearray(zipped({"out.txt": RIGHT}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    export = {
        "ann.zip": zipped({"a.zip": zipped({"b.zip": zipped({"out.txt": RIGHT})})}),
        "bo.zip": bytes(locked),
        "cy.zip": zipped({"out.txt": RIGHT}, method=zipfile.ZIP_BZIP2),
        "di.zip": zipped({"out.txt": "1" * 17 * 2**20}),
        "ed.zip": zipped({}),
        "fa.txt": RIGHT,
    }
    rows = marked({"class.zip": zipped(export)}, ("verdict",))
    expected = ["only 3 deep", "password", "unusual compression", "16 MB", "empty", "A valid"]
    assert [words in verdict for words, (verdict,) in zip(expected, rows, strict=True)] == [
        True
    ] * 6


def test_a_fault_in_the_checker_costs_only_its_own_row(marked, monkeypatch):
    monkeypatch.setattr(work, "language_of", lambda text: text == "x" and 1 / 0)
    assert marked({"ann.txt": "x", "bo.txt": RIGHT}) == [("ann", 2), ("bo", 0)]


@pytest.mark.parametrize("left", [{"bytes_left": 1000}, {"entries_left": 20}])
def test_a_zip_past_the_limits_is_refused(tmp_path, left):
    path = tmp_path / "class.zip"
    path.write_bytes(zipped({"a.zip": zipped({f"{n}.txt": RIGHT for n in range(40)})}))
    with pytest.raises(archives.InputError, match="too much to unpack"):
        archives.Unpacker(**left).from_disk(str(path))


def test_the_report_is_saved_for_excel_and_is_not_marked_the_next_time(tromino, tmp_path):
    for name in ("张三", "李四"):
        (tmp_path / f"{name}.txt").write_text(RIGHT)
    report = tmp_path / "marks.csv"
    for _run in range(2):
        assert tromino("check", tmp_path, "-o", report, "--lang", "zh-Hans")[:2] == (0, "")
    assert report.read_bytes().startswith(b"\xef\xbb\xbffile,status,")
    rows = csv.DictReader(report.read_text("utf-8-sig").splitlines())
    assert [row["student"] for row in rows] == ["张三", "李四"]


def test_the_report_never_replaces_a_file_that_was_named(tromino, tmp_path):
    path = tmp_path / "ann.txt"
    path.write_text(RIGHT)
    assert (tromino("check", path, "-o", path).status, path.read_text()) == (2, RIGHT)


@pytest.mark.slow
def test_a_class_is_marked_in_order_and_its_commonest_bug_is_counted(tromino, tmp_path):
    for n in range(20):
        (tmp_path / f"{n:02}.c").write_text(BUGGY if n in (3, 11) else RIGHT)
    *rows, title, bug, tally = tromino("check", tmp_path).out.splitlines()
    assert [n for n, row in enumerate(rows) if row[0] == "1"] == [3, 11]
    assert (title, bug.split(maxsplit=1)) == ("The commonest bugs", ["2", "A wrong condition"])
    assert tally.startswith("Valid: 18. Faulty: 2.")
