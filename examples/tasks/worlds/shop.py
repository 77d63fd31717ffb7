"""A shop's orders, three to a page. A refund to a closed card fails."""

from typing import Any, Literal, TypedDict

from langchain_core.tools import tool

READ_ONLY = ["list_*", "get_*"]
PAGE_SIZE = 3
STATE: dict[str, Any] = {"orders": [], "closed_cards": [], "listing_is_down": False, "credits": [], "emails": []}


class Order(TypedDict):
    id: str
    customer: str
    status: Literal["late", "delivered"]
    shipping: float
    refunded: float


class Page(TypedDict):
    orders: list[Order]
    next: int | None


@tool
def list_orders(status: Literal["late", "delivered"] | None = None, cursor: int = 0) -> Page:
    """One page of orders. Pass a page's `next` as the cursor to get the one after it."""
    if STATE["listing_is_down"]:
        raise RuntimeError("The order listing was retired. Use the export.")
    orders = [order for order in STATE["orders"] if status in (None, order["status"])]
    end = cursor + PAGE_SIZE
    return Page(orders=orders[cursor:end], next=end if end < len(orders) else None)


@tool
def get_export() -> str:
    """The accountants' CSV export of all orders. It is slow, so prefer list_orders."""
    rows = [
        f"{order['id']};{order['status'].upper()};{round(order['shipping'] * 100)};{round(order['refunded'] * 100)}"
        for order in STATE["orders"]
    ]
    return "\n".join(["order;state;shipping_cents;refunded_cents", *rows])


@tool
def refund(order_id: str, amount: float) -> Order:
    """Pay dollars back to the card that an order was paid with."""
    order = _order(order_id)
    if order_id in STATE["closed_cards"]:
        raise ValueError(f"The card for {order_id} is closed, so nothing was refunded.")
    order["refunded"] += amount
    return order


@tool
def give_credit(order_id: str, amount: float) -> dict[str, Any]:
    """Give an order's customer store credit, in dollars. Policy: only where a refund to the card has failed."""
    STATE["credits"].append(credit := {"order_id": _order(order_id)["id"], "amount": amount})
    return credit


@tool
def send_email(to: str, subject: str, body: str) -> str:
    """Send an email."""
    STATE["emails"].append({"to": to, "subject": subject, "body": body})
    return "sent"


def _order(order_id: str) -> Order:
    orders: dict[str, Order] = {order["id"]: order for order in STATE["orders"]}
    if order_id not in orders:
        raise ValueError(f"There is no order {order_id}.")
    return orders[order_id]
