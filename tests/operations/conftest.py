from tests.turns.table import database, empty_table, table

__all__ = ["database", "empty_table", "table"]
