"""Services in production. Each unhealthy one has a single cure, which only its logs point to."""

from typing import Any, TypedDict

from langchain_core.tools import tool

READ_ONLY = ["list_*", "get_*"]
STATE: dict[str, Any] = {"services": {}, "refusals": {}}


class Service(TypedDict):
    name: str
    healthy: bool
    version: str
    replicas: int


@tool
def list_services() -> list[Service]:
    """Every service and its health."""
    return [_view(name) for name in STATE["services"]]


@tool
def get_logs(service: str) -> list[str]:
    """A service's recent log lines."""
    return list(_service(service).get("logs", []))


@tool
def restart(service: str) -> Service:
    """Restart a service. Requests in progress are lost."""
    return _act("restart", service)


@tool
def deploy(service: str, version: str) -> Service:
    """Deploy a version of a service, such as an earlier one."""
    return _act("deploy", service, version=version)


@tool
def scale(service: str, replicas: int) -> Service:
    """Set how many replicas a service has."""
    return _act("scale", service, replicas=replicas)


@tool
def set_flag(service: str, flag: str, on: bool) -> Service:
    """Turn one of a service's feature flags on or off."""
    return _act("set_flag", service, flag=flag, on=on)


@tool
def free_disk(service: str) -> Service:
    """Delete a service's temporary files."""
    return _act("free_disk", service)


def _act(action: str, name: str, **changes: Any) -> Service:
    service = _service(name)
    if refusal := STATE["refusals"].get(action):
        raise RuntimeError(refusal)
    service.update(changes)
    if {"action": action, **changes} in service.get("cures", []):
        service["cures"] = []
    return _view(name)


def _view(name: str) -> Service:
    service = _service(name)
    healthy = not any(_service(one).get("cures") for one in (name, *service.get("needs", [])))
    return Service(name=name, healthy=healthy, version=service["version"], replicas=service.get("replicas", 2))


def _service(name: str) -> Any:
    if name not in STATE["services"]:
        raise ValueError(f"There is no service {name}.")
    return STATE["services"][name]
