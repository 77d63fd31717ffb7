"""A run is crashed at each of its boundaries in turn, and always ends the same."""

import asyncio
import random
from collections import Counter
from functools import partial
from itertools import count

import pytest
import sqlalchemy as sa

from app.checkpoints import open_checkpoints
from app.runs.schemas import Approve, NewRun, Respond
from app.services import open_services
from app.settings import Settings
from app.tenants.schemas import Caller
from tests.operations.crashes import DEQUEUE, Life
from tests.support.model_server import calls
from tests.support.plans import agent, ask, look, plan, send, step

SEED = 5
PERSON = Caller(key_id="key_person", tenant="default", scopes=["admin"])
WRITES = ["About order", "x", "y", "by the agent", "broken", "mended in green"]


@pytest.fixture
async def new_life(deploy, postgres, monkeypatch):
    deployment = deploy(postgres.new_database())
    monkeypatch.chdir(deployment.directory)
    for name, value in deployment.env.items():
        monkeypatch.setenv(name, value)
    async with open_services(Settings()) as services, open_checkpoints(services.database.url) as saver:
        deployment.sql(f"INSERT INTO workers VALUES ('{services.database.client_name}', 5, now())")
        yield partial(Life, services, saver)


def first_plan(chance):
    """Every kind of step, in a seeded graph, and then a write that fails."""
    steps = [
        send("mail", "About {{ order }}"),
        send("each", "{{ item }}", for_each="['x', 'y']", max_items=2),
        step("flag", "set_flag"),
        ask("colour"),
        agent("helper", tools=["shop.send"], max_writes=1),
    ]
    chance.shuffle(steps)
    for index, later in enumerate(steps):
        later["depends_on"] = [earlier["id"] for earlier in steps[:index] if chance.random() < 0.4]
    return plan(look("order"), *steps, send("broken", depends_on=[one["id"] for one in steps]))


def act_as_agent(request):
    return "Sent." if request["messages"][-1]["role"] == "tool" else calls(("shop.send", {"what": "by the agent"}))


def respond_to(request, shop):
    """As a careful person would: an unknown outcome is looked up in the shop's own log."""
    if request.kind != "unknown_outcome":
        return Respond(answer="green", decision="approve")
    what = request.calls[0].args["what"]
    if what not in shop.whats():
        return Respond(decision="retry")
    return Respond(decision="failed") if what == "broken" else Respond(decision="done", result=what)


async def see_through(life, key, shop, endings):
    services = life.services
    await life.take_over()
    run_id = (await services.submission.submit(PERSON, NewRun(goal="Do the job"), key)).id
    while not (run := await services.store.read(PERSON.tenant, run_id)).record.outcome:
        record = run.record
        if run.activity != "parked":
            await life.work_on(run)
        elif record.status == "awaiting_approval":
            assert "mended in green" not in shop.whats()
            assert record.approved_versions or not shop.calls
            await services.decisions.approve(PERSON, run_id, Approve(version=record.latest.version))
        else:
            request = record.open_requests[0]
            await services.decisions.respond(PERSON, run_id, request.id, respond_to(request, shop))
    endings.append(run.record)


def end_state(record):
    return {
        "outcome": (record.status, record.outcome.answer),
        "steps": {id: (past.status, past.result) for id, past in record.steps.items()},
        "effects": {effect.args["what"]: effect.status for effect in record.effects.values()},
        "decisions": [[made.decision for made in version.decisions] for version in record.versions.values()],
        "open requests": record.open_requests,
    }


async def test_a_run_stays_with_a_worker_that_comes_back_while_it_is_being_taken_over(new_life):
    services = new_life().services
    database, store = services.database, services.store
    run_id = (await services.submission.submit(PERSON, NewRun(goal="Do the job"), None)).id
    await database.fetch(DEQUEUE, {"id": f"{run_id}:1"})
    waiting = sa.text("SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()")

    async with store.edit(PERSON.tenant, run_id):
        taking_over = asyncio.create_task(new_life().take_over())
        async with asyncio.timeout(30):
            while not await database.fetch(waiting):
                await asyncio.sleep(0.01)
        await database.fetch(sa.text("INSERT INTO workers VALUES ('mortal', 5, now()) RETURNING 1"))
    await taking_over

    assert await store.claim(run_id, 1)


async def test_a_crash_at_any_boundary_changes_nothing_in_the_end_and_repeats_no_write(new_life, model, shop):
    model.always("planner", first_plan(random.Random(SEED)))
    model.always("executor", act_as_agent)
    model.always("replanner", plan(send("mend", "mended in {{ colour }}", replaces="broken"), answer="{{ mend }}"))
    crashes, endings = Counter(), []

    for boundary in count(1):
        shop.reset()
        shop.fail("broken")
        story = partial(see_through, key=str(boundary), shop=shop, endings=endings)
        life = new_life(dies_at=boundary)
        if not (survived := await life.live(story)):
            crashes[life.passed[-1]] += 1
            assert await new_life().live(story)

        where = f"boundary {boundary}, {life.passed[-1]}"
        assert sorted(shop.whats("send")) == sorted(WRITES), where
        assert len({call.key for call in shop.calls if call.tool == "set_flag"}) == 1, where
        assert end_state(endings[-1]) == end_state(endings[0]), where
        if survived:
            break

    assert end_state(endings[0])["outcome"] == ("succeeded", "mended in green")
    kinds = ("commit", "claim", "model call", "tool call", "checkpoint")
    assert set(crashes) == {f"{side} {kind}" for side in ("before", "after") for kind in kinds}
