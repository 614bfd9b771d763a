"""A relay in a process of its own, as it is really run."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


class RunningRelay:
    def __init__(self, folder, *options, name="relay"):
        self.database, self.log_file = folder / f"{name}.db", folder / f"{name}.log"
        self.options, self.port = options, 0

    def start(self):
        """Listens by the time it returns, and after a restart on the same port."""
        command = [sys.executable, "-m", "relay", "--port", str(self.port), "--db", self.database, *self.options]
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=log, text=True)
        self.url = self.process.stdout.readline().removeprefix("Play at ").strip()
        assert self.url, self.log_file.read_text()
        self.port = int(self.url.strip("/").rpartition(":")[2])
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def socket_url(self, room):
        return f"ws://127.0.0.1:{self.port}/ws/{room}"

    def __enter__(self):
        return self.start()

    def __exit__(self, *failure):
        if self.process.returncode is None:
            self.kill()
        assert "Traceback" not in self.log_file.read_text(), self.log_file.read_text()
