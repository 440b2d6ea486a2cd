"""`save DATABASE FILE` or `restore DATABASE FILE`, while a server has the database open."""

import sqlite3
import sys

action, database, snapshot = sys.argv[1:]
connection = sqlite3.connect(database, timeout=30, isolation_level=None)
if action == "save":
    connection.execute("VACUUM INTO ?", [snapshot])
else:
    connection.execute("ATTACH ? AS snapshot", [snapshot])
    connection.execute("BEGIN IMMEDIATE")
    # The worker's heartbeat is not data: without it, the server would refuse every job.
    tables = "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name != 'workers'"
    for (table,) in connection.execute(tables).fetchall():
        connection.execute(f'DELETE FROM main."{table}"')
        connection.execute(f'INSERT INTO main."{table}" SELECT * FROM snapshot."{table}"')
    connection.execute("COMMIT")
connection.close()
