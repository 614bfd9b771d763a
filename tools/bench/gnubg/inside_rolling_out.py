"""Runs inside GNU Backgammon's own Python: rolls out an XGID, and prints the seconds that it took."""

import sys
import time
from importlib import import_module

gnubg = import_module("gnubg")
error, fewest, xgid = sys.stdin.read().split()
SETTINGS = (
    "cubeful off", "varredn on", "chequerplay plies 0", "truncation enable off", "later enable off", "trials 100000",
    "limit enable on", f"limit maxerror {error}", f"limit minimumgames {fewest}", "seed 1",
)  # fmt: skip

for setting in ("threads 1", "player 0 human", "confirm new off", *(f"rollout {each}" for each in SETTINGS)):
    gnubg.command(f"set {setting}")
gnubg.command(f"set xgid {xgid}")
began = time.process_time()
gnubg.command("rollout")
print(f"seconds {time.process_time() - began}", flush=True)
