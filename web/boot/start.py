"""What PyScript runs: the language first, then the first screen, then all that can wait."""

import asyncio
import traceback

import loader

from game import i18n


async def start() -> None:
    try:
        if loader.catalogue and not i18n.installed():  # A snapshot has it already.
            i18n.install(loader.catalogue.to_bytes())
        # Imported only now, because modules word their constants as they load.
        from web.boot import main, offline
        from web.worker import client as worker

        await main.main()
    except Exception:
        loader.fail(traceback.format_exc())
        return
    loader.finish()
    await asyncio.sleep(main.SETTLING_SECONDS)
    await worker.start()
    await offline.keep_release()
