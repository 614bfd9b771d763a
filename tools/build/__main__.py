"""The command line of the build."""

import argparse
import os
import sys
from pathlib import Path

from tools.build import ROOT, BuildError
from tools.build.site import build


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build", description="Build the static site.")
    parser.add_argument("--out", type=Path, default=ROOT / "dist" / "site", help="default: dist/site")
    parser.add_argument(
        "--relay",
        default=os.environ.get("SHESHBESH_RELAY", ""),
        metavar="URL",
        help="a relay elsewhere, such as wss://relay.example.org (default: $SHESHBESH_RELAY, or the site's own host)",
    )
    parser.add_argument(
        "--address",
        default=os.environ.get("SHESHBESH_ADDRESS", ""),
        metavar="URL",
        help="where a static host will serve the site, for the picture in link previews (default: $SHESHBESH_ADDRESS)",
    )
    options = parser.parse_args()
    try:
        release = build(options.out, options.relay, address=options.address)
    except BuildError as error:
        sys.exit(f"Cannot build the site: {error}")
    print(f"Built release {release} in {os.path.relpath(options.out)}")


if __name__ == "__main__":
    main()
