"""The double-click launchers. `scripts/wine` runs the Windows one for real."""

import subprocess
import sys

import pytest

from scripts import start
from webapp import ROOT


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """The pip and serve commands that the launcher gives, none of which is run."""
    given = []
    monkeypatch.setattr(start, "LIBRARIES", tmp_path / "libraries")
    monkeypatch.setattr(start.venv, "create", lambda path, **_: path.mkdir(exist_ok=True))
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    for name in ("run", "call"):
        monkeypatch.setattr(start.subprocess, name, lambda command, **_: given.append(command))
    return given


def test_it_installs_once_and_lets_students_in_only_when_asked(commands):
    start.main([])
    start.main(["--class", "--port", "8123"])
    install, alone, for_a_class = commands
    assert "install" in install
    assert alone[1:] == ["-m", "webapp", "serve"]
    assert for_a_class[4:] == ["--host", "0.0.0.0", "--port", "8123"]


def test_a_failed_install_is_explained_and_tried_again(commands, monkeypatch, capsys):
    def offline(command, **_):
        raise subprocess.CalledProcessError(1, command)

    with monkeypatch.context() as patch:
        patch.setattr(start.subprocess, "run", offline)
        assert (start.main([]), commands) == (1, [])
    assert "请确认电脑已联网" in capsys.readouterr().out
    start.main([])
    assert "install" in commands[0]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs sh")
def test_with_only_old_pythons_it_says_what_to_install(tmp_path):
    for version in ("", ".11", ".12", ".13", ".14"):
        (too_old := tmp_path / f"python3{version}").write_text("#!/bin/sh\nexit 1\n")
        too_old.chmod(0o755)
    environment = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
    done = subprocess.run([ROOT / "start.command"], env=environment, capture_output=True)
    said = done.stdout.decode()
    assert (done.returncode, "needs Python 3.11" in said, "需要 Python 3.11" in said) == (
        1,
        True,
        True,
    )


@pytest.mark.parametrize("name", ["start", "start-class"])
def test_each_launcher_has_the_line_endings_of_its_system(name):
    batch = (ROOT / f"{name}.bat").read_bytes()
    assert batch.count(b"\n") == batch.count(b"\r\n")
    assert b"\r" not in (ROOT / f"{name}.command").read_bytes()
