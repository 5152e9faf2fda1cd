"""Jobs are functions of the standard library, because a worker cannot import a test's."""

import os
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import psutil
import pytest

from tests.conftest import Seen
from tests.waiting import until
from webapp.inputs.query import InputError
from webapp.web import heavy

FOR_EVER = 600


@pytest.fixture
def blocked(tmp_path):
    """A large job that runs until the test ends."""
    started = tmp_path / "started"
    program = (
        f"import os, time\nopen({str(started)!r}, 'w').close()\n"
        f"while os.path.exists({str(started)!r}): time.sleep(0.02)"
    )
    with ThreadPoolExecutor(1) as pool:
        pool.submit(heavy.run, exec, program, {}, large=True)
        until(started.exists)
        yield
        started.unlink()


def test_three_hundred_small_jobs_are_all_done_while_a_large_one_runs(blocked):
    with ThreadPoolExecutor(300) as pool:
        squares = list(pool.map(lambda n: heavy.run(pow, n, 2), range(300)))
    assert squares == [n * n for n in range(300)]


def test_the_spare_worker_runs_beside_the_large_one_and_ends_when_idle(blocked, monkeypatch):
    spare = psutil.Process(heavy.run_on_spare(os.getpid))
    monkeypatch.setattr(heavy, "SPARE_IDLE_SECONDS", 0)
    assert heavy.run_on_spare(os.getpid) == spare.pid
    until(lambda: not spare.is_running())
    assert heavy.run_on_spare(abs, -3) == 3


def test_past_the_limit_large_jobs_are_refused_and_small_ones_go_on(blocked, monkeypatch):
    monkeypatch.setattr(heavy.large_jobs, "max_jobs", 1)
    with pytest.raises(heavy.Busy):
        heavy.run(abs, -8, large=True)
    assert heavy.run(abs, -9) == 9


def test_equal_jobs_share_one_run_only_while_it_lasts():
    job = (eval, "__import__('time').sleep(0.4) or __import__('os').urandom(16)", {})
    with ThreadPoolExecutor(5) as pool:
        [shared] = set(pool.map(lambda _: heavy.run(*job, large=True), range(5)))
    assert heavy.run(*job, large=True) != shared


def test_neither_the_work_nor_the_result_is_kept():
    work = {"a student's program"}
    result = heavy.run(set, work)
    assert result == work
    references = [weakref.ref(work), weakref.ref(result)]
    del work, result
    until(lambda: not any(reference() for reference in references))


def test_a_jobs_error_reaches_its_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        heavy.run(int, "x")


@pytest.mark.slow
def test_a_small_job_that_turns_out_long_is_finished_among_the_large_ones():
    job = "__import__('time').sleep(1.5) or __import__('os').getpid()"
    assert heavy.run(eval, job, {}) == heavy.run(os.getpid, large=True) != heavy.run(os.getpid)


@pytest.mark.slow
def test_a_job_is_stopped_at_its_time_limit_with_a_message(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"stopped after 0\.1 s"):
        patch.setattr(heavy.large_jobs, "seconds", 0.1)
        heavy.run(time.sleep, FOR_EVER, large=True)
    assert heavy.run(abs, -10, large=True) == 10


@pytest.mark.slow
def test_a_job_that_nobody_can_wait_for_any_longer_makes_way(monkeypatch):
    monkeypatch.setattr(heavy.large_jobs, "seconds", FOR_EVER)
    with monkeypatch.context() as patch, pytest.raises(heavy.Busy):
        patch.setattr(heavy, "WAIT_SECONDS", 0.2)
        heavy.run(time.sleep, FOR_EVER, large=True)
    assert heavy.run(abs, -7, large=True) == 7


@pytest.mark.slow
def test_a_worker_that_dies_at_work_or_while_idle_is_replaced():
    with pytest.raises(heavy.Busy):
        heavy.run(os._exit, 1)
    idle = psutil.Process(heavy.run(os.getpid))
    idle.kill()
    until(lambda: not idle.is_running())
    assert heavy.run(os.getpid) != idle.pid


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "nice"), reason="Windows has classes of priority")
def test_only_large_jobs_have_a_lower_priority_and_not_the_lowest():
    small, large = (heavy.run(os.nice, 0, large=size) for size in (False, True))
    assert os.nice(0) == small < large <= small + 5


def test_a_full_server_answers_503_and_light_work_goes_on(client, monkeypatch):
    monkeypatch.setattr(heavy, "MAX_WAITING", 0)
    reply = client.get("/board.gif?k=4&row=13&col=11&step=77")
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "3")
    assert Seen(reply).text("h1") == "The server is busy"
    assert client.get("/board.png").status_code == 200


def test_a_large_upload_waits_for_its_turn():
    order = []

    def second():
        with heavy.upload_turn():
            order.append("second")

    with ThreadPoolExecutor(1) as pool, heavy.upload_turn():
        waiting = pool.submit(second)
        with pytest.raises(TimeoutError):
            waiting.result(0.1)
        order.append("first")
    assert order == ["first", "second"]


def test_an_upload_that_waits_too_long_is_refused_and_leaves_the_turn_free(monkeypatch):
    monkeypatch.setattr(heavy, "WAIT_SECONDS", 0)
    with heavy.upload_turn(), pytest.raises(heavy.Busy), heavy.upload_turn():
        pytest.fail("two had the turn")
    with heavy.upload_turn():
        pass


@pytest.mark.parametrize(
    "address", ["/pieces?mode=explore&n=8", "/practice?mode=hand&k=4&note=ways"]
)
def test_one_users_search_does_not_wait_for_anothers(client, monkeypatch, address):
    both, run = Barrier(2, timeout=10), heavy.run

    def run_together(job, *arguments, **_options):
        both.wait()
        return run(job, *arguments, light=True)

    monkeypatch.setattr(heavy, "run", run_together)
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda _: client.application.test_client().get(address), range(2))
    assert [reply.status_code for reply in replies] == [200, 200]
