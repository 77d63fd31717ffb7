"""Makes the scripted endpoint answer in the forms of Ollama 0.24."""

from tests.support.model_server import Raw


def load(model, contexts):
    loaded = [{"name": name, "model": name, "context_length": context} for name, context in contexts.items()]
    model.pages["/api/ps"] = Raw(200, {"models": loaded})


def as_ollama(text, prompt_tokens):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    return Raw(200, {"system_fingerprint": "fp_ollama", "choices": [choice], "usage": {"prompt_tokens": prompt_tokens}})
