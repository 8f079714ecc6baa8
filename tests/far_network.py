"""A second network, joined to the sealed one. It lets no UDP out, as many an office's does."""

import shutil
import subprocess

from sealed_site import HERE


def ip(command, *entering):
    subprocess.run([*entering, "ip", *command.split()], check=True)


class FarNetwork:
    GATEWAY = "10.26.0.1"
    SITE_PORT = 8025
    SITE = (HERE, SITE_PORT)
    FLAGS = (
        "--remote-debugging-pipe",  # its driver stays on this side
        f"--unsafely-treat-insecure-origin-as-secure=http://{HERE}:{SITE_PORT}",
    )

    def __init__(self, folder):
        self._addresses = (f"10.26.0.{number}" for number in range(2, 255))
        self._keeper = subprocess.Popen(
            ["unshare", "--net", "sh", "-c", "echo; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._keeper.stdout.readline()
        self._enter = ["nsenter", "--net", "--target", str(self._keeper.pid)]
        program = folder / "chromium"
        program.write_text(
            f'#!/bin/sh\nexec {" ".join(self._enter)} {shutil.which("chromium")} "$@"\n'
        )
        program.chmod(0o755)
        self.chromium = str(program)

    def __enter__(self):
        ip(f"link add near type veth peer name far netns {self._keeper.pid}")
        ip(f"address add {self.GATEWAY}/24 dev near")
        ip("link set near up")
        for command in ("link set lo up", "link set far up", "rule add ipproto udp blackhole"):
            ip(command, *self._enter)
        self.plug_in()
        return self

    def plug_in(self):
        """Each time with a new address."""
        ip(f"address add {next(self._addresses)}/24 dev far", *self._enter)
        ip(f"route add default via {self.GATEWAY}", *self._enter)

    def unplug(self):
        ip("address flush dev far", *self._enter)

    def __exit__(self, *_):
        ip("link delete near")
        self._keeper.communicate()
