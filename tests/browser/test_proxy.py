import re
import socket
import subprocess
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scripts.harness import serving
from tests.browser import classes
from tests.classes import RIGHT, WRONG_TURN
from tests.reference import recursive_grid
from tests.webapp.pages.test_trace_source import longest_source
from webapp import ROOT

WRAPPER = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    log_format who '$upstream_addr $request_uri';
    access_log access.log who;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    %s
}"""


@pytest.fixture
def school(tmp_path):
    """The set-up in the hosting page, on free loopback ports."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}/tromino/"
    hosting = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    config = re.search(r"```nginx\n(.*?)```", hosting, re.DOTALL)[1]
    config = config.replace("listen 80;", f"listen 127.0.0.1:{port};")
    with ExitStack() as stack:
        options = ("--public-url", url, "--data", str(tmp_path / "data"))
        servers = [stack.enter_context(serving(*options)) for _ in range(2)]
        for documented, server in zip((":8001;", ":8002;"), servers, strict=True):
            config = config.replace(documented, f":{urlsplit(server.url).port};")
        (tmp_path / "nginx.conf").write_text(WRAPPER % config)
        nginx = stack.enter_context(subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf"]))
        stack.callback(nginx.terminate)
        while nginx.poll() is None and not (tmp_path / "nginx.pid").exists():
            time.sleep(0.05)
        yield url, servers


@pytest.mark.nginx
def test_two_processes_answer_one_student_in_turn(arrive, school, tmp_path):
    url, servers = school
    user = arrive(root=url)
    user.click_square(6, 1)
    for _ in range(5):
        user.press("ArrowRight")
    log = (tmp_path / "access.log").read_text().splitlines()
    assert len({line.split()[0] for line in log}) == 2
    servers[0].process.kill()
    user.press(*["ArrowRight"] * 15)
    assert user.grid == recursive_grid(3, 6, 1, step=20)
    user.menu("share")
    link = f"{url}?k=3&row=6&col=1&step=20&order=rows"
    expect(user.page.locator("#share-link")).to_have_value(link)
    user.menu("download")
    with user.page.expect_download() as download:
        user.click("PNG of what is on screen")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


@pytest.mark.nginx
def test_two_processes_hold_one_class(arrive, school, tmp_path):
    url, servers = school
    teacher = arrive(classes.BOARD + "&step=5", url)
    path = classes.start_class(teacher)
    phones = [classes.join(arrive, url, path) for _ in range(2)]
    teacher.press("PageDown", "PageDown", "b")
    for phone, tile in zip(phones, (RIGHT, WRONG_TURN), strict=True):
        classes.answer(phone, *tile)
    log = (tmp_path / "access.log").read_text().splitlines()
    assert len({line.split()[0] for line in log if "/class/" in line}) == 2
    servers[0].process.kill()
    teacher.press("PageDown")
    classes.says(teacher, "#class-right", "50% correct")
    teacher.press("PageDown")
    classes.on_step(phones[0], 7)
    assert phones[0].page.url == url + path


@pytest.mark.nginx
def test_the_longest_link_to_a_program_passes_the_default_limits(arrive, school):
    url, _servers = school
    address = f"trace?source={longest_source()}&k=2&row=0&col=3&lang=zh-Hant"
    user, statuses = arrive(address, url), set()
    user.page.on("response", lambda response: statuses.add(response.status))
    user.press(*["ArrowRight"] * 12, "ArrowLeft")
    assert user.fields["step"] == "11"
    user.press("End")
    user.menu("share")
    expect(user.page.locator("img.qr")).not_to_have_js_property("naturalWidth", 0)
    assert statuses == {200}
    # With no script, a press is redirected, so the address must also fit in a reply's headers.
    unscripted = user.page.request.get(f"{url}{address}&do=go%3Dend")
    assert unscripted.status == 200 and f"step={user.fields['step']}" in unscripted.url
