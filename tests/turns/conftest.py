from tests.turns.surroundings import listener, own_campaign
from tests.turns.table import database, empty_table, table

__all__ = ["database", "empty_table", "listener", "own_campaign", "table"]
