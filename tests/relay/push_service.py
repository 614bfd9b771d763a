"""A push service of our own on loopback, which is the subscribed browser too: it checks and decrypts what it gets."""

import json
import os
import queue
import threading
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.messages, self.status, self.may_answer = queue.Queue(), 201, threading.Event()
        self.may_answer.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *failure):
        self.may_answer.set()
        self.shutdown()
        self.server_close()

    @property
    def subscription(self):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_b64encode(point).decode(), "auth": urlsafe_b64encode(self.secret).decode()}
        return {"endpoint": f"{self.origin}/send/1", "keys": keys}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        assert Vapid.verify(self.headers["Authorization"]) and int(self.headers["TTL"])
        service.keep_seconds = int(self.headers["TTL"])
        service.sender = self.headers["Authorization"].partition("k=")[2]
        text = http_ece.decrypt(body, private_key=service.key, auth_secret=service.secret)
        service.messages.put(json.loads(text))
        service.may_answer.wait()
        self.send_response(service.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *line):
        pass
