"""The faults that can be switched on, and the count of how often each has yet to strike."""

from dataclasses import dataclass

from toader_service.errors import UsageError

ROUTES = (
    *("user_info", "user_limits", "blog_info", "posts", "create", "get", "edit", "delete"),
    *("notes", "poll_results", "request_token", "access_token"),
)

# Each fault, with the one route that it belongs to; None where it can strike any.
FAULTS: dict[str, str | None] = {
    "create_then_504": "create",
    "create_then_drop": "create",
    "create_500": "create",
    "create_503": "create",
    "create_400": "create",
    "create_404": "create",
    "picture_400": "create",
    "picture_8004": "create",
    "picture_8005": "create",
    "picture_8006": "create",
    "edit_400": "edit",
    "daily_post_limit": "create",
    "daily_media_limit": "create",
    "outage": None,
    "html_403": None,
    "html_404": None,
    "rate_limit": None,
    "minute_limit": None,
    "quota_spent": None,
    "unauthorised": None,
    "stall": None,
    "listing_lags": "posts",
    "pinned_post": "posts",
    "notes_page_fails": "notes",
    "empty_notes": "notes",
    "late_reply": "notes",
    "deleted_reply": "notes",
    "repeated_reply": "notes",
    "same_second": "notes",
    "repeating_cursor": "notes",
    "stuck_cursor": "notes",
    "missing_poll_key": "poll_results",
    "poll_route_gone": "poll_results",
}


@dataclass
class Fault:
    name: str
    times: int | None
    route: str | None
    page: int
    seconds: float | None


class Faults:
    def __init__(self) -> None:
        self.active: dict[str, Fault] = {}

    def switch_on(self, fault: Fault) -> None:
        _check_name(fault.name)
        routes = [own] if (own := FAULTS[fault.name]) else ROUTES
        if fault.route not in (None, *routes):
            raise UsageError(
                f"{fault.name} cannot strike {fault.route!r}. Its routes: {', '.join(routes)}."
            )
        if (fault.times is not None and fault.times < 1) or fault.page < 1:
            raise UsageError("A fault's `times` and `page` are 1 or more.")
        self.active[fault.name] = fault

    def clear(self, name: str | None) -> None:
        if name is None:
            self.active.clear()
        else:
            _check_name(name)
            self.active.pop(name, None)

    def strikes(self, name: str, route: str) -> Fault | None:
        """The fault, if it is on for this route. That uses up one of its times."""
        fault = self.active.get(name)
        if fault is None or (fault.route or FAULTS[name]) not in (None, route):
            return None
        if fault.times is not None:
            fault.times -= 1
            if fault.times == 0:
                del self.active[name]
        return fault


def _check_name(name: str) -> None:
    if name not in FAULTS:
        raise UsageError(f"There is no fault called {name!r}. Choose from: {', '.join(FAULTS)}.")
