"""Logging in to Discord and its gateway, on loopback. simcord skips both."""

import asyncio
import json
import ssl
import subprocess

import certifi
import discord
from aiohttp import web
from aiohttp.test_utils import TestServer
from yarl import URL

CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem "
    "-subj /CN=gateway -addext subjectAltName=IP:127.0.0.1"
)
IDENTIFY, RESUME, HELLO = 2, 6, 10
USER = {"id": "7", "username": "tavern", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "7", "name": "tavern", "description": "", "icon": None, "owner": USER}
APPLICATION |= {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}


def _json(data, status=200):
    # discord.py reads it as JSON only where no charset is named.
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, content_type="application/json")


class Discord:
    """Only certifi vouches for it, as for every server on python.org's Python for macOS."""

    def __init__(self, token, monkeypatch, folder):
        subprocess.run(
            ["openssl", *CERTIFICATE.split()], cwd=folder, check=True, capture_output=True
        )
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(folder / "cert.pem", folder / "key.pem")
        monkeypatch.setattr(certifi, "where", lambda: str(folder / "cert.pem"))
        self.commands = ["weather"]
        self.token, self.monkeypatch, self.resuming = token, monkeypatch, asyncio.Event()
        self.logins = self.refusals = 0

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/users/@me", self.login)
        app.router.add_get("/oauth2/applications/@me", self.application)
        app.router.add_put("/applications/7/commands", self.overwrite)
        app.router.add_post("/applications/7/commands", self.register)
        app.router.add_get("/", self.gateway)
        self.server = TestServer(app, host="127.0.0.1")
        await self.server.start_server(ssl=self.tls)
        self.url = f"wss://127.0.0.1:{self.server.port}/"
        self.monkeypatch.setattr(discord.http.Route, "BASE", f"http{self.url[2:-1]}")
        self.monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", URL(self.url))
        return self

    async def __aexit__(self, *error):
        await self.server.close()

    async def login(self, request):
        self.logins += 1
        if self.logins <= self.refusals:
            return _json({"message": "Forbidden", "code": 0}, 403)
        if request.headers["authorization"] != f"Bot {self.token}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        return _json(USER)

    async def application(self, request):
        return _json(APPLICATION)

    async def overwrite(self, request):
        self.commands = [command["name"] for command in await request.json()]
        return _json([])

    async def register(self, request):
        self.commands.append((await request.json())["name"])
        return _json({})

    async def gateway(self, request):
        self.socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            said = frame.json()
            if said["op"] == IDENTIFY:
                self.intents = said["d"]["intents"]
                ready = {"user": USER, "guilds": [], "session_id": "1"}
                ready["resume_gateway_url"] = self.url
                await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
            elif said["op"] == RESUME:
                await self.resuming.wait()
                await socket.send_json({"op": 0, "s": 2, "t": "RESUMED", "d": {}})
        return socket

    async def drop(self):
        await self.socket.close(code=4000)  # an unknown error, after which one may resume
