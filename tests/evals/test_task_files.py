import pytest

from app.config import SetupError
from app.evals.task_files import read_tasks

JSONL = """{"id": "007", "goal": "Add, then say \\"done\\"\\nin Zürich", \
"inputs": {"n": 2.5, "day": "2027-03-01"}, "answer": 3}

{"id": "b", "goal": "Is it?", "expected": "no", "tags": ["x", "y"], "writes": [{"tool": "shop.send"}]}
"""
YAML = """defaults: {answer: 3}
tasks:
  - id: 007
    goal: |-
      Add, then say "done"
      in Zürich
    inputs: {n: 2.5, day: 2027-03-01}
  - {id: b, goal: "Is it?", answer: no, tags: [x, y], writes: shop.send}
"""
CSV = """id,goal,inputs.n,inputs.day,answer,tags,writes
007,"Add, then say ""done""
in Zürich",2.5,2027-03-01,3,,
b,Is it?,,,no,"x, y","[{""tool"": ""shop.send""}]"
"""
EXCEL = """\ufeffOur tasks;;
ID;Goal ;inputs.n;inputs.day;Expected answer;Tags;Writes;;
007;"Add, then say ""done""
in Zürich";2,5;2027-03-01;3;;;;
;;;;;;;;
b;Is it?;;;no;x, y;shop.send;;
""".replace("\n", "\r\n")


def read(tmp_path, name, text):
    (file := tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_tasks([file])


@pytest.mark.parametrize(("name", "text"), [("t.yaml", YAML), ("t.csv", CSV), ("T.CSV", EXCEL)])
def test_every_format_gives_the_same_tasks(tmp_path, name, text):
    tasks = read(tmp_path, name, text)

    assert tasks == read(tmp_path, "t.jsonl", JSONL)
    assert [(task.id, task.answer) for task in tasks] == [("007", 3), ("b", "no")]


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("t.jsonl", JSONL + '{"goal": ', "line 4: it is not one JSON object"),
        ("t.jsonl", JSONL + '{"goal": "g", "answr": 1}', "line 4: answr: Extra inputs"),
        ("t.jsonl", JSONL + '{"goal": "g"}', "line 4: say how the task is judged"),
        ("t.jsonl", JSONL + '{"id": "b", "goal": "g", "answer": 1}', "line 4: id: an earlier task is also called b"),
        ("t.jsonl", '{"goal": "g", "check": "1 +"}', "line 1: check.0: it is not valid Python"),
        ("t.jsonl", '{"goal": "g", "check": "all(*x for x in [])"}', "line 1: check.0: it is not valid Python"),
        ("t.jsonl", '{"goal": "g", "answer": 1, "world": "gone.py"}', "line 1: world: there is no file"),
        ("t.yaml", YAML + "  - goal: ' '\n", "line 9: goal"),
        ("t.yaml", YAML + "  - goal: a\n    goal: b\n", "line 10: the key goal is given twice"),
        ("t.yaml", "- just text", "line 1: a task must be an object"),
        ("t.csv", CSV + "c,,,,1\n", "line 5: goal: Field required"),
        ("t.csv", CSV + "c,g,,,1,,,more\n", "line 5: cell 8 has no heading"),
        ("t.csv", CSV + "c,g,,,1,,[oops\n", "line 5: writes: it is not valid JSON"),
        ("t.csv", CSV + 'c,"never closed\n', "line 5: bad CSV"),
        ("t.csv", CSV.encode("cp1252"), "line 3: the text is not UTF-8"),
        ("t.csv", "goal;answer\ng;1.200\n", "line 2: answer: 1.200 may have thousands or decimals"),
        ("t.csv", "A title\ngoal,city\ng,Rome\n", "line 2: bad CSV: no field is called city"),
        ("t.jsonl", '{"goal": "g", "answer": NaN}', "NaN is not a finite number"),
        ("t.csv", "goal,answer\n", "There is no task in"),
    ],
)
def test_a_bad_row_is_named_by_its_line(tmp_path, name, text, fault):
    with pytest.raises(SetupError) as refusal:
        read(tmp_path, name, text)

    assert fault in str(refusal.value)


@pytest.mark.parametrize(
    "row", ['goal,answer\ng,"1,234,567.5"', "goal;answer\ng;1.234.567,5", "goal;answer\ng;1234567,5"]
)
def test_a_formatted_number_keeps_its_value(tmp_path, row):
    assert read(tmp_path, "t.csv", row)[0].answer == 1234567.5


def test_all_bad_rows_are_named_at_once(tmp_path):
    with pytest.raises(SetupError, match=r"(?s)line 1: .*line 3: "):
        read(tmp_path, "t.jsonl", '[]\n{"goal": "g", "answer": 0}\n{}')
