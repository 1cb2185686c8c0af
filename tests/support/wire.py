"""A bare connection to a test's own server, and a move that can be made for ever."""

import socket


def flag(number):
    return {"kind": "mark", "square": [0, 0], "mark": "FH"[number % 2]}


def raw(server, head, buffer=None):
    connection = socket.socket()
    if buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(f"{head}\r\nHost: localhost\r\n\r\n".encode())
    return connection


def upgrade(room):
    return (
        f"GET /api/games/{room}/socket HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}=="
    )
