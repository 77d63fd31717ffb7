import pytest

from tests.llm.asking import ask, failure_of
from tests.support.model_server import Raw
from tests.support.ollama import as_ollama, load


def saying(text):
    return {"role": "user", "content": text}


@pytest.mark.parametrize(
    ("prompt", "counted"),
    [
        ("Order shipped late. " * 2000, 4096),
        ("Order shipped late. " * 2000, 2050),
        ("Order shipped late. " * 2000, 26),
        ("Order shipped late. " * 500, 3900),
        ("1048576, " * 600, 2050),
    ],
    ids=["cut to the context", "cut to half", "a long message dropped", "a short message dropped", "digits"],
)
async def test_a_reply_to_a_prompt_that_ollama_cut_is_an_overflow(model, gateway, prompt, counted):
    load(model, {"planner:latest": 4096})
    model.script("planner", as_ollama("None were late.", counted))

    failure = await failure_of(ask(gateway, saying(prompt)))

    assert failure.code == "model_context_overflow"
    assert all(text in str(failure) for text in ("context of 4096", "OLLAMA_CONTEXT_LENGTH"))


async def test_the_same_prompt_passes_once_ollama_has_a_larger_context(model, connect):
    gateway, prompt = connect(WAYPLAN_PLANNER_MODEL="Qwen3:8b"), saying("Order shipped late. " * 2000)
    load(model, {"qwen3:8b": 4096})
    model.script("Qwen3:8b", as_ollama("None were late.", 4096), as_ollama("All were late.", 8000))
    await failure_of(ask(gateway, prompt))

    load(model, {"qwen3:8b": 16384})

    assert (await ask(gateway, prompt)).text == "All were late."


@pytest.mark.parametrize(
    "listing",
    [
        Raw(404, "404 page not found"),
        Raw(200, {"models": [{"name": "an-embedder:latest", "context_length": 2048}]}),
        Raw(200, "{", {"Content-Encoding": "gzip"}),
        Raw(200, {"models": [{"name": "planner:latest"}]}),
    ],
    ids=["behind a proxy", "already unloaded", "a broken connection", "an older release"],
)
async def test_a_reply_stands_when_ollama_does_not_tell_its_context(model, gateway, listing):
    model.pages["/api/ps"] = listing
    model.script("planner", as_ollama("Done.", 4096))

    assert (await ask(gateway)).text == "Done."


async def test_a_copy_of_a_model_has_the_context_of_the_one_that_was_loaded(model, gateway):
    load(model, {"the-original:latest": 4096, "an-idle-one:latest": 32768})
    model.script("planner", as_ollama("Done.", 4096))

    assert (await failure_of(ask(gateway))).code == "model_context_overflow"


@pytest.mark.parametrize("name", ["qwen3", "gpt-oss:120b-cloud"])
async def test_another_models_small_context_does_not_count(model, connect, name):
    load(model, {"an-embedder:latest": 2048, "qwen3:latest": 32768})
    model.script(name, as_ollama("Done.", 4096))

    assert (await ask(connect(WAYPLAN_PLANNER_MODEL=name))).text == "Done."


async def test_other_endpoints_are_not_asked_for_their_context(model, gateway):
    model.script("planner", "Done.")

    await ask(gateway)

    assert [path for path, _ in model.received] == ["/v1/chat/completions"]
