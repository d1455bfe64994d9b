import os
import signal
from itertools import count, islice

import joblib
import pytest

import forst
from forst.batch import find_files, process

PASSAGES = [
    "駅前に駐輪場を整備すべきと考えますが、見解を伺います。",
    7,
    "来年度から給食費を無償化してまいります。",
]


def results(outcomes):
    return [(outcome.item, outcome.value, str(outcome.error)) for outcome in outcomes]


def test_a_failure_costs_only_itself():
    first, failed, last = process(forst.summarize, PASSAGES)
    assert "駐輪場" in first.value and "給食費" in last.value
    assert isinstance(failed.error, forst.ForstError) and (failed.item, failed.value) == (7, None)


def test_any_number_of_jobs_gives_the_same_in_the_same_order():
    numerals = [*map(str, range(300)), "x", "5"]
    assert results(process(int, numerals, jobs=2)) == results(process(int, numerals, jobs=1))


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_worker_costs_only_its_own_item():
    def work(number):
        return os.kill(os.getpid(), signal.SIGKILL) if number == 3 else number

    outcomes = list(process(work, range(8), jobs=2))
    assert [outcome.value for outcome in outcomes] == [0, 1, 2, None, 4, 5, 6, 7]
    assert "killed" in str(outcomes[3].error)


def test_an_unforeseen_error_is_one_line_unless_debugging(monkeypatch):
    monkeypatch.delenv("FORST_DEBUG", raising=False)
    [outcome] = process(int, ["x"])
    assert str(outcome.error).startswith("unexpected ValueError")
    monkeypatch.setenv("FORST_DEBUG", "1")
    with pytest.raises(ValueError):
        list(process(int, ["x"]))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("jobs", [1, 2])
def test_inputs_are_taken_only_as_results_are(jobs):
    endless = count()
    outcomes = process(str, endless, jobs=jobs)
    assert [outcome.value for outcome in islice(outcomes, 3)] == ["0", "1", "2"]
    outcomes.close()
    assert next(endless) < 1000


@pytest.mark.skipif(os.name != "posix", reason="signals are inherited only on POSIX")
def test_only_the_caller_hears_ctrl_c():
    def is_held(number):
        return number in signal.pthread_sigmask(signal.SIG_BLOCK, ())

    assert [outcome.value for outcome in process(is_held, [signal.SIGINT] * 2, jobs=2)] == [True, True]
    assert not is_held(signal.SIGINT)


@pytest.mark.parametrize("jobs", [0, -2, "2"])
def test_a_senseless_number_of_jobs_is_refused(jobs):
    with pytest.raises(forst.ForstError, match="jobs must be"):
        process(str, [], jobs=jobs)


def test_the_same_call_runs_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster) as client, joblib.parallel_config(backend="dask"):
        on_cluster = results(process(forst.summarize, PASSAGES))
        workers = {outcome.value for outcome in process(lambda _: os.getpid(), range(300))}
        assert workers <= set(client.run(os.getpid).values()) - {os.getpid()}
    assert on_cluster == results(process(forst.summarize, PASSAGES, jobs=1))


def test_files_are_found_in_order_without_hidden_ones(tmp_path):
    for name in (
        "b.TXT",
        "a/z.txt",
        "a.txt",
        "c.pdf",
        ".hidden.txt",
        ".git/x.txt",
        "~$lock.txt",
        "d.txt/e.md",
    ):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = [path.relative_to(tmp_path).as_posix() for path in find_files(tmp_path, {".txt"})]
    assert found == ["a/z.txt", "a.txt", "b.TXT"]
