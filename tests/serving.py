"""A real server in a process of its own, and ways to be one of its visitors."""

import itertools
import json
import re
import shutil
import subprocess
import sys
from html import unescape
from urllib.parse import parse_qs, urlsplit

import httpx
from axe_playwright_python.sync_playwright import Axe
from browsing import settled
from websockets.sync.client import connect

BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    # Not localhost, so that the browser withholds what it does on a home network.
    "--host-resolver-rules=MAP tavern.test 127.0.0.1",
]

# The shell comes first: the whole browser builds a window's toolbars for every context.
CHROMIUMS = ["chromium-headless-shell", "chromium", "google-chrome"]


def launch_chromium(playwright, *flags):
    """The system's, or else Playwright's own."""
    system = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    return playwright.chromium.launch(executable_path=system, args=[*BROWSER_FLAGS, *flags])


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    assert not [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in serious]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def buttons(html):
    """What each button would send, but for what is typed into its form."""
    return [json.loads(unescape(sent)) for sent in re.findall(r'data-send="([^"]+)"', html)]


class Server:
    def __init__(self, db, *options):
        self.db, self.options, self.port = db, options, 0
        self.log = db.with_suffix(".log")
        self.start()

    def launch(self, arguments):
        command = [sys.executable, "-m", "taverndice", *arguments]
        with self.log.open("a") as log:
            return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)

    def start(self):
        arguments = ["serve", "--db", self.db, "--port", self.port, *self.options]
        self.process = self.launch(list(map(str, arguments)))
        printed = self.process.stdout.readline()
        assert "http" in printed, self.log.read_text()
        self.link = printed.split()[-1]
        self.url, _, self.secret = self.link.partition("/gm#")
        self.port = urlsplit(self.url).port
        assert Visitor(self).get("/healthz").status_code == 200

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def gm(self):
        visitor = Visitor(self)
        visitor.post("/gm/unlock", key=self.secret)
        return visitor

    @property
    def code(self):
        link = re.search(r'id="join-link"\s+readonly\s+value="([^"]+)"', self.gm().get("/gm").text)[
            1
        ]
        return parse_qs(urlsplit(link).query)["code"][0]

    def guest(self):
        """Someone who has given the workshop the room code."""
        visitor = Visitor(self)
        visitor.get(f"/workshop?code={self.code}")
        return visitor

    def player(self, name, brings="100 gp"):
        visitor, code = Visitor(self), self.code
        visitor.get(f"/?code={code}")
        visitor.post("/join", code=code, name=name, brings=brings)
        return visitor

    def caller(self, name, **keys):
        joined = Caller(self, None).http.post(
            "/join", json={"code": self.code, "name": name} | keys
        )
        return Caller(self, joined.raise_for_status().json()["key"])


class Visitor:
    """What a browser does, without the browser."""

    def __init__(self, server):
        self.server = server
        self.http = httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=30)
        self.get = self.http.get

    def post(self, path, **fields):
        return self.http.post(path, data=fields, headers={"origin": self.server.url})

    def connect(self, view, origin=None, **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            f"{self.server.url.replace('http', 'ws')}/live/{view}",
            origin=origin or self.server.url,
            additional_headers={"cookie": cookie},
            proxy=None,
            **options,
        ).__enter__()

    def carry_on_in(self, page, address):
        """A browser takes over from here, past the doorstep."""
        cookies = self.http.cookies.items()
        page.context.add_cookies(
            [
                {"name": name, "value": key, "url": address, "httpOnly": True}
                for name, key in cookies
            ]
        )
        page.goto(address)
        settled(page)
        return page

    def watch(self, view):
        return Watcher(self.connect(view, max_queue=None))


class Watcher:
    """A live page."""

    ids = itertools.count()

    def __init__(self, socket):
        self.socket, self.parts, self.replies, self.gone = socket, {}, [], None
        self.hear()

    def hear(self):
        update = json.loads(self.socket.recv(20))
        self.parts |= update.get("parts", {})
        self.replies += update.get("replies", [])
        self.gone = update.get("go", self.gone)

    def send(self, text):
        self.socket.send(text)
        while not self.replies:
            self.hear()
        return self.replies.pop(0)

    def ask(self, do, **keys):
        """The reply's error, or nothing."""
        return self.send(json.dumps({"id": f"m{next(self.ids)}", "do": do} | keys)).get("error", "")

    def do(self, do, **keys):
        assert not (error := self.ask(do, **keys)), error

    def until(self, text):
        while text not in self.text:
            self.hear()

    @property
    def text(self):
        return "".join(self.parts.values())

    def offered(self, do):
        """The messages that the page's buttons would send."""
        every = buttons(self.text)
        return [message for message in every if message["do"] == do]


class Caller:
    """A script, at the table as JSON."""

    ids = itertools.count()

    def __init__(self, server, key):
        headers = {"authorization": f"Bearer {key}"} if key else {}
        self.http = httpx.Client(
            base_url=f"{server.url}/api/v1", headers=headers, trust_env=False, verify=False
        )
        self.http.timeout = 30

    def view(self, **query):
        return self.http.get("/view", params=query).raise_for_status().json()

    def post(self, do, **keys):
        return self.http.post("/do", json={"id": f"j{next(self.ids)}", "do": do} | keys)

    def do(self, do, **keys):
        answer = self.post(do, **keys)
        assert answer.status_code == 200, answer.text
        return answer.json()["answer"]

    def offered(self, *verbs):
        return [action for action in self.view()["actions"] if action["send"]["do"] in verbs]
