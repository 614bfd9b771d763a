"""Serves a folder compressed, as the relay serves the site. It gives the stock page the same host as ours."""

import sys
from pathlib import Path

from aiohttp import web

from relay.site import add_site

if __name__ == "__main__":
    app = web.Application()
    add_site(app, Path(sys.argv[1]))
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[2]), access_log=None, print=None)
