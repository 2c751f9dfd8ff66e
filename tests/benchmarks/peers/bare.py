"""Bare DuckDB behind each interface: it runs one step of a plan's SQL, and gives the last rows.

    python bare.py PLAN STEP     as a command
    python bare.py PLAN          as a server, which prints its address and answers GET /STEP
    run = bare.connect(PLAN)     in a kernel
"""

import json
import sys

import duckdb


def connect(path):
    with open(path, encoding="utf-8") as file:
        plan = json.load(file)
    connection = duckdb.connect()
    database = plan["db"].replace("'", "''")
    connection.execute(f"SET TimeZone = 'UTC'; ATTACH '{database}' AS db (READ_ONLY); USE db")

    def run(step):
        results = [connection.execute(sql).fetchall() for sql in plan["steps"][step]]
        return f"ran {len(results)}: {results[-1][:10]}"

    return run


def serve(run):
    from http.server import BaseHTTPRequestHandler, HTTPServer

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = run(int(self.path[1:])).encode()
            self.send_response_only(200)
            self.end_headers()
            self.wfile.write(body)

    server = HTTPServer(("127.0.0.1", 0), Handler)
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    run = connect(sys.argv[1])
    print(run(int(sys.argv[2]))) if len(sys.argv) > 2 else serve(run)
