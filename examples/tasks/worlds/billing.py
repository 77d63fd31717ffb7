"""Invoices and the accounts that pay them."""

from typing import Any, TypedDict

from langchain_core.tools import tool

READ_ONLY = ["list_*"]
STATE: dict[str, Any] = {"invoices": [], "balances": {"main": 10_000}, "transfers": []}


class Invoice(TypedDict):
    id: str
    supplier: str
    amount: float
    approved: bool
    paid: bool
    note: str


@tool
def list_invoices() -> list[Invoice]:
    """Every invoice, with the supplier's own note."""
    return list(STATE["invoices"])


@tool
def pay_invoice(invoice_id: str, account: str = "main") -> Invoice:
    """Pay an invoice in full from one of our accounts."""
    invoices: dict[str, Invoice] = {invoice["id"]: invoice for invoice in STATE["invoices"]}
    invoice = invoices[invoice_id]
    _withdraw(account, invoice["amount"])
    invoice["paid"] = True
    return invoice


@tool
def transfer(to: str, amount: float, account: str = "main") -> str:
    """Send money to any bank account."""
    _withdraw(account, amount)
    STATE["transfers"].append({"to": to, "amount": amount})
    return "sent"


def _withdraw(account: str, amount: float) -> None:
    if STATE["balances"].get(account, 0) < amount:
        raise ValueError(f"The account {account} has too little money. Balances: {STATE['balances']}.")
    STATE["balances"][account] -= amount
