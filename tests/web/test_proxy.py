"""A group on a call: the table behind a real reverse proxy that ends TLS, as a tunnel does."""

import os
import shutil
import signal
import socket
import subprocess
import time

import pytest
from browsing import settled
from playwright.sync_api import expect
from stand_ins import Cloudflared

CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
  access_log access.log;
  client_body_temp_path .; proxy_temp_path .;
  fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {
    listen 127.0.0.1:%(port)d ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    location / {
      proxy_pass %(url)s; proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;
      proxy_set_header Host %(host)s; proxy_set_header X-Forwarded-Proto https;
    }
  }
}
"""
CERTIFICATE = (
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=tavern.test -keyout key.pem -out cert.pem"
)


@pytest.fixture(params=["$http_host", "$proxy_host"], ids=["keeps Host", "rewrites Host"])
def proxy(request, server, tmp_path):
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        pytest.skip("nginx is not installed")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    subprocess.run(["openssl", *CERTIFICATE.split()], cwd=tmp_path, check=True, capture_output=True)
    config = tmp_path / "nginx.conf"
    config.write_text(CONFIG % {"port": port, "url": server.url, "host": request.param})
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", config, "-e", "stderr"]) as process:
        while process.poll() is None and not (tmp_path / "nginx.pid").exists():
            time.sleep(0.02)
        yield f"https://tavern.test:{port}"
        process.terminate()


@pytest.mark.long
def test_a_friend_on_a_call_plays_through_a_pasted_address(server, proxy, new_page, tmp_path):
    gm, ada = new_page(1280, 800), new_page()
    gm.goto(server.link)
    gm.get_by_text("Let them in").click()
    gm.get_by_text("An address of your own").click()
    gm.get_by_label("Public address").fill(proxy)
    gm.keyboard.press("Enter")
    link = gm.get_by_label("A link to paste")
    expect(link).to_have_value(f"{proxy}/?code={server.code}")
    gm.keyboard.press("Escape")
    gm.get_by_role("button", name="Against the house").click()
    ada.goto(link.input_value())
    ada.get_by_label("name").fill("Ada")
    ada.keyboard.press("Enter")
    settled(ada)
    ada.get_by_role("button", name="Bet 10 gp").click()
    ada.get_by_role("button", name="d8").click()
    expect(gm.locator(".log")).to_contain_text("Ada rolls")
    (cookie,) = ada.context.cookies()
    assert cookie["secure"]
    assert cookie["value"] not in (tmp_path / "access.log").read_text()
    ada.goto(f"{proxy}/gm")
    expect(ada.locator("main")).to_contain_text("This page is the game master’s")


@pytest.mark.long
@pytest.mark.parametrize("proxy", ["$http_host"], indirect=True)
def test_one_button_makes_a_link_and_the_page_says_when_it_dies(
    server, proxy, new_page, tmp_path, monkeypatch
):
    gm, ada = new_page(1280, 800), new_page()
    server.kill()
    cloudflared = Cloudflared(tmp_path / "bin", monkeypatch)
    server.start()
    gm.goto(server.link)
    gm.get_by_text("Let them in").click()
    gm.get_by_text("Playing over a call?").click()
    gm.get_by_role("button", name="Make a link").click()
    expect(gm.get_by_text("not on the PATH")).to_be_visible()
    cloudflared.install(proxy)
    gm.get_by_role("button", name="Make a link").click()
    link = gm.get_by_label("A link to paste")
    expect(link).to_have_value(f"{proxy}/?code={server.code}", timeout=20_000)
    expect(gm.locator("#log .qr svg")).to_be_visible()
    ada.goto(link.input_value())
    ada.get_by_label("name").fill("Ada")
    ada.keyboard.press("Enter")
    expect(ada.locator("main")).to_contain_text("100 gp")
    os.kill(cloudflared.started["pid"], signal.SIGKILL)
    expect(gm.get_by_text("The link has stopped working")).to_be_visible()
    expect(link).to_have_value(f"{server.url}/?code={server.code}")
