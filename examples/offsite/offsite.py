"""A booking service for team offsites. The first two venues that are confirmed fall through, whichever they are."""

from typing import Any, TypedDict

from langchain_core.tools import tool

READ_ONLY = ["find_*"]
COACH_PRICE_PER_KM = 12


class Venue(TypedDict):
    id: str
    name: str
    dates: str
    beds: int
    km: int
    price: int
    coach_price: int


class Hold(TypedDict):
    hold_id: str
    venue: str
    dates: str


class Booking(TypedDict):
    booking_id: str
    venue: str
    dates: str
    price: int


class Coach(TypedDict):
    seats: int
    price: int


class Invitations(TypedDict):
    sent: int


def _venue(id: str, name: str, dates: str, beds: int, km: int, price: int) -> Venue:
    return Venue(id=id, name=name, dates=dates, beds=beds, km=km, price=price, coach_price=km * COACH_PRICE_PER_KM)


STATE: dict[str, Any] = {
    "venues": [
        _venue("boathouse", "The Boathouse", "4-5 March", 8, 15, 3200),
        _venue("lakeside", "Lakeside Lodge", "11-12 March", 14, 35, 5400),
        _venue("old-mill", "The Old Mill", "18-19 March", 12, 45, 6100),
        _venue("pine-ridge", "Pine Ridge Farm", "25-26 March", 16, 110, 6200),
        _venue("grand-hall", "Grand Hall Hotel", "11-12 March", 60, 10, 9600),
    ],
    "mishaps": ["a burst pipe has closed it until April", "the owner had already let those dates to a wedding"],
    "withdrawn": [],
    "holds": {},
    "bookings": {},
}


@tool
def find_venues(people: int, month: str, max_km: int = 50) -> list[Venue]:
    """Venues with beds for everyone, within max_km of the office, cheapest first.

    A venue's price, in dollars, covers two days with rooms and meals. The coach costs coach_price more.
    """
    return [
        venue
        for venue in STATE["venues"]
        if venue["beds"] >= people
        and venue["km"] <= max_km
        and month.strip()[:3].lower() in venue["dates"].lower()
        and venue["id"] not in STATE["withdrawn"]
    ]


@tool
def hold_venue(venue_id: str, people: int) -> Hold:
    """Hold a venue's dates, free of charge. A hold lapses unless it is confirmed."""
    venue = _find({venue["id"]: venue for venue in STATE["venues"]}, venue_id, "venue")
    if venue_id in STATE["withdrawn"] or people > venue["beds"]:
        raise ValueError(f"{venue['name']} cannot take {people} people on {venue['dates']}.")
    hold_id = f"H{len(STATE['holds']) + 1}"
    STATE["holds"][hold_id] = {"venue": venue, "people": people, "open": True}
    return Hold(hold_id=hold_id, venue=venue["name"], dates=venue["dates"])


@tool
def confirm_booking(hold_id: str) -> Booking:
    """Turn a hold into a booking, and pay the venue's price."""
    hold = _find(STATE["holds"], hold_id, "hold")
    if not hold["open"]:
        raise ValueError(f"The hold {hold_id} is no longer open.")
    venue, hold["open"] = hold["venue"], False
    if STATE["mishaps"]:
        STATE["withdrawn"].append(venue["id"])
        raise RuntimeError(f"{venue['name']} has withdrawn: {STATE['mishaps'].pop(0)}. Nothing was charged.")
    booking_id = f"B{len(STATE['bookings']) + 1}"
    STATE["bookings"][booking_id] = {"venue": venue, "people": hold["people"], "coach": False, "invited": False}
    return Booking(booking_id=booking_id, venue=venue["name"], dates=venue["dates"], price=venue["price"])


@tool
def book_coach(booking_id: str) -> Coach:
    """Book and pay for the coach that takes the team to a booked venue and back."""
    booking = _find(STATE["bookings"], booking_id, "booking")
    if booking["coach"]:
        raise ValueError(f"The booking {booking_id} already has a coach.")
    booking["coach"] = True
    return Coach(seats=booking["people"], price=booking["venue"]["coach_price"])


@tool
def invite_team(booking_id: str) -> Invitations:
    """Send the team a calendar invitation with a booking's place and dates."""
    booking = _find(STATE["bookings"], booking_id, "booking")
    booking["invited"] = True
    return Invitations(sent=booking["people"])


def _find(things: dict[str, Any], id: str, kind: str) -> Any:
    if id not in things:
        raise ValueError(f"There is no {kind} {id}.")
    return things[id]
