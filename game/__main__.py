"""`python -m game`: the engine's command line."""

import sys

from game.cli import main

sys.exit(main())
