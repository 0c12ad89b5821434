import runpy
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"


def run(script, *arguments, folder):
    command = [sys.executable, "-W", "error", EXAMPLES / script, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture
def quickstart(tmp_path, monkeypatch, capsys):
    """A function that runs the script in this process, which is quicker, and gives what it prints."""

    def quickstart(*arguments):
        monkeypatch.setattr(sys, "argv", ["quickstart.py", *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / "quickstart.py"), run_name="__main__")
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    return quickstart


@pytest.mark.parametrize("script", sorted(path.name for path in EXAMPLES.glob("*.py")))
def test_example_runs(script, tmp_path):
    result = run(script, folder=tmp_path)
    assert result.returncode == 0, result.stderr
    assert result.stdout


def test_quickstart_on_a_users_file(quickstart, tmp_path):
    (tmp_path / "ties.csv").write_text("Source;Target;Weight\nAnn;Bo;1,5\nBo;Cy;2\nBo;Di;1\n")
    assert "betweenness  Bo (1)" in quickstart("ties.csv")
    assert "Katz  " in quickstart("ties.csv", "--directed")


def test_quickstart_begins_with_a_description(quickstart):
    description, _, rest = quickstart().partition("Key nodes")
    assert all(figure in description for figure in ("n_nodes", "transitivity", "diameter"))
    assert "Valjean" in rest


def test_quickstart_explains_a_bad_file(tmp_path):
    (tmp_path / "ties.txt").write_text("1 2\n2 3\n4\n5 6\n")
    result = run("quickstart.py", "ties.txt", folder=tmp_path)
    assert result.returncode == 1
    assert "line 3" in result.stderr.lower()
    assert "Traceback" not in result.stderr


def test_quickstart_takes_the_options_that_messages_ask_for(quickstart, tmp_path):
    (tmp_path / "ties.csv").write_text("cook,guest\nann,bo\nbo,cy\n")
    with pytest.raises(SystemExit, match="header=True"):
        quickstart("ties.csv")
    assert "3 nodes" in quickstart("ties.csv", "--header")
    (tmp_path / "signs.txt").write_text("1 2 -1\n2 3 1\n")
    assert "unweighted" in quickstart("signs.txt", "--weight", "False")
    assert "negative_share" in quickstart("signs.txt", "--signed")


def test_quickstart_says_when_it_samples(quickstart, data):
    assert "estimates from a sample" in quickstart(data / "midsize" / "email-Enron.txt.gz")


def test_quickstart_saves_the_columns_with_the_results(quickstart, tmp_path):
    (tmp_path / "calls.csv").write_text("from,to,day,about\nAnn,Bo,2021-02-13,rent\nBo,Cy,2021-02-14,R&D\n")
    quickstart("calls.csv", "--time", "day", "--save", "calls.gexf")
    peer = nx.read_gexf(tmp_path / "calls.gexf")
    assert (peer["Bo"]["Cy"]["about"], peer["Bo"]["Cy"]["day"][:10]) == ("R&D", "2021-02-14")
    assert peer.nodes["Bo"]["betweenness"] == 1
