"""Runs inside GNU Backgammon's own Python: answers each line of JSON with its play and the seconds that it took."""

import json
import sys
import time
from importlib import import_module

gnubg = import_module("gnubg")
MONEY_WITHOUT_CUBE = gnubg.cubeinfo(1, -1, 1, 0, (0, 0), 0, 0) | {"jacoby": 0, "gammonprice": ((1.0, 1.0), (1.0, 1.0))}

print("ready", flush=True)
for line in sys.stdin:
    theirs, mine, dice, plies = json.loads(line)
    setting = gnubg.evalcontext() | {"plies": plies, "cubeful": 0, "prune": 1}
    began = time.process_time()  # The clock would add up to 10 ms in which gnubg sleeps, waiting for its own thread.
    points = gnubg.findbestmove((theirs, mine), MONEY_WITHOUT_CUBE, setting, tuple(dice))
    print(json.dumps([points, time.process_time() - began]), flush=True)
