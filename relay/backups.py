"""A copy of the database each day, kept for a week."""

import asyncio
import re
import sqlite3
from datetime import date, timedelta
from pathlib import Path

from relay import logger
from relay.store import back_up

KEEP_DAYS = 7
CHECK_SECONDS = 10 * 60


def back_up_for(day: date, database: Path, folder: Path) -> None:
    """Old copies are deleted only once the day's own is whole."""
    copy = folder / f"{database.stem}-{day}.db"
    if not copy.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = folder / f"{database.stem}-backup.part"
        unfinished.unlink(missing_ok=True)
        back_up(database, unfinished)
        unfinished.replace(copy)
        logger.info("backed up to %s", copy)
    for file in folder.iterdir():
        dated = re.fullmatch(rf"{re.escape(database.stem)}-(\d{{4}}-\d\d-\d\d).*\.db", file.name)
        if dated and dated[1] <= str(day - timedelta(KEEP_DAYS)):
            file.unlink()


async def back_up_today(database: Path, folder: Path) -> None:
    try:
        await asyncio.to_thread(back_up_for, date.today(), database, folder)
    except (OSError, sqlite3.Error) as error:
        logger.error("the daily backup in %s failed: %s", folder, error)
