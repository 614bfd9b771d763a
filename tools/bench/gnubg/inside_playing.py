"""Runs inside GNU Backgammon's own Python: answers each line of JSON with a play or cube action, and its seconds."""

import json
import sys
import time
from importlib import import_module

gnubg = import_module("gnubg")
MONEY_WITHOUT_CUBE = gnubg.cubeinfo(1, -1, 1, 0, (0, 0), 0, 0) | {"jacoby": 0, "gammonprice": ((1.0, 1.0), (1.0, 1.0))}

print("ready", flush=True)
for line in sys.stdin:
    theirs, mine, dice, plies, stakes = json.loads(line)
    setting, terms = (
        gnubg.evalcontext() | {"plies": plies, "cubeful": int(bool(stakes)), "prune": 1},
        MONEY_WITHOUT_CUBE,
    )
    if stakes:
        cube, owner, length, score, crawford = stakes
        terms = gnubg.cubeinfo(cube, owner, 1, length, tuple(score), crawford, 0)
    began = time.process_time()  # The clock would add up to 10 ms in which gnubg sleeps, waiting for its own thread.
    if dice:
        answer = gnubg.findbestmove((theirs, mine), terms, setting, tuple(dice))
    else:
        _, no_double, take, passed, *_ = gnubg.cfevaluate((theirs, mine), terms, setting)
        answer = min(take, passed) >= no_double, take < passed
    print(json.dumps([answer, time.process_time() - began]), flush=True)
