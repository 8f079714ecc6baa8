"""What stands in for Discord's webhooks and for cloudflared, on this computer alone."""

import json
import os
import re
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

TOKEN = "s3cret-t0ken_of-the-webhook"


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Channel(ThreadingHTTPServer):
    """Takes posts as "Execute Webhook" does, after giving each reply in `script` once."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Execute)
        self.address = f"http://127.0.0.1:{self.server_port}/api/webhooks/123/{TOKEN}"
        self.script, self.times, self.posts = [], [], []
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    @property
    def lines(self):
        return [line for post in self.posts for line in post["content"].split("\n")]


class _Execute(BaseHTTPRequestHandler):
    def do_POST(self):
        channel = self.server
        post = json.loads(self.rfile.read(int(self.headers["content-length"])))
        channel.times.append(time.monotonic())
        status, headers, body = channel.script.pop(0) if channel.script else (204, {}, None)
        if not 0 < len(post["content"].encode("utf-16-le")) <= 4_000:
            status, body = 400, {"code": 50035, "message": "Invalid Form Body"}
        if not re.match(r"DiscordBot \(https://\S+, [\d.]+\)", self.headers["user-agent"]):
            status, body = 403, {"code": 40333, "message": "internal network error"}
        if not status:
            return  # the connection drops
        if status < 300:
            channel.posts.append(post)
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode() if body else b"")

    def log_message(self, *said):
        pass


_CLOUDFLARED = """#!{python}
import json, os, signal, sys, time
def log(text):
    print("2026-01-02T19:00:00Z INF", text, file=sys.stderr, flush=True)
signal.signal(signal.SIGTERM, lambda *_: log("Initiating graceful shutdown"))  # and it lingers
with open(sys.argv[0] + ".json", "w") as note:
    json.dump(dict(pid=os.getpid(), args=sys.argv[1:], env=list(os.environ)), note)
log("Terms of use (https://www.cloudflare.com/website-terms/), and see https://example.com/docs")
log("Requesting new quick Tunnel on trycloudflare.com...")
if {address!r} is None:
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
if {address!r}:
    log("+" + "-" * 64 + "+")
    log("|  " + "Your quick Tunnel has been created!".ljust(62) + "|")
    log("|  " + {address!r}.ljust(62) + "|")
    log("+" + "-" * 64 + "+")
if {address!r} and {connects!r}:
    for _ in range(2_000):  # more than a pipe holds
        log("Registered tunnel connection connIndex=0 protocol=http2")
elif {address!r}:
    log("Unable to establish connection with Cloudflare edge")
time.sleep(120)
"""


class Cloudflared:
    """A script that is all there is on the PATH, so a real cloudflared is never found."""

    def __init__(self, folder, monkeypatch):
        folder.mkdir()
        self.script = folder / "cloudflared"
        monkeypatch.setenv("PATH", str(folder))

    def install(self, address, connects=True):
        """With None it fails as it does offline, and with "" it hangs."""
        script = _CLOUDFLARED.format(python=sys.executable, address=address, connects=connects)
        self.script.write_text(script)
        self.script.chmod(0o755)

    @property
    def started(self):
        return json.loads(self.script.with_suffix(".json").read_text())

    @property
    def running(self):
        try:
            os.kill(self.started["pid"], 0)
        except ProcessLookupError:
            return False
        return True
