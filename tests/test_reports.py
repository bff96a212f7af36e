"""The reports, the data they run on, and a user's text in every kind of output."""

import io
import re
import shlex
import subprocess
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from shutil import which

import pytest
from conftest import ROOT, environment, need, python

from kmeans_ref.render import escape

AWKWARD = ["_a_1 50% $x$ & <b>", "c\\d{e}#~^|*[f]"]


def pdf_text(tex):
    need(which("pdflatex") and which("pdftotext"), "pdflatex and pdftotext")
    subprocess.run(
        ["pdflatex", "-interaction=batchmode", tex.name],
        cwd=tex.parent,
        check=True,
        capture_output=True,
    )
    assert "Missing character" not in tex.with_suffix(".log").read_text(errors="replace")
    return " ".join(
        subprocess.check_output(
            ["pdftotext", tex.with_suffix(".pdf"), "-"], encoding="utf-8"
        ).split()
    )


def test_b565_on_the_stand_ins(cli):
    assert cli("report", "b565", "--runs", 2, "--jobs", 1, "--out", "hw", "--zip").status == 0
    report = Path("hw/report.md").read_text("utf-8")
    for heading in [
        *(f"Problem {n}:" for n in range(1, 8)),
        "Extra credit 1",
        "Extra credit 2",
        "Appendix",
    ]:
        assert f"\n## {heading}" in report
    figures = re.findall(r"\]\((figures/.*?)\)", report)
    assert sorted(figures) == sorted(
        f"figures/{path.name}" for path in Path("hw/figures").iterdir()
    )
    assert Path("hw/runs/diabetes.csv").read_text().count("\n") == 1 + 4 * 4 * 2
    text = pdf_text(Path("hw/report.tex"))
    assert "SYNTHETIC DATA" in text and "def lloyd(" in text and "[U+" not in text
    names = zipfile.ZipFile("hw.zip").namelist()
    assert {
        f"hw/{n}" for n in ("report.tex", "report.pdf", "README.md", "code/kmeans_ref/lloyd.py")
    } <= set(names)


def test_cs330_answers_its_questions_and_its_readme_reproduces_it(cli, file):
    rows = "".join(
        f"{n % 3},{10 * (n // 6 % 2) + n % 2},{10 * (n // 12) + n % 2}\n" for n in range(24)
    )
    path = file(f"noise,{','.join(AWKWARD)}\n{rows}", "my $data_1.csv")
    assert cli("report", "cs330", path, "--runs", 9, "--jobs", 1, "--out", "hw").status == 0
    text = pdf_text(Path("hw/report.tex"))
    assert "For my $data_1.csv, the best k is 4, with classes of 6, 6, 6 and 6 items" in text
    assert f"best seen in {AWKWARD[0]} and {AWKWARD[1]}" in text

    command = re.search(r"python (-m kmeans_ref .*)", Path("hw/README.md").read_text("utf-8"))[1]
    path.rename(Path("hw/code") / path.name)
    assert python(*shlex.split(command), cwd="hw/code", env=environment(PYTHONPATH="")).status == 0
    assert Path("hw/code/report-cs330/report.md").read_bytes() == Path("hw/report.md").read_bytes()


def test_an_edited_report_is_not_overwritten(cli):
    words = ["report", "cs330", "toy", "--runs", 2, "--jobs", 1]
    assert [cli(*words).status for _ in range(2)] == [0, 0]
    Path("report-cs330/report.tex").write_text("my edits")
    assert "report.tex is not as we wrote it" in cli(*words).refusal
    assert Path("report-cs330/report.tex").read_text() == "my edits"


def test_the_wrong_file_is_named(cli):
    assert "Diabetes file's columns" in cli("report", "b565", "--diabetes", "toy").refusal
    assert "commentBody" in cli("report", "b565", "--comments", "toy").refusal


def test_traces_and_exercises_compile(cli, file):
    for words, shown in (
        (["trace", "toy", "--algorithm", "sse"], "1521.83"),
        (["exercise", "--key"], "Key to exercise 1"),
    ):
        text = pdf_text(file(cli(*words, "--format", "latex").out, "it.tex"))
        assert shown in text and "[U+" not in text


def test_every_character_that_we_pass_to_latex_can_be_set(file):
    from kmeans_ref.render.formats import as_latex

    lines = [
        " ".join(map(chr, range(at, at + 16)))
        for at in [*range(0, 0x400, 16), *range(0x2000, 0x2300, 16)]
    ]
    assert "[U+4E2D]" in pdf_text(file(as_latex([*lines, "中"]), "all.tex"))


def test_markdown_and_terminals_get_only_text(cli, file):
    assert escape.markdown("a_b _c_ <i> $x$ | *y*") == r"a_b \_c\_ \<i\> \$x\$ \| \*y\*"
    path = file("x\x1b[2J,class\n1,\x1b]0;a\x07\n2,b\n")
    for words in (
        ["cluster", path],
        ["describe", path],
        ["trace", path],
        ["cluster", path, "--label", "z"],
    ):
        done = cli(*words)
        assert "\\x1b[2J" in done.out + done.err and "\x1b" not in done.out + done.err


def test_plots_show_text_as_typed_and_ranges_in_order(cli, file, monkeypatch):
    from matplotlib.backends.backend_agg import RendererAgg

    drawn, draw = [], RendererAgg.draw_text

    def spy(self, gc, x, y, text, prop, angle, ismath=False, mtext=None):
        drawn.append((text, ismath))
        draw(self, gc, x, y, text, prop, angle, ismath, mtext)

    monkeypatch.setattr(RendererAgg, "draw_text", spy)
    path = file(
        f"age,{AWKWARD[0]},_kind\n[100-110),1,a\n[20-30),2,b\n[5-10),3,a\n", "synthetic-ages.csv"
    )
    words = ["--histogram", "age", "--scatter", "age,2", "--label", "_kind"]
    assert cli("describe", path, *words).status == 0
    texts = [text for text, is_math in drawn if not is_math]
    assert [text for text in texts if text.startswith("[")][:3] == [
        "[5-10)",
        "[20-30)",
        "[100-110)",
    ]
    assert {AWKWARD[0], "_kind: a", "SYNTHETIC DATA: synthetic-ages.csv, 3 rows"} <= set(texts)


def test_the_stand_ins_are_what_their_generator_writes(tmp_path):
    assert python(ROOT / "data/generate.py", "--out", tmp_path).status == 0
    made = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert made == {path.name: path.read_bytes() for path in ROOT.glob("data/synthetic-*")}


@pytest.fixture
def server(tmp_path_factory, monkeypatch):
    """A folder, and the local address that serves it."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *args):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    folder = tmp_path_factory.mktemp("served")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as httpd:
        threading.Thread(target=httpd.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


def test_download_checks_the_csv_and_leaves_nothing_half_written(cli, real, server, tmp_path):
    folder, address = server
    genuine, forged = (real / "dataset_diabetes.zip").read_bytes(), io.BytesIO()
    with zipfile.ZipFile(forged, "w") as archive:
        archive.writestr("diabetic_data.csv", "x\n1\n")
    for name, content in {
        "good": genuine,
        "cut": genuine[:99_999],
        "forged": forged.getvalue(),
    }.items():
        (folder / name).write_bytes(content)

    for name in ("cut", "forged", "absent"):
        assert (
            "Nothing was written"
            in cli("download", "diabetes", "--url", f"{address}/{name}").refusal
        )
    assert not list(tmp_path.iterdir())
    assert cli("download", "diabetes", "--url", f"{address}/good").status == 0
    assert Path("dataset_diabetes.zip").read_bytes() == genuine
    assert "already here" in cli("download", "diabetes", "--url", f"{address}/absent").err
    Path("mine.zip").write_text("mine")
    assert (
        "exists"
        in cli("download", "diabetes", "--url", f"{address}/good", "--out", "mine.zip").refusal
    )
