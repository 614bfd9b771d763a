"""The relay's peer in the load test: bare aiohttp, which sends each message to both sockets of its room."""

import sys
from collections import defaultdict

from aiohttp import web

from relay.__main__ import make_room_for_many_sockets, new_event_loop

rooms: defaultdict[str, list[web.WebSocketResponse]] = defaultdict(list)


async def echo(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(heartbeat=30, compress=False)
    await socket.prepare(request)
    room = rooms[request.match_info["room"]]
    room.append(socket)
    async for message in socket:
        for each in room:
            await each.send_str(message.data)
    return socket


if __name__ == "__main__":
    make_room_for_many_sockets()
    app = web.Application()
    app.router.add_get("/ws/{room}", echo)
    web.run_app(
        app, host="127.0.0.1", port=int(sys.argv[1]), backlog=1024, access_log=None, print=None, loop=new_event_loop()
    )
