"""A teacher and phones who ask the server as the page's script does."""

from tests.conftest import Seen

SCRIPT = {"HX-Request": "true"}
STEP_6 = "/?k=3&row=1&col=5&step=6&order=rows"
# On that board the seventh tile is the centre of the top-right quadrant, open at its top left.
RIGHT, WRONG_TURN, OFF_CENTRE, ELSEWHERE = (2, 6, 0), (2, 5, 1), (2, 7, 0), (5, 1, 3)
"""The row and column of a tile's corner, and its missing quadrant."""


class Member:
    def field(self, name):
        return self.panel.attributes(f"[data-{name}]", f"data-{name}")[0]

    def send(self, **form):
        reply = self.client.post(self.url, data=form, headers=SCRIPT)
        if reply.status_code == 200:
            self.panel = Seen(reply)
        return reply

    def poll(self):
        """The text of the reply to the panel's own poll."""
        [seen] = self.panel.attributes("[name=seen]", "value")
        return self.client.get(self.url, query_string={"seen": seen}, headers=SCRIPT).text

    def look(self):
        self.panel = Seen(self.client.get(self.url, headers=SCRIPT))
        return self.panel


class Teacher(Member):
    def __init__(self, app, address=STEP_6):
        self.app, self.client, self.url = app, app.test_client(), "/class"
        self.started = self.send(address=address)
        if self.started.status_code == 200:
            self.path = "/class/" + self.field("code")
            self.url = self.path + "/teacher"

    def move(self, *phases):
        for phase in phases:
            reply = self.send(phase=phase, version=self.field("version"))
        return reply

    def phones(self, *answers):
        phones = [Phone(self.app, self.path) for _ in answers]
        for phone, answer in zip(phones, answers, strict=True):
            if answer:
                phone.answer(*answer)
        return phones


class Phone(Member):
    def __init__(self, app, path):
        self.client, self.url = app.test_client(), path + "/phone"
        self.arrived = self.client.get(path)
        self.joined = self.send()

    def answer(self, row, col, missing):
        [number] = self.look().attributes("[name=round]", "value")
        return self.send(round=number, do=f"at={row},{col}", missing=missing)

    def choose(self, position):
        [number] = self.look().attributes("[name=round]", "value")
        return self.send(round=number, do=f"pick={position}")
