import csv
import io
import json
from pathlib import Path

from sudoku_edu.judging.grading import Row, grade, write_csv, write_table
from tests.judging.corpus import CORRECT, planted


def test_one_bad_file_does_not_stop_the_rest(tmp_path):
    good = CORRECT["fewest_first"]
    cells = [{"cell_type": "code", "source": [text]} for text in ("%%judge\n" + good, "ls -l?")]
    files = {
        "a_binary.py": bytes(range(256)),
        "b_latin.py": f"# caf\xe9\n{good}".encode("latin-1"),
        "c_bug.py": planted("tutorial", "bo[row][col] = 0", "pass").encode("utf-16"),
        "d/notebook.ipynb": json.dumps({"cells": cells}).encode(),
        "e_broken.ipynb": b"[1]",
        "notes.txt": b"",
        ".ipynb_checkpoints/old.py": b"",
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    (tmp_path / "empty").mkdir()
    rows = grade([tmp_path / "missing.py", tmp_path / "empty", str(tmp_path)])
    assert [(Path(row.file).name, row.status, row.cause) for row in rows] == [
        ("missing.py", "error", ""),
        ("empty", "error", ""),
        ("a_binary.py", "error", ""),
        ("b_latin.py", "accepted", ""),
        ("c_bug.py", "wrong answer", "no undo"),
        ("notebook.ipynb", "accepted", ""),
        ("e_broken.ipynb", "error", ""),
    ]


def test_a_file_may_import_its_neighbour(tmp_path):
    (tmp_path / "my_helpers.py").write_text(CORRECT["fewest_first"])
    main = tmp_path / "main.py"
    main.write_text("import my_helpers\ndef solve(b):\n    my_helpers.Solution().solveSudoku(b)\n")
    assert [row.status for row in grade([main], board="strings")] == ["accepted"]
    assert len(list(tmp_path.iterdir())) == 2


def test_csv_cells_that_look_like_formulas_stay_text():
    stream = io.StringIO()
    write_csv([Row("=1+1.py", "@a", " -2", '\t+3,"x"\n')], stream)
    assert list(csv.reader(io.StringIO(stream.getvalue()))) == [
        ["file", "status", "cause", "detail"],
        ["'=1+1.py", "'@a", "' -2", '\\t+3,"x"\\n'],
    ]


def test_the_table_is_aligned_and_cannot_drive_the_terminal():
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    write_table([Row("é\x1b[2J.py", "error", "", "a\rb")], stream)
    stream.seek(0)
    assert stream.read().splitlines() == [
        "file            status  cause  detail",
        r"\xe9\x1b[2J.py  error          a\rb",
    ]
