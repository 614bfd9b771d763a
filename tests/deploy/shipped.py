"""Runs the relay and Caddy as the files in deploy/ say, but on loopback and in a folder of the test's own."""

import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager

from tests.other_browsers.drivers import eventually
from tools.build import ROOT

DEPLOY = ROOT / "deploy"
TOOLS = ROOT / "build/tools/bin"  # Filled by `make test-all`.
CONTACT = "operator@example.org"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def options_of_the_unit(data):
    unit = (DEPLOY / "sheshbesh.service").read_text().replace("\\\n", " ")
    line = re.search(r"^ExecStart=(.*)", unit, re.MULTILINE)[1].replace("/var/lib/sheshbesh", str(data))
    line = line.replace("${DOMAIN}", "example.org").replace("${CONTACT}", CONTACT).replace("$OPTIONS", "")
    return shlex.split(line)[1:]


class Service:
    """Stands in for systemd."""

    def __init__(self, folder, *options):
        self.data, self.program, self.log_file = folder / "data", folder / "program", folder / "relay.log"
        self.port = free_port()
        self._options = [*options_of_the_unit(self.data), "--port", str(self.port), *options]

    def install(self, site):
        """As in the wheel, the site is inside the relay's package."""
        shutil.rmtree(self.program, ignore_errors=True)
        shutil.copytree(ROOT / "relay", self.program / "relay")
        shutil.copytree(site, self.program / "relay/dist", copy_function=shutil.copy)

    def start(self):
        with self.log_file.open("a") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "relay", *self._options],
                cwd=self.program,
                env=os.environ | {"PYTHONPATH": str(ROOT)},
                stdout=subprocess.PIPE,
                stderr=log,
            )
        assert self._process.stdout.readline(), self.log_file.read_text()

    def stop(self):
        with self._process as process:  # Leaving waits for it.
            process.terminate()


class Caddy:
    """For `localhost` it signs with an authority of its own, which it is told to install nowhere."""

    def __init__(self, folder, relay_port):
        self.port, self.log_file, self._folder = free_port(), folder / "caddy.log", folder
        self._relay_port = relay_port
        self.url = f"https://localhost:{self.port}/"
        self.authority = folder / "caddy/pki/authorities/local"

    @contextmanager
    def running(self):
        local = (
            f"admin off\nskip_install_trust\ndefault_bind 127.0.0.1\nhttp_port {free_port()}\nhttps_port {self.port}"
        )
        (self._folder / "Caddyfile").write_text((DEPLOY / "Caddyfile").read_text().replace("{\n", f"{{\n{local}\n", 1))
        settings = {"DOMAIN": "localhost", "RELAY": f"127.0.0.1:{self._relay_port}", "PATH": os.environ["PATH"]}
        settings |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self._folder))
        with (
            self.log_file.open("w") as log,
            subprocess.Popen(["caddy", "run"], cwd=self._folder, env=settings, stdout=log, stderr=log) as process,
        ):
            try:
                eventually(lambda: process.poll() is not None or self._has_certificate())
                assert process.poll() is None, self.log_file.read_text()
                yield self
            finally:
                process.kill()

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.authority / "root.crt")

    def _has_certificate(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port)) as line:
                self.trust.wrap_socket(line, server_hostname="localhost").close()
        except OSError:
            return False
        return True
