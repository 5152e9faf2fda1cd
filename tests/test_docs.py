import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from tests.pages import PAGES
from webapp import ROOT, cli
from webapp.inputs.query import Query

DOCS = {
    path: path.read_text("utf-8")
    for path in [*ROOT.glob("README*.md"), *(ROOT / "docs").glob("*.md")]
}
EVERYTHING = "\n".join(DOCS.values())
EXAMPLES = [
    example
    for block in re.findall(r"```console\n(.*?)```", EVERYTHING, re.DOTALL)
    for example in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE)
]


@pytest.mark.parametrize(("command", "output"), EXAMPLES)
@pytest.mark.slow
def test_a_command_prints_what_the_docs_say(command, output, tmp_path):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = subprocess.check_output(command, shell=True, cwd=tmp_path, env=env, text=True)
    assert [line.rstrip() for line in printed.splitlines()] == output.splitlines()


@pytest.mark.parametrize("name", [path.name for path, text in DOCS.items() if ">>> " in text])
def test_the_python_examples(name):
    results = doctest.testfile(str(ROOT / "docs" / name), False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.slow
def test_every_link_opens(client):
    for path, text in DOCS.items():
        for link in re.findall(r"\]\(([^)#]+)", text):
            if link.startswith("http://127.0.0.1:8000"):
                assert client.get(link).status_code == 200, link
            else:
                assert (path.parent / link).exists(), link


def test_every_command_and_option_is_documented():
    for name, command in cli.tromino.commands.items():
        pages = "".join(text for text in DOCS.values() if f"tromino {name}" in text)
        options = [o for p in command.params if isinstance(p, click.Option) for o in p.opts]
        assert [option for option in options if f"`{option}" not in pages] == []


def test_every_parameter_that_a_page_reads_is_documented(client, monkeypatch):
    asked, contains, text = set(), Query.__contains__, Query.text
    monkeypatch.setattr(Query, "__contains__", lambda q, name: asked.add(name) or contains(q, name))
    monkeypatch.setattr(
        Query, "text", lambda q, name, *rest: asked.add(name) or text(q, name, *rest)
    )
    for address in [*PAGES, "board.png", "qr.svg"]:
        client.get(f"/{address}")
    assert {"k", "cell", "seed"} < asked
    assert [n for n in asked if "." not in n and not re.search(f"[`?]{n}[`=]", EVERYTHING)] == []


def test_every_key_is_documented(visit):
    lists = [
        keys for page in PAGES for keys in visit(f"/{page}").attributes("[data-keys]", "data-keys")
    ]
    keys = {key.removeprefix("Control+") for key in " ".join(lists).split()}
    names = {"ArrowLeft": "←", "ArrowRight": "→"}
    assert [
        key for key in keys if f"`{names.get(key, key)}`".lower() not in EVERYTHING.lower()
    ] == []
