import os
import signal

import pytest
from click.testing import CliRunner
from distributed import Client, LocalCluster

from studio.cli import studio
from studio.fill import FillOptions, Goal, Outcome, warm_up
from studio.fill.cluster import ClusterSearch
from studio.words import WordList
from tests.fill.helpers import every_fill, made_up_words, puzzle_of, texts

WORDS = made_up_words("ABCDEFGHIJ", [5], 0.008)
SQUARE = puzzle_of(["A....", ".....", ".....", ".....", "....."])


@pytest.fixture(scope="module")
def cluster():
    warm_up()
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as local:
        yield local


def test_the_command_lists_the_same_fills_on_a_cluster(cluster, tmp_path):
    (tmp_path / "a.grid").write_text("3 3\n...\n...\n...\n")
    (tmp_path / "a.dict").write_text("\n".join(made_up_words("ABCDE", [3], 0.3)))
    arguments = ["fill", str(tmp_path / "a.grid"), str(tmp_path / "a.dict")]
    alone, shared = (
        CliRunner().invoke(studio, arguments + more) for more in ([], ["--cluster", cluster.scheduler_address])
    )
    assert shared.exit_code == 0 and "Solution 10 " in alone.stdout
    assert sorted(shared.stdout.splitlines()) == sorted(alone.stdout.splitlines())


def test_a_worker_killed_mid_run_loses_and_repeats_nothing(cluster):
    words, found = WordList.of(WORDS), []
    with Client(cluster, set_as_default=False) as client:
        victim = min(client.run(os.getpid).values())
    with ClusterSearch(cluster.scheduler_address, SQUARE, words, FillOptions(Goal.ALL), task_seconds=0.005) as search:
        while search.outcome is None:
            found += texts(search.advance(0))
            if victim and search.tasks_done >= 6:
                assert search.standing().pieces
                os.kill(victim, signal.SIGKILL)
                victim = None
    assert victim is None and search.outcome is Outcome.EXHAUSTED
    assert found and sorted(found) == sorted(every_fill(SQUARE, words))
