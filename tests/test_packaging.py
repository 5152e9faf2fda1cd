import os
import shutil
import subprocess
import sys

import pytest
from pptx import Presentation

from webapp import ROOT

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation"]
TRY_IT = """
import webapp.app
client = webapp.app.create_app().test_client()
print(webapp.__file__)
pages = ["/?lang=zh&tab=code", "/page.css", "/static/vendor/htmx.LICENSE", "/lesson", "/lab"]
for address in [*pages, "/board.png", "/lesson.html", "/lab/starter"]:
    print(client.get(address).status_code)
"""


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_runs_outside_the_checkout(source, tmp_path, visit):
    if source == "wheel":
        subprocess.run([*PIP, "wheel", *OFFLINE, "-w", tmp_path, ROOT], check=True)
        [package] = tmp_path.glob("*.whl")
    else:
        # The working tree as git would have it, so that an ignored file is missed here too.
        clone = shutil.copytree(
            ROOT, tmp_path / "clone", ignore=shutil.ignore_patterns(".venv", ".git")
        )
        author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        for step in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Test"]):
            subprocess.run(["git", *step], cwd=clone, check=True)
        package = f"git+{clone.as_uri()}"
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, package], check=True)
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "text": True}
    path, *statuses = subprocess.check_output(
        [sys.executable, "-c", TRY_IT], **options
    ).splitlines()
    assert (path.startswith(str(site)), statuses) == (True, ["200"] * 8)

    def tromino(*arguments):
        return subprocess.check_output([site / "bin" / "tromino", *arguments], **options)

    assert tromino("solve", "0", "0", "0") == "-1 \n"
    tromino("lesson", "-o", "lesson.pptx")
    assert len(Presentation(tmp_path / "lesson.pptx").slides) > 50
    (tmp_path / "homework.c").write_text(
        visit("/?tab=code&code=c").html.css_first("#source").text(), "utf-8"
    )
    assert "\nhomework.c,0," in tromino("check", "homework.c", "--format", "csv")
