"""What the service does with a real model that is too weak to plan: `python -m benchmarks.weak_model BASE_URL`.

The exit status is 1 if a run crashes, hangs or calls a tool with no approval.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.support.deployment import Deployment
from tests.support.plans import agent, look, plan
from tests.support.shop import SHOP_CONFIG, Shop

GOALS = ["Refund shipping on every late order", "Send the team a reminder", "Look up the price of tea", "Add 2 and 3"]
ATTEMPTS = 20
PATIENCE_MINUTES = 15
NAMED_ENDINGS = {"a valid plan", "succeeded", "invalid_plan", "no_way_forward"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base_url")
    parser.add_argument("--model", default="local")
    parser.add_argument("--max-tokens", type=int, default=500, help="A weak model may never end a reply.")
    options = parser.parse_args()
    settings = {
        "OPENAI_BASE_URL": options.base_url,
        "WAYPLAN_MODEL": options.model,
        "WAYPLAN_MODEL_OPTIONS": json.dumps({"max_tokens": options.max_tokens}),
        "WAYPLAN_PROMPT_BUDGET": "6000",
    }
    with (
        Shop() as shop,
        tempfile.TemporaryDirectory() as directory,
        Deployment(Path(directory), SHOP_CONFIG, **settings, **shop.env) as deployment,
    ):
        server = deployment.serve()
        endings: Counter[str] = Counter()
        for attempt in range(ATTEMPTS):
            run = server.api.submit(GOALS[attempt % len(GOALS)])
            for _ in range(PATIENCE_MINUTES):
                run.wait()
            waits = run.status == "awaiting_approval"
            ending = "a valid plan" if waits else run.error["code"] if run.error else run.status
            endings[ending] += 1
            print(f"{attempt + 1}. {ending}: {run.error['message'] if run.error else run.answer!r:.150}", flush=True)
        unapproved = len(shop.calls)
        print(f"{ATTEMPTS} planning attempts: {dict(endings)}; {unapproved} tool calls")

        steps = plan(look("city", "Paris"), agent("said", "Write one sentence about {{ city }}."), answer="{{ said }}")
        run = server.api.start(plan=steps).approve()
        print(f"A supplied plan with a model step {run.status}: {run.answer!r}")
        crashed = "Traceback" in server.output
    sys.exit(bool(crashed or unapproved or endings.keys() - NAMED_ENDINGS or run.status != "succeeded"))


if __name__ == "__main__":
    main()
