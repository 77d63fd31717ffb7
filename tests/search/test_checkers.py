import json
import subprocess
import sys

import pytest

from app.config import ConfigFile, SetupError
from app.trees.checkers import load_checkers
from benchmarks.search import makes_24
from benchmarks.search_rig import EXAMPLES, run_checker

GRID = "Solve it.\n1 . . 4\n. 4 . .\n. . 4 .\n4 . . 1"
BLOCKS = "Start: on(a, b), ontable(b), ontable(c)\nGoal: on(b, c)"


@pytest.mark.parametrize(
    ("name", "problem", "thoughts", "verdict", "says"),
    [
        ("game24", "Make 24 from 4, 9, 10 and 13", ["13-9=4 (left: 4 10)"], "partial", "13 - 9 = 4 (left: 4 4 10)"),
        ("game24", "4 9 10 13", ["13 - 9 = 4", "10 - 4 = 6", "4 × 6 = 24"], "valid", "(13 - 9)"),
        ("game24", "3 3 8 8", ["8 / 3 ≈ 2.67", "3 - 2.67 = 0.33", "8 / (1/3) = 24"], "valid", "8 / (3 - (8 / 3))"),
        ("game24", "1 1 1 1", ["1 + 1 = 2"], "partial", "left: 1 1 2"),
        ("game24", "4 9 10 13", ["4 * 6 = 24 (left: 24)"], "invalid", "6 is not among"),
        ("game24", "4 9 10 13", ["4 + 4 = 8"], "invalid", "4 is not among"),
        ("game24", "4 9 10 13", ["10 + 13 = 24"], "invalid", "is 23"),
        ("game24", "4 6 1 2", ["4 * 6 = 24 (left: 24)"], "partial", "left: 1 2 24"),
        ("game24", "4 6 1 2", ["4 * 6 = 24", "1 + 2 = 3", "24 - 3 = 21"], "invalid", "ends at 21"),
        ("game24", "2 2 5 7", ["2 - 2 = 0", "5 / 0 = 0"], "invalid", "zero"),
        ("sudoku", GRID, ["R1C2 = 3"], "partial", "13.4/"),
        ("sudoku", GRID, ["r1c2=1"], "invalid", "its row"),
        ("sudoku", GRID, ["r3c1=1"], "invalid", "its column"),
        ("sudoku", GRID, ["r1c2=2", "r2c1=2"], "invalid", "its box"),
        ("sudoku", GRID, ["r1c1=2"], "invalid", "already filled"),
        ("sudoku", GRID, ["r1c2=5"], "invalid", "from 1 to 4"),
        ("sudoku", GRID, ["r1c2=2 r1c3=3 r2c1=3 r2c3=1 r2c4=2", "r3c1=2 r3c2=1 r3c4=3 r4c2=3 r4c3=2"], "valid", "4321"),
        ("sudoku", "9" + "0" * 80, ["r3c3=9"], "invalid", "its box"),
        ("sudoku", "9" + "0" * 80, ["r4c4=9"], "partial", "...9....."),
        ("blocksworld", BLOCKS, ["unstack(a, b); put-down(a) [now: …]", "pick-up b\nstack b c"], "valid", "b on c"),
        ("blocksworld", BLOCKS, ["unstack(a, b)"], "partial", "a in the hand"),
        ("blocksworld", BLOCKS, ["pick-up(b)"], "invalid", "b is not clear"),
        ("blocksworld", BLOCKS, ["pick-up(a)"], "invalid", "a is not on the table"),
        ("blocksworld", BLOCKS, ["pick-up(c); unstack(a, b)"], "invalid", "hand is not empty"),
        ("blocksworld", BLOCKS, ["pick-up(c); stack(c, b)"], "invalid", "b is not clear"),
        ("blocksworld", BLOCKS, ["pick-up(c); stack(c, c)"], "invalid", "c is not clear"),
        ("blocksworld", BLOCKS, ["pick-up(z)"], "invalid", "no block named z"),
    ],
)
async def test_the_example_checkers_apply_the_rules(bench, name, problem, thoughts, verdict, says):
    ruling = await run_checker(bench.sandbox, name, problem, thoughts)

    assert ruling["verdict"] == verdict
    assert says in str(ruling)


def configured(folder, code):
    if code is not None:
        (folder / "rules.py").write_bytes(code)
    return ConfigFile(folder / "wayplan.toml", {"checkers": {"mine": "rules.py"}})


def test_a_checker_saved_on_windows_loads_like_a_clean_one(tmp_path):
    config = configured(tmp_path, b"\xef\xbb\xbfdef check(problem, thoughts):\r\n    return 'valid'\r\n")

    assert load_checkers(config) == {"mine": "def check(problem, thoughts):\n    return 'valid'\n"}


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (None, "No such file"),
        (b"def check(:", "not valid Python"),
        (b"\xff\xfe", "UTF-8"),
        (b"", "must define check"),
        (b"def check(p, t): return t'{p}'", "no t-strings"),
    ],
)
def test_a_bad_checker_file_stops_start_up_and_says_why(tmp_path, code, cause):
    with pytest.raises(SetupError, match=f"checkers.mine .*{cause}"):
        load_checkers(configured(tmp_path, code))


def test_the_benchmark_believes_only_exact_answers_that_use_each_number_once():
    assert makes_24("8 / (3 - (8 / 3)) = 24", [3, 3, 8, 8])
    assert not any(makes_24(answer, [3, 3, 8, 8]) for answer in ("3 * 8 = 24", "3 + 3 + 8 + 8 = 24", "8 / (3 - 3) + 8"))


def test_the_benchmark_replays_a_recording_and_counts_requests_for_states_that_it_lacks(tmp_path):
    said = {
        "1 2 3 4": [["1 + 4 = 5 (left: 2 3 5)", 60], ["1 * 2 = 2 (left: 2 3 4)", 3]],
        "2 3 4": [["2 * 3 = 6 (left: 6 4)", 60]],
        "6 4": [["6 * 4 = 24 (left: 24)", 60]],
    }
    expansions = [{"kind": "moves", "state": state, "proposals": lines} for state, lines in said.items()]
    puzzles = [{"numbers": [1, 2, 3, 4], "expansions": expansions}, {"numbers": [1, 1, 1, 1], "expansions": []}]
    (tmp_path / "data.json").write_text(json.dumps({"puzzles": puzzles}))

    command = [sys.executable, "-m", "benchmarks.search", "--data", tmp_path / "data.json", "--json"]
    printed = subprocess.check_output(command, cwd=EXAMPLES.parent.parent)

    assert json.loads(printed) == {"puzzles": 2, "solved": 1, "requests_per_puzzle": (6 + 1) / 2}
