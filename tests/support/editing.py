"""Edits a results folder by hand, as a careless person might."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.files import ROOT

# Written by the first release. It must open unchanged for ever, so never write it again.
RELEASED = ROOT / "tests" / "fixtures" / "format-1.results"


def execute(statement, *values, folder="results"):
    with closing(sqlite3.connect(Path(folder, "results.sqlite"))) as database, database:
        cursor = database.execute(statement, values)
        assert cursor.rowcount != 0
        return cursor.fetchall()


def set_json(table, path, value, where="true", column="json"):
    return f"UPDATE {table} SET {column} = json_set({column}, '{path}', {value}) WHERE {where}"
