"""Accounts, groups and laptops. A user name can be taken, and a laptop out of stock."""

from typing import Any, TypedDict

from langchain_core.tools import tool

READ_ONLY = ["get_*", "list_*"]
STATE: dict[str, Any] = {"accounts": {}, "teams": {}, "laptops": {}, "stock": {}, "orders": []}


class Team(TypedDict):
    groups: list[str]
    laptop: str


class Account(TypedDict):
    username: str
    team: str
    groups: list[str]
    active: bool


@tool
def get_team(name: str) -> Team:
    """The groups that a team's members join, and its standard laptop."""
    team: Team = _find("teams", name)
    return team


@tool
def get_account(username: str) -> Account:
    """One account."""
    account: Account = _find("accounts", username)
    return account


@tool
def list_laptops() -> list[dict[str, Any]]:
    """Each laptop `model`, with its `memory_gb` and `price`."""
    return [{"model": model, **facts} for model, facts in STATE["laptops"].items()]


@tool
def create_account(username: str, team: str) -> Account:
    """Create an account, in no groups."""
    if username in STATE["accounts"]:
        raise ValueError(
            f"{username} belongs to someone else. The convention is to add the lowest free number, from 2."
        )
    STATE["accounts"][username] = account = Account(username=username, team=team, groups=[], active=True)
    return account


@tool
def add_to_group(username: str, group: str) -> str:
    """Add an account to a group."""
    _find("accounts", username)["groups"].append(group)
    return "added"


@tool
def remove_from_group(username: str, group: str) -> str:
    """Take an account out of a group."""
    _find("accounts", username)["groups"].remove(group)
    return "removed"


@tool
def deactivate(username: str) -> str:
    """Close an account for good."""
    _find("accounts", username)["active"] = False
    return "closed"


@tool
def order_laptop(username: str, model: str) -> str:
    """Order a laptop for an existing account."""
    _find("accounts", username)
    if not _find("stock", model):
        raise ValueError(
            f"{model} is out of stock. Policy: order the cheapest other model with at least as much memory."
        )
    STATE["orders"].append({"username": username, "model": model})
    return "ordered"


def _find(table: str, name: str) -> Any:
    if name not in STATE[table]:
        raise ValueError(f"There is no {name} among the {table}.")
    return STATE[table][name]
