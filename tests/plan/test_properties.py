"""Properties of templates, the validator and the diff, on seeded random input."""

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from graphs.errors import InvalidPlan
from graphs.plan.diff import diff_plans
from graphs.plan.expressions import BadExpression, expressions_in, fill, literal
from graphs.plan.types import Plan
from graphs.plan.validation import admit
from graphs.ports import ToolSpec
from graphs.record import Brief, RunRecord
from tests.support.plans import look, plan

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

CATALOGUE = {"shop.look": ToolSpec("shop.look", "", {"type": "object", "properties": {"what": {}}}, "read")}
IDS = list("abcdef")
braces = st.text("{}'\" ab\n\\[]()#:,")
data = st.recursive(
    st.none() | st.booleans() | st.integers() | braces,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)
graphs = st.dictionaries(st.sampled_from(IDS), st.lists(st.sampled_from(IDS), max_size=2), min_size=1)


def is_admitted(document):
    try:
        admit(Plan.model_validate(document), RunRecord("run", Brief(goal="")), CATALOGUE, ())
    except ValidationError, InvalidPlan:
        return False
    return True


@seeded
@given(braces)
def test_escaped_text_comes_back_exactly(text):
    template = literal(text)

    assert fill(template, {expression.source: "{{" for expression in expressions_in(template)}) == text


@seeded
@given(data)
def test_a_value_is_put_in_whole_and_never_expanded(value):
    assert fill({"one": ["{{ a }}"]}, {"a": value}) == {"one": [value]}


@seeded
@given(st.dictionaries(st.text("ab}", max_size=3), st.dictionaries(braces, braces, max_size=2), max_size=2))
def test_a_marker_ends_where_its_expression_does(value):
    assert [expression.source for expression in expressions_in(f"<{{{{ {value!r} }}}}>")] == [repr(value)]


@seeded
@given(braces)
def test_any_text_is_a_template_or_is_refused_by_name(text):
    try:
        values = {expression.source: "" for expression in expressions_in(text)}
    except BadExpression:
        assert "{{" in text
    else:
        assert len(fill(text, values)) <= len(text)


@seeded
@given(graphs, st.booleans())
def test_a_plan_is_valid_exactly_when_its_steps_can_be_put_in_order(needs, by_reference):
    ordered = set()
    for _ in needs:
        ordered |= {id for id, before in needs.items() if ordered.issuperset(before)}
    steps = [
        look(id, [f"{{{{ {name} }}}}" for name in before]) if by_reference else look(id, depends_on=before)
        for id, before in needs.items()
    ]

    assert is_admitted(plan(*steps)) == (ordered == needs.keys())


@seeded
@given(st.sampled_from(["id", "kind", "args", "when", "check", "for_each", "paginate", "depends_on", "output"]), data)
def test_no_value_in_any_field_crashes_the_validator(field, value):
    document = plan(look("a"), look("b") | {field: value})

    if is_admitted(document):
        assert is_admitted(Plan.model_validate(document).model_dump(mode="json"))


@seeded
@given(st.dictionaries(st.sampled_from(IDS), data), st.dictionaries(st.sampled_from(IDS), data))
def test_a_diff_holds_all_that_it_takes_to_turn_one_plan_into_the_other(before, after):
    old, new = (Plan(steps=[look(id, [what]) for id, what in steps.items()]) for steps in (before, after))

    diff = diff_plans(old, new, finished=())

    patched = {id: what for id, what in before.items() if id not in diff.removed}
    patched |= {change.id: change.fields["args"].after["what"][0] for change in diff.changed}
    patched |= {id: after[id] for id in diff.added}
    assert patched == after
    assert not diff_plans(new, new, finished=()).changed


def test_a_diff_tells_true_from_one():
    assert diff_plans(Plan(steps=[look("a", 1)]), Plan(steps=[look("a", True)]), ()).changed
