"""Workers die, pause, drain and get busy, and their runs go on."""

import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.operations.fleet import TIMEOUT_SECONDS, after, ended, paused, recoveries, unattended
from tests.support.deployment import eventually
from tests.support.plans import look, plan, send, step
from tests.support.shop import HangUp


@pytest.fixture(scope="module")
def second(module_fleet):
    return module_fleet.deployment.serve()


def heartbeats(worker):
    children = psutil.Process(worker.popen.pid).children()
    return [child for child in children if child.status() != "zombie" and "-P" in child.cmdline()]


def test_a_tool_that_commits_and_hangs_up_gets_the_same_key_again_or_is_left_to_a_person(fleet, shop):
    def hang_up_once(what):
        if shop.whats().count(what) == 1:
            raise HangUp
        return what

    fleet.only_worker()
    shop.on("set_flag", hang_up_once)
    shop.on("send", hang_up_once)

    run = unattended(fleet.api, step("flag", "set_flag"), after("flag", send("mail"))).wait()

    assert shop.whats() == ["flag", "flag", "mail"]
    assert shop.calls[0].key == shop.calls[1].key
    assert [request["kind"] for request in run.requests] == ["unknown_outcome"]
    assert run.respond(decision="done").status == "succeeded"
    assert shop.whats("send") == ["mail"]


def test_a_killed_workers_idempotent_write_is_sent_again_and_its_other_write_is_not(fleet, shop):
    worker = fleet.only_worker()
    holds = [shop.hold("flag"), shop.hold("mail")]
    run = unattended(fleet.api, send("first"), after("first", step("flag", "set_flag")), after("first", send("mail")))
    for hold in holds:
        hold.wait_until_reached()

    worker.kill()
    for hold in holds:
        hold.release()
    fleet.add_worker()

    run.until(lambda run: run.requests and run.statuses()["flag"] == "succeeded")
    assert [request["calls"] for request in run.requests] == [[{"tool": "shop.send", "args": {"what": "mail"}}]]
    assert run.respond(decision="done").status == "succeeded"
    assert sorted(shop.whats()) == ["first", "flag", "flag", "mail"]
    assert len({call.key for call in shop.calls}) == 3
    assert recoveries(run) == 1


def test_a_cancel_that_comes_after_the_worker_died_ends_the_run_with_no_new_call(fleet, shop):
    worker = fleet.only_worker()
    hold = shop.hold("slow")
    run = unattended(fleet.api, look("slow"), after("slow", send("mail")))
    hold.wait_until_reached()

    worker.kill()
    run.act("cancel", wait=False)
    hold.release()
    fleet.add_worker()

    assert run.wait().status == "cancelled"
    assert shop.whats() == ["slow"]


def test_a_cancel_at_another_process_lets_the_write_in_flight_finish_and_starts_no_other(fleet, shop):
    fleet.only_worker()
    hold = shop.hold("first")
    run = unattended(fleet.api, send("first"), after("first", send("second")))
    hold.wait_until_reached()

    run.act("cancel", wait=False)
    hold.release()

    assert run.wait().status == "cancelled"
    assert [effect["status"] for effect in run.list("effects") if effect["sends"]] == ["succeeded"]
    assert shop.whats() == ["first"]


def test_a_draining_worker_finishes_its_write_and_leaves_all_other_work_to_the_next(fleet, shop):
    worker = fleet.only_worker()
    write, read = shop.hold("first"), shop.hold("slow")
    writing = unattended(fleet.api, send("first"), after("first", send("second")))
    reading = unattended(fleet.api, look("slow"))
    write.wait_until_reached()
    read.wait_until_reached()
    fleet.add_worker()

    worker.popen.terminate()
    read.release()
    latecomers = [unattended(fleet.api, send(f"late{number}")) for number in range(10)]

    assert {run.wait().status for run in (reading, *latecomers)} == {"succeeded"}
    time.sleep(1.5 * TIMEOUT_SECONDS)
    assert worker.popen.poll() is None
    write.release()
    assert worker.popen.wait(60) == 0
    assert writing.wait().status == "succeeded"
    assert sorted(shop.whats("send")) == sorted(["first", "second", *(f"late{number}" for number in range(10))])
    assert recoveries(writing) == recoveries(reading) == 0


def test_a_paused_worker_is_fenced_and_still_reports_how_its_write_ended(fleet, shop):
    worker = fleet.only_worker()
    hold = shop.hold("first")
    run = unattended(fleet.api, send("first"), after("first", send("second")))
    hold.wait_until_reached()

    with paused(worker):
        fleet.add_worker()
        assert [request["kind"] for request in run.wait().requests] == ["unknown_outcome"]
        hold.release()

    assert run.until(ended).status == "succeeded"
    assert shop.whats() == ["first", "second"]
    assert run.steps()["first"]["result"] == "first"
    eventually(lambda: fleet.sql("SELECT count(*) FROM workers") == [(2,)])


def test_a_late_success_is_recorded_even_after_a_person_found_that_the_write_had_failed(fleet, shop):
    worker = fleet.only_worker()
    hold = shop.hold("mail")
    run = unattended(fleet.api, send("mail"), on_failure="stop")
    hold.wait_until_reached()

    with paused(worker):
        fleet.add_worker()
        assert run.wait().respond(decision="failed").status == "failed"
        hold.release()

    eventually(lambda: run.list("effects")[0]["status"] == "succeeded")
    assert (run.act("retry").status, shop.whats()) == ("succeeded", ["mail"])


def test_a_worker_that_was_taken_for_dead_starts_no_run_until_it_is_known_to_be_back(fleet, shop):
    [heartbeat] = heartbeats(worker := fleet.only_worker())
    heartbeat.suspend()
    try:
        other = fleet.add_worker()
        eventually(lambda: fleet.sql("SELECT count(*) FROM workers") == [(1,)])
        other.stop()
        run = unattended(fleet.api, send("mail"))
        eventually(lambda: "heartbeat.awaited" in worker.output)
        time.sleep(TIMEOUT_SECONDS)
        assert shop.whats() == []
    finally:
        heartbeat.resume()

    assert (run.wait().status, shop.whats(), recoveries(run)) == ("succeeded", ["mail"], 0)


def test_a_call_that_blocks_the_whole_worker_for_three_timeouts_runs_once(fleet, shop):
    while len(fleet.workers) < 2:
        fleet.add_worker()
    seconds = round(3 * TIMEOUT_SECONDS + 0.5)

    run = unattended(fleet.api, {"id": "work", "tool": "hazards.crunch", "args": {"seconds": seconds}}).wait()

    assert run.status == "succeeded"
    assert shop.whats() == [seconds]
    assert recoveries(run) == 0


def test_of_twenty_approvals_at_two_servers_one_wins_and_the_write_happens_once(fleet, second, shop):
    run = fleet.api.start(plan=plan(send("mail")))

    with ThreadPoolExecutor(20) as pool:
        replies = pool.map(lambda api: run.at(api).post("approve", version=1), [fleet.api, second.api] * 10)

    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 19
    assert run.wait().status == "succeeded"
    assert shop.whats() == ["mail"]


def test_a_server_that_stops_tells_its_long_polls_to_ask_again(fleet, second, shop):
    hold = shop.hold("slow")
    slow = unattended(fleet.api, look("slow"))
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(second.api.get, slow.path, params={"wait": 60})
        with second.api.stream("GET", f"{slow.path}/events"):
            hold.wait_until_reached()
            assert second.stop() == 0
    assert (poll.result().status_code, poll.result().json()["code"]) == (503, "shutting_down")
    assert "Traceback" not in second.output
    hold.release()
    fleet.only_worker()
    assert slow.wait().status == "succeeded"


def test_a_worker_replaces_a_heartbeat_process_that_was_killed(fleet):
    worker = fleet.only_worker()
    [first] = heartbeats(worker)
    first.kill()

    eventually(lambda: heartbeats(worker) not in ([], [first]))
    assert unattended(fleet.api, look("one")).wait().status == "succeeded"


def test_by_default_the_runs_of_a_worker_that_falls_silent_are_taken_over_within_ten_seconds(fleet, shop):
    for worker in fleet.workers:
        worker.kill()
    silent = fleet.add_worker(WAYPLAN_WORKER_TIMEOUT_SECONDS="")
    hold = shop.hold("slow")
    run = unattended(fleet.api, look("slow"))
    hold.wait_until_reached()
    fleet.add_worker(WAYPLAN_WORKER_TIMEOUT_SECONDS="")

    with paused(silent):
        eventually(lambda: recoveries(run), seconds=10)
        hold.release()
        assert run.wait().status == "succeeded"
