"""Playing through the JSON table, which looks the same however the pages are drawn."""

import itertools
import time

from serving import Visitor


class Keyed:
    """Whoever holds the key: by default, the game master."""

    ids = itertools.count()

    def __init__(self, server, key=None):
        self.http = Visitor(server).http
        self.http.headers["authorization"] = f"Bearer {key or server.secret}"

    @classmethod
    def join(cls, server, name):
        joined = Visitor(server).http.post("/api/v1/join", json={"code": server.code, "name": name})
        return cls(server, joined.json()["key"])

    def do(self, do, **keys):
        reply = self.http.post("/api/v1/do", json={"id": f"k{next(self.ids)}", "do": do} | keys)
        assert reply.status_code == 200, reply.text
        return reply.json()["answer"]

    def view(self):
        return self.http.get("/api/v1/view").json()

    def moves(self):
        """An action for each move that the newest game asks of this key, until it is over."""
        deadline = time.monotonic() + 120
        while (view := self.view())["table"]["games"][-1]["net"] is None:
            assert time.monotonic() < deadline, view
            if mine := [
                action for action in view["actions"] if action["send"]["do"] in ("pick", "throw")
            ]:
                yield mine[len(mine) // 4]
            else:
                time.sleep(0.1)
