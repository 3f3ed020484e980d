from functools import partial

import pytest

from aidcard.editor.preview import jobs
from aidcard.editor.preview.jobs import JobRunner
from aidcard.runtime.workers import WorkerStopped
from worker_jobs import crash, run_forever, yield_pid, yield_then_raise

pytestmark = pytest.mark.xdist_group("preview-jobs")


@pytest.fixture(scope="module")
def runner():
    runner = JobRunner()
    yield runner
    runner.close()


def run(runner, job, is_stale=lambda: False):
    results = []
    problem = runner.run(job, results.append, is_stale)
    return results, problem


def worker_pid(runner):
    (pid,), _ = run(runner, yield_pid)
    return pid


def test_an_exception_becomes_a_problem_and_the_worker_is_replaced(runner):
    before = worker_pid(runner)
    results, problem = run(runner, yield_then_raise)
    assert (results, problem.code) == (["first"], "stopped")
    assert "KeyError: 'cell' (worker_jobs.py:" in problem.message
    assert worker_pid(runner) != before


def test_a_stale_job_is_cancelled_and_the_worker_is_kept(runner, tmp_path):
    before = worker_pid(runner)
    job = partial(run_forever, started := tmp_path / "started", checks_cancel=True)
    assert run(runner, job, started.exists) == (["started"], None)
    assert worker_pid(runner) == before


def test_a_hung_worker_is_replaced(runner, tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "_CANCEL_TIMEOUT", 0.05)
    before = worker_pid(runner)
    job = partial(run_forever, started := tmp_path / "started", checks_cancel=False)
    assert run(runner, job, started.exists) == (["started"], None)
    assert worker_pid(runner) != before


def test_a_job_is_tried_once_more_if_its_worker_dies(runner, tmp_path):
    assert run(runner, partial(crash, tmp_path / "crashed")) == (["second try"], None)
    assert run(runner, crash) == ([], WorkerStopped.problem)


def test_a_closed_runner_starts_no_worker():
    runner = JobRunner()
    runner.close()
    assert run(runner, yield_pid) == ([], None)
