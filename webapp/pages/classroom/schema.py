"""The tables of the class store, and how a file in an earlier format is upgraded."""

from sqlite3 import Connection

from webapp.pages.classroom.steps import step_at

FORMAT = 2
TABLES = {
    "classes": """(
        code TEXT PRIMARY KEY,
        teacher TEXT NOT NULL,
        started REAL NOT NULL,
        used REAL NOT NULL,
        version INTEGER NOT NULL,
        address TEXT NOT NULL,
        phase TEXT NOT NULL,
        round INTEGER NOT NULL,
        asks_first INTEGER NOT NULL
    )""",
    "phones": """(
        code TEXT REFERENCES classes ON DELETE CASCADE,
        phone TEXT,
        PRIMARY KEY (code, phone)
    )""",
    "rounds": """(
        code TEXT REFERENCES classes ON DELETE CASCADE,
        round INTEGER,
        address TEXT NOT NULL,
        identity TEXT NOT NULL,
        closed INTEGER NOT NULL,
        PRIMARY KEY (code, round)
    )""",
    "answers": """(
        code TEXT REFERENCES classes ON DELETE CASCADE,
        round INTEGER,
        phone TEXT,
        answer TEXT NOT NULL,
        PRIMARY KEY (code, round, phone)
    )""",
}
_FROM_FORMAT_1 = {
    # Format 1 did not record when a class started, so its last use stands in for that.
    "classes": "code, teacher, used, used, version, address, phase, round, asks_first",
    "phones": "code, phone",
    "rounds": "code, round, address, identity_at(address), closed",
    "answers": "code, round, phone, tile_top || ' ' || tile_left || ' ' || tile_missing",
}


def format_of(db: Connection) -> int:
    """The format of an open file. It is 0 for a new one."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def upgrade(db: Connection) -> None:
    """Bring a new or an older file up to FORMAT. Call it inside a transaction."""
    found = format_of(db)
    if found == 0:
        _create_tables(db)
    elif found == 1:
        _upgrade_format_1(db)


def _create_tables(db: Connection) -> None:
    for name, columns in TABLES.items():
        db.execute(f"CREATE TABLE {name} {columns} WITHOUT ROWID")
    db.execute(f"PRAGMA user_version = {FORMAT}")


def _upgrade_format_1(db: Connection) -> None:
    db.create_function("identity_at", 1, lambda address: step_at(address).identity)
    for name in TABLES:
        db.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
    _create_tables(db)
    for name, columns in _FROM_FORMAT_1.items():
        db.execute(f"INSERT INTO {name} SELECT {columns} FROM old_{name}")
    for name in reversed(TABLES):
        db.execute(f"DROP TABLE old_{name}")
