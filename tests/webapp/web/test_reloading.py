import shutil
import time
from contextlib import suppress
from urllib.request import urlopen

import pytest

from scripts.harness import serving
from webapp import ROOT


def shows(url, words):
    for _ in range(300):
        # Nothing answers while the server restarts.
        with suppress(OSError):
            if words in urlopen(url).read().decode():
                return True
        time.sleep(0.1)
    return False


@pytest.mark.slow
def test_an_edit_to_a_template_or_a_module_shows_even_after_a_broken_one(tmp_path, monkeypatch):
    for folder in ("solver", "webapp", "static", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    template, module = tmp_path / "templates/document.html", tmp_path / "webapp/text/language.py"
    with serving("--reload") as server:
        assert shows(server.url, "English")
        template.write_text(
            template.read_text("utf-8").replace("</head>", "<!-- edited --></head>"), "utf-8"
        )
        assert shows(server.url, "<!-- edited -->")
        source = module.read_text("utf-8")
        module.write_text("def broken(")
        assert any("Restarting" in line for line in server.process.stdout)
        assert any("Restarting" in line for line in server.process.stdout)
        module.write_text(source.replace('"English"', '"Anglais"'), "utf-8")
        assert shows(server.url, "Anglais")
