"""The relay: serves the site, and passes checked moves between two friends."""

import logging

logger = logging.getLogger("relay")
