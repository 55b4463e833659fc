"""A stand-in for the Agones sidecar on loopback, which follows its documented REST interface."""
import http.server
import json
import socket
import threading

COUNTERS = "/v1beta1/counters/"


class Refusal(Exception):
    """Its arguments are the HTTP status and the message."""


class Sidecar:
    """Its fields are what Kubernetes holds, so they outlast a stop and a start."""

    def __init__(self):
        self.state = "Scheduled"
        self.deleted = False
        self.counters = {"rooms": {"count": 0, "capacity": 8},
                         "players": {"count": 0, "capacity": 100}}
        self.forgetful = False  # takes changes, and dies before it has passed them on
        self.cut_off = None     # a path whose requests are taken, and never fully answered
        self.writes = []        # (path, body) of each POST and PATCH
        self.rounds = 0         # reads of the GameServer
        self.connections = []
        self.server = None
        # Bound and not listening, this refuses connections and keeps the port for start().
        self.keeper = socket.socket()
        self.keeper.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        self.keeper.bind(("127.0.0.1", 0))
        self.port = self.keeper.getsockname()[1]

    def start(self):
        self.server = Server(("127.0.0.1", self.port), Handler)
        self.server.sidecar = self
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        if self.server:
            self.server.shutdown()
            for connection in self.connections:
                if connection.fileno() >= 0:
                    try:
                        connection.shutdown(socket.SHUT_RDWR)
                    except OSError:
                        pass  # the other end closed it first
            self.server.server_close()
        self.server = None

    def close(self):
        self.stop()
        self.keeper.close()

    def allocate(self):
        """What the GameServerAllocation in server/deploy does."""
        self.state = "Allocated"
        self.counters["rooms"]["count"] += 1

    def count(self, name):
        return self.counters[name]["count"]

    def sent(self, path):
        return [body for written, body in self.writes if written == path]

    def describe(self, name):
        if name not in self.counters:
            raise Refusal(500, f"counter not found: {name}")
        return {key: str(value) for key, value in self.counters[name].items()}

    def update(self, name, change):
        self.describe(name)
        if not change or set(change) - {"count", "capacity", "countDiff"}:
            raise Refusal(400, "Malformed CounterUpdateRequest")
        counter = self.counters[name]
        capacity = int(change.get("capacity", counter["capacity"]))
        count = int(change.get("count", min(counter["count"], capacity)))
        count += int(change.get("countDiff", 0))
        if not 0 <= count <= capacity:
            raise Refusal(500, "out of range. Count must be within range [0,Capacity].")
        if not self.forgetful:
            counter.update(count=count, capacity=capacity)

    def answer(self, method, path, body):
        if method != "GET":
            if body is None:
                raise Refusal(400, "EOF")
            self.writes.append((path, body))
        if (method, path) == ("GET", "/gameserver"):
            self.rounds += 1
            return {"object_meta": {"name": "hoist", "deletion_timestamp": str(int(self.deleted))},
                    "status": {"state": self.state,
                               "counters": {name: self.describe(name) for name in self.counters}}}
        if method == "POST" and path in ("/ready", "/shutdown", "/health"):
            if path != "/health" and not self.forgetful:
                self.state = path[1:].capitalize()
            return {}
        if method in ("GET", "PATCH") and path.startswith(COUNTERS):
            name = path[len(COUNTERS):]
            if method == "PATCH":
                self.update(name, body)
            return {"name": name, **self.describe(name)}
        raise Refusal(404, "Not Found")


class Server(http.server.ThreadingHTTPServer):
    daemon_threads = False

    def server_bind(self):
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        self.socket.bind(self.server_address)

    def process_request(self, request, client_address):
        self.sidecar.connections.append(request)
        super().process_request(request, client_address)


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self):
        text = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            status, answer = 200, self.server.sidecar.answer(
                self.command, self.path, json.loads(text) if text else None)
        except Refusal as refusal:
            status, answer = refusal.args[0], {"code": 2, "message": refusal.args[1]}
        data = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        if self.path == self.server.sidecar.cut_off:
            self.close_connection = True
        else:
            self.wfile.write(data)

    do_GET = do_POST = do_PATCH = respond

    def log_message(self, *_):
        pass
