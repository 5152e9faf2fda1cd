-- A class as format 2 stores it. This file never changes.
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
        code TEXT REFERENCES classes ON DELETE CASCADE,
        round INTEGER,
        phone TEXT,
        answer TEXT NOT NULL,
        PRIMARY KEY (code, round, phone)
    ) WITHOUT ROWID;
INSERT INTO "answers" VALUES('246810',1,'1f6f385ed8d1372bad292f23cccfc419','1 5 1');
INSERT INTO "answers" VALUES('246810',1,'3a7bcc949ed4db79017f3a048a77ed5b','1 5 0');
INSERT INTO "answers" VALUES('246810',2,'1f6f385ed8d1372bad292f23cccfc419','1 5 0');
INSERT INTO "answers" VALUES('246810',2,'3a7bcc949ed4db79017f3a048a77ed5b','1 5 0');
CREATE TABLE classes (
        code TEXT PRIMARY KEY,
        teacher TEXT NOT NULL,
        started REAL NOT NULL,
        used REAL NOT NULL,
        version INTEGER NOT NULL,
        address TEXT NOT NULL,
        phase TEXT NOT NULL,
        round INTEGER NOT NULL,
        asks_first INTEGER NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "classes" VALUES('246810','3360a35ebcb88cdd4ed501f798eb0785',1800000000.0,1800000000.0,6,'/?k=3&row=1&col=5&step=6&order=rows','revealed',2,0);
CREATE TABLE phones (
        code TEXT REFERENCES classes ON DELETE CASCADE,
        phone TEXT,
        PRIMARY KEY (code, phone)
    ) WITHOUT ROWID;
INSERT INTO "phones" VALUES('246810','1f6f385ed8d1372bad292f23cccfc419');
INSERT INTO "phones" VALUES('246810','3a7bcc949ed4db79017f3a048a77ed5b');
CREATE TABLE rounds (
        code TEXT REFERENCES classes ON DELETE CASCADE,
        round INTEGER,
        address TEXT NOT NULL,
        identity TEXT NOT NULL,
        closed INTEGER NOT NULL,
        PRIMARY KEY (code, round)
    ) WITHOUT ROWID;
INSERT INTO "rounds" VALUES('246810',1,'/?k=3&row=1&col=5&step=6&order=rows','tile 3 1 5 rows 6',1);
INSERT INTO "rounds" VALUES('246810',2,'/?k=3&row=1&col=5&step=6&order=rows','tile 3 1 5 rows 6',1);
COMMIT;
