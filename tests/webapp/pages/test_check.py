import csv
import io
import random
from base64 import b64decode
from itertools import count, product
from threading import Barrier

import pytest
from pebble import ProcessExpired

from tests.hand_ins import BUGGY, BUGGY_LINE, DOCX, PROGRAM, zipped
from tests.printouts import lines
from tests.reference import recursive_grid
from webapp.drawing.palette import WRONG as WRONG_COLOUR
from webapp.homework.judges import JUDGES, answer
from webapp.homework.printout import MAX_FILES
from webapp.inputs.source import packed
from webapp.pages import check
from webapp.web import heavy

RIGHT = lines(recursive_grid(3, 1, 5))
WRONG = RIGHT.replace("21 21", "21 0")
VALID, FAULTY = "A valid tiling of the 8 × 8 board.", "Not a valid tiling of the 8 × 8 board."


def upload(text, name="out.txt"):
    return io.BytesIO(text.encode() if isinstance(text, str) else text), name


def form_of(page):
    """What a browser would send again, with no new file chosen."""
    fields = page.html.css("#state input[name]:not([type=file])")
    form = {field.attributes["name"]: field.attributes["value"] or "" for field in fields}
    for select in page.html.css("#state select"):
        chosen = select.css_first("[selected]").attributes["value"] or ""
        form.setdefault(select.attributes["name"], []).append(chosen)
    return form | {"text": page.html.css_first("textarea").text()}


def test_pasted_text_stays_in_the_box_and_stays_text(submit):
    text = "\n</textarea><b>x</b>\n1 1\n1 <\n"
    page = submit(text=text, do="lang=zh-Hans")
    assert page.html.css_first("textarea").text() == text
    assert page.html.css("main b") == []
    assert page.text("h1") == "这是 2 × 2 棋盘的合法覆盖。"


def test_a_new_file_replaces_only_one_of_its_own_name(submit):
    first = submit(file=upload(RIGHT, "ann.txt"))
    second = submit(**form_of(first), file=upload(WRONG, "ann.txt"))
    again = submit(**form_of(second), do="theme=dark")
    assert [page.text("h1") for page in (first, second, again)] == [VALID, FAULTY, FAULTY]
    assert (again.text(".source"), "ann.txt" in second.text(".replaced")) == ("ann.txt", True)
    late = submit(**form_of(again), file=upload(RIGHT, "bo.txt"))
    assert (late.texts("tbody th"), late.texts(".status")) == (["ann", "bo"], ["Faulty", "Valid"])
    assert submit(**form_of(late), forget="ann.txt").text("h1") == VALID
    assert submit(**form_of(late), forget="").text("#verdict") == ""


def test_the_box_and_a_file_are_both_checked(submit):
    page = submit(text=WRONG, file=upload(RIGHT))
    assert page.texts(".file") == ["Pasted text", "out.txt"]
    assert page.texts(".status") == ["Faulty", "Valid"]


def test_a_link_carries_the_expected_input(visit, submit):
    form = form_of(visit("/check?k=3&row=1&col=5&base=1"))
    assert (form["do.row"], form["do.col"]) == ("2", "6")
    assert submit(**form | {"text": RIGHT}).text("h1") == VALID
    page = submit(**form | {"text": lines(recursive_grid(3, 5, 1))}, do="base=0")
    assert "should be (1, 5), not (5, 1). That is transposed" in page.text(".notes")
    assert page.attributes("#expected a", "href") == ["/check?k=3&row=1&col=5"]


def test_a_mistyped_input_gets_no_verdict(visit, submit):
    typed = {"do.k": "3", "do.row": "8", "do.col": "1", "text": RIGHT}
    page = submit(**form_of(visit("/check")) | typed)
    assert (page.status, page.text("#verdict")) == (400, "")
    assert page.text("#problem") == "Row must be a whole number from 0 to 7, not “8”."
    assert form_of(page).items() >= (typed | {"do.k": ["3"]}).items()
    assert submit(**form_of(page) | {"do.k": ""}).text("#problem").startswith("Choose the size")
    assert visit("/check?k=3&row=1").status == 400


@pytest.mark.parametrize(("judge", "given"), [("p1228", "2 2 1"), ("boj14601", "2 1 2")])
def test_with_a_judge_the_fields_count_as_it_does(visit, submit, judge, given):
    typed = {"do.judge": judge, "do.k": "2", "do.row": "2", "do.col": "1"}
    page = submit(**form_of(visit("/check")) | typed | {"text": "\n".join(answer(judge, given))})
    assert page.text("h1") == "A valid tiling of the 4 × 4 board."
    assert (form_of(page)["do.row"], form_of(page)["do.col"]) == ("2", "1")


def csv_rows(page):
    [link] = page.attributes("[download]", "href")
    return list(csv.DictReader(b64decode(link.split(",")[1]).decode("utf-8-sig").splitlines()))


def test_a_class_gets_a_table_and_a_csv(submit):
    files = {"张三.txt": RIGHT, "=1+1": WRONG, "<b>.txt": "Segmentation fault", "bo.docx": DOCX}
    page = submit(file=[upload(text, name) for name, text in files.items()], k=3, row=1, col=5)
    assert page.texts("tbody th") == ["张三", "=1+1", "<b>", "bo"]
    assert page.texts(".status") == ["Valid", "Faulty", "Unreadable", "Unreadable"]
    assert [row["file"] for row in csv_rows(page)] == ["张三.txt", "'=1+1", "<b>.txt", "bo.docx"]
    opened = submit(**form_of(page), open="=1+1")
    assert (opened.text("h1"), len(opened.html.css(".squares span"))) == (FAULTY, 64)
    assert submit(**form_of(opened), do="theme=dark").text("h1") == FAULTY
    assert submit(**form_of(opened), open="").texts(".status") == page.texts(".status")


def test_a_class_is_marked_a_few_at_a_time_and_nobody_twice(submit, monkeypatch):
    jobs, clock = [], count()
    monkeypatch.setattr(heavy, "run", lambda job, *given, large: jobs.append(1) or job(*given))
    monkeypatch.setattr(check.table, "monotonic", lambda: 10 * next(clock))
    page = submit(file=upload(zipped({f"{n}.txt": RIGHT for n in range(5)}), "class.zip"))
    assert (page.text(".progress label"), page.html.css("[download]")) == (
        "Students checked: 2 of 5",
        [],
    )
    page = submit(**form_of(submit(**form_of(page))))
    assert (page.html.css("#go-on"), len(csv_rows(page)), len(jobs)) == ([], 5, 5)
    stricter = submit(**form_of(page) | {"do.k": "3", "do.row": "0", "do.col": "0"})
    assert stricter.texts(".status") == ["Faulty", "Faulty"]


def test_a_large_class_is_shared_by_two_workers_in_one_language(submit, monkeypatch):
    both_at_work = Barrier(2, timeout=30)

    def run(job, *given, large=True):
        both_at_work.wait()
        return job(*given)

    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr(heavy, "run", run)
    monkeypatch.setattr(heavy, "run_on_spare", run)
    names = [f"s{n}" for n in range(16)]
    rows = csv_rows(submit(file=[upload(RIGHT, name) for name in names], do="lang=zh-Hans"))
    assert [row["student"] for row in rows] == names
    [verdict] = {row["verdict"] for row in rows}
    assert "棋盘" in verdict


def test_a_student_whose_work_stops_the_worker_costs_one_row(submit, monkeypatch):
    def run(job, hand_in, task, large):
        if hand_in.student == "ann":
            raise heavy.TooLong("That was stopped.")
        if hand_in.student == "cy":
            raise heavy.Busy from ProcessExpired("Out of memory")
        return job(hand_in, task)

    monkeypatch.setattr(heavy, "run", run)
    page = submit(file=[upload(RIGHT, name) for name in ("ann", "cy", "bo")])
    assert page.texts(".status") == ["Unreadable", "Unreadable", "Valid"]


@pytest.mark.slow
def test_a_class_of_programs_has_its_lines_traces_and_commonest_bug(submit, visit):
    export = {"ann/a.c": BUGGY, "bo/b.c": PROGRAM, "cy/c.c": BUGGY, "di/report.docx": DOCX}
    page = submit(file=upload(zipped(export), "class.zip"))
    line = str(BUGGY_LINE)
    rows = [(row["student"], row["status"], row["line"]) for row in csv_rows(page)]
    assert rows == [("ann", "1", line), ("bo", "0", ""), ("cy", "1", line), ("di", "2", "")]
    assert page.texts(".bugs li") == ["2 A wrong condition ann · cy"]
    traced = visit(page.attributes("tbody a", "href")[0])
    assert line in traced.attributes(".listing .wrong", "data-line")


@pytest.mark.slow
def test_a_faulty_program_shows_its_line_its_failure_and_a_hidden_fix(submit):
    page = submit(file=upload(BUGGY, "cover.c"))
    assert page.text(".eyebrow") == "Bug found · cover.c"
    assert page.attributes("#listing .wrong", "data-line") == [str(BUGGY_LINE)]
    assert "2 × 2, with the special square (1, 1)" in page.text("figcaption")
    assert page.texts(".maps span") == ["2 × 2", "4 × 4", "8 × 8", "16 × 16"]
    assert "dr >= tr + s && dc >= tc + s" in page.text(".fix:not([open]) ins")
    editing = submit(**form_of(page), edit="")
    assert (form_of(editing)["text"], form_of(editing)["kept"]) == (BUGGY, "")
    assert submit(**form_of(editing) | {"text": PROGRAM}).text(".eyebrow") == "Valid"


@pytest.mark.slow
def test_a_student_can_say_what_the_parameters_mean(submit):
    # With three bugs, no way of calling it proves itself.
    text = PROGRAM.replace("- 1] = t;", "- 2] = t;").replace("[tc + s] = t;", "[tc] = t;")
    text = text.replace("size == 1", "size == 2").replace("dr >= tr", "dr > tr")
    asked = submit(text=text)
    assert asked.texts(".roles code") == ["tr", "tc", "dr", "dc", "size"]
    assert submit(**form_of(asked), do="theme=dark").text(".eyebrow") == "Undecided"
    roles = {"role": ["top", "left", "row", "col", "side"], "stated": "tr tc dr dc size"}
    told = submit(**form_of(asked) | roles)
    assert told.text(".eyebrow") == "Bug found"
    renamed = submit(**form_of(told) | {"text": text.replace("size", "n")})
    assert renamed.text(".eyebrow") == "Undecided"


def test_a_link_from_the_trace_fills_the_box(visit):
    assert form_of(visit(f"/check?source={packed(BUGGY)}"))["text"] == BUGGY


def test_a_cause_leads_to_its_moment_line_by_line(submit, visit):
    grid = [[1 if n == 1 else min(n, 0) for n in row] for row in recursive_grid(2, 0, 1)]
    page = submit(text=lines(grid))
    link = page.attributes(".causes a", "href")[0]
    assert link.startswith("/trace?k=2&row=0&col=1&")
    assert visit(link).status == 200


def test_every_judge_is_offered_and_rows_are_quoted_in_fixed_type(submit):
    page = submit(text="\n".join(f"> {row}" for row in answer("p1259", "4")), judge="p1259")
    assert page.attributes('[name="do.judge"] option', "value")[1:] == list(JUDGES)
    assert page.text("pre") == "printed: > oooo****-- expected: oooo****--"


def test_a_damaged_copy_is_refused(submit):
    for kept in ("YQ==.YWJj", "é.é", "a.b"):
        assert submit(kept=kept).status == 400


@pytest.mark.parametrize(
    "body", [b"junk", b'--b\r\nContent-Disposition: form-data; name="text"\r\n\r\n1 1\n1 -1']
)
def test_a_form_that_was_cut_off_is_refused(client, body):
    reply = client.post("/check", data=body, content_type="multipart/form-data; boundary=b")
    assert reply.status_code == 400


@pytest.mark.slow
def test_the_largest_board_is_kept_and_its_faults_are_found(tromino, submit):
    text = tromino("solve", 10, 700, 31).out.replace(" 349525 \n", "      0 \n")
    first = submit(text=text)
    form = form_of(first)
    assert len(form["text"] + form["kept"]) < len(text) / 2
    for page in (first, submit(**form, do="theme=dark")):
        assert page.text("h1") == "Not a valid tiling of the 1024 × 1024 board."
        assert sorted(row for row, _col in faults(page.html)) == [1022, 1023, 1023]


@pytest.mark.slow
def test_too_much_input_is_refused(submit):
    page = submit(file=upload("1" * (17 << 20)))
    assert (page.status, "16 MB" in page.text("#problem")) == (400, True)
    page = submit(file=upload("1" * (150 << 20)))
    assert (page.status, "128 MB" in page.text(".problem")) == (413, True)
    page = submit(file=[upload(RIGHT) for _file in range(MAX_FILES + 1)])
    assert page.text("#problem") == f"Check at most {MAX_FILES:,} files at a time."


@pytest.mark.slow
def test_what_the_page_cannot_hold_is_said(submit):
    page = submit(file=upload(random.Random(0).randbytes(4 << 20).hex() + "\n" + RIGHT))
    assert (page.text("h1"), form_of(page)["kept"]) == (VALID, "")
    assert "too much for this page to hold" in page.text("#entry .warning")


def drawn_squares(parent):
    spans = parent.css(".squares span")
    return {(int(s.attributes["data-row"]), int(s.attributes["data-col"])): s for s in spans}


def faults(parent):
    return {at for at, span in drawn_squares(parent).items() if f"c{WRONG_COLOUR}" in classes(span)}


def classes(span):
    return (span.attributes.get("class") or "").split()


def assert_drawn(parent, grid, spoilt):
    """Each square has its own label, and just the spoilt ones are red."""
    squares = drawn_squares(parent)
    assert faults(parent) == spoilt & set(squares)
    for (row, col), span in squares.items():
        assert span.text() == ("" if grid[row][col] == -1 else str(grid[row][col]))


def spoil(grid, number):
    """Leave one square of a tile unwritten, and return its squares."""
    squares = {(r, c) for r, line in enumerate(grid) for c, n in enumerate(line) if n == number}
    row, col = max(squares)
    grid[row][col] = 0
    return squares


def test_the_board_is_drawn_as_it_was_printed(submit):
    grid = recursive_grid(3, 1, 5)
    spoilt = spoil(grid, 9) | spoil(grid, 14)
    html = submit(text=lines(grid)).html
    assert set(drawn_squares(html)) == set(product(range(8), repeat=2))
    assert_drawn(html, grid, spoilt)


@pytest.mark.parametrize("base", [0, 1])
def test_a_large_board_has_a_beacon_on_its_fault_and_a_close_up_of_it(submit, base):
    grid = recursive_grid(6, 9, 40)
    spoilt = spoil(grid, 800) | spoil(grid, 801)
    whole, close_up = submit(text=lines(grid), base=base).html.css("article .scene")
    squares, ring = drawn_squares(close_up), whole.css_first(".marks rect").attributes
    centre = tuple(int(float(ring[at]) + float(ring["width"]) / 2) for at in "yx")
    assert centre == min(spoilt)
    assert centre in squares
    assert_drawn(close_up, grid, spoilt)
    labels = [close_up.css_first(f".axis.{axis} text").text() for axis in ("rows", "columns")]
    assert labels == [str(at + base) for at in min(squares)]


def test_each_of_several_boards_is_drawn(submit):
    boards = submit(text=f"{RIGHT}\n\n{WRONG}").html.css("article .scene")
    assert [bool(faults(board)) for board in boards] == [False, True]


@pytest.mark.slow
def test_as_many_files_as_are_allowed_are_kept_through_a_change_of_setting(submit, monkeypatch):
    monkeypatch.setattr(heavy, "run", lambda job, *given, large: job(*given))
    monkeypatch.setattr(heavy, "run_on_spare", lambda job, *given: job(*given))
    names = [f"{n}.txt" for n in range(MAX_FILES)]
    first = submit(file=[upload("1 1\n1 -1", name) for name in names])
    assert submit(**form_of(first), do="theme=dark").texts(".file") == names


def test_a_busy_server_keeps_what_was_pasted_for_another_try(submit, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(heavy, "MAX_WAITING", 0)
        busy = submit(text=f"Not checked before\n{RIGHT}")
    assert (busy.status, "The server is busy" in busy.text("main")) == (503, True)
    assert submit(**form_of(busy)).text("h1") == VALID
