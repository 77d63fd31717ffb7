"""Plans and inputs as people save them."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.cli.documents import read_document
from app.client.errors import CommandError
from app.yaml_data import dump_yaml, parse_yaml

ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(12))


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_document(tmp_path / name)


def test_yaml_keeps_as_text_what_json_would_not_call_a_number_or_boolean(tmp_path):
    text = "[no, On, 2027-03-01, 12:30, 007, 0x1f, 1_000, .nan, '5', !!str 6, 5, -1.5, 1e3, True, null, ~]"
    as_text = ["no", "On", "2027-03-01", "12:30", "007", "0x1f", "1_000", ".nan", "5", "6"]

    assert read(tmp_path, "a.yaml", text) == [*as_text, 5, -1.5, 1000.0, True, None, None]
    assert read(tmp_path, "a.yaml", "on: 1\n2: x\n") == {"on": 1, "2": "x"}


def test_yaml_aliases_and_merges_are_expanded(tmp_path):
    text = "---\na: &base {x: 1, y: 2}\nb: {y: 3, <<: *base}\nc: *base\n---\n"

    assert read(tmp_path, "a.yml", text) == {"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 3}, "c": {"x": 1, "y": 2}}


@pytest.mark.parametrize(
    ("name", "text"), [("a.JSON", '{\n\t"a": "é\\n"\n}'), ("a.txt", '{\n\t"a": "é\\n"}'), ("a", "a: |\n  é\n")]
)
def test_a_file_from_windows_reads_the_same(tmp_path, name, text):
    assert read(tmp_path, name, "\ufeff" + text.replace("\n", "\r\n")) == {"a": "é\n"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '{"a": 1,\n "b": 2,\n}', "line 2, column 8.*trailing comma"),
        ("a.json", '{"a": 1,\n "b": NaN}', "line 2.*NaN"),
        ("a.json", '{"a": 1, "a": 2}', '"a".*twice'),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.yaml", "a: 1\nb: 2\na: 3\n", "line 3.*twice"),
        ("a.yaml", "a: 1\nb: {{ a }}\n", "line 2.*put quotes"),
        ("a.yaml", "a: 1\nb: {{ a['x'] }} more\n", "line 2.*put quotes"),
        ("a.yaml", "a: 1\n---\nb: 2\n", "line 3.*second document"),
        ("a.yaml", "a: &a [*a]\n", "line 1.*alias"),
        ("a.yaml", "a: !!python/name:len x\n", "line 1.*tag"),
        ("a.yaml", ALIAS_BOMB, "line 7.*more than 1,000,000"),
        ("a.yaml", "a: 1\nb: é".encode("cp1252"), "line 2.*UTF-8"),
        ("a.yaml", "- a: 1\n  b:\xa02\n  c: 3\n", "line [23].*no-break"),
        ("a.yaml", "\n", "empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_with_its_place(tmp_path, name, content, message):
    with pytest.raises(CommandError, match=f"{name}.*{message}"):
        read(tmp_path, name, content)


TRICKY = st.sampled_from(["no", "1e3", "007", "1.0", "null", "~", "", "TRUE", "<<", "{{ a }}", "a\nb\n", "\x85"])
TEXT = TRICKY | st.text()
SCALARS = TEXT | st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)


@settings(max_examples=50, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(st.dictionaries(TEXT, SCALARS | st.lists(SCALARS, max_size=3), max_size=5))
def test_a_plan_opened_in_the_editor_and_saved_is_the_same_plan(value):
    assert json.dumps(parse_yaml(dump_yaml(value))) == json.dumps(value)
