"""Those who roll at once are shown at once."""

import json

from serving import Visitor


def heard_before_and_after_the_reveal(server, first_hand):
    """All that each viewer is sent, on the socket and as JSON, while hands are down and after."""
    hand, code = server.gm().watch("tables"), server.code
    visitors = {name: server.player(name) for name in ("Ada", "Bram", "Cora", "Onlooker")}
    hand.do("open", rules="kings-dice", sitters=[2, 3, 4])
    hand.do("start", table=1, first=4)
    hand.do("throw", game=1, step=0, seat=2, shown="9")
    for seat in range(3):
        hand.do("pick", game=1, step=seat + 1, seat=seat, option=2)
    pages = {name: visitor.watch("play") for name, visitor in visitors.items()}
    pages |= {"screen": server.gm().watch(f"screen?code={code}")}
    pages |= {"gm": server.gm().watch("tables")}
    keys = {name: next(iter(visitor.http.cookies.values())) for name, visitor in visitors.items()}
    keys |= {"screen": code, "gm": server.secret}

    def heard(name):
        headers = {"authorization": f"Bearer {keys[name]}"}
        view = Visitor(server).get("/api/v1/view", headers=headers)
        frames, shown = [{}], pages[name].parts
        while "news" not in frames[-1]:
            frame = json.loads(pages[name].socket.recv(20))
            parts = frame.get("parts", {})
            # A forecast comes when it likes, and redraws a part just as it was.
            if "news" in frame or not parts.items() <= shown.items():
                frames.append(frame)
            shown.update(parts)
        return frames, view.raise_for_status().json()

    seen = []
    for seat, shown in enumerate((first_hand, "1+1", "6+6")):
        hand.do("throw", game=1, step=4, seat=seat, shown=shown)
        seen.append({name: heard(name) for name in pages})
    return seen


def test_only_its_owner_and_the_game_master_learn_anything_of_a_hand(start_server, tmp_path):
    servers = [start_server(tmp_path / name, "--seed", 1, "--beat", 0) for name in ("a.db", "b.db")]
    one, other = map(heard_before_and_after_the_reveal, servers, ("4+5", "1+2"))
    for kind in (0, 1):  # frames, then JSON
        differ = [
            {name for name in a if a[name][kind] != b[name][kind]}
            for a, b in zip(one, other, strict=True)
        ]
        assert differ[0] == {"Ada", "gm"} >= differ[1]
        assert differ[2] == set(one[2])
