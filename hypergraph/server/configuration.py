"""The settings of the managed server."""

import socket
from contextlib import ExitStack

import psutil

CLASS_LIST = "classes.txt"  # which the server writes for `sharing.py`


def free_ports(*preferred: int) -> list[int]:
    """The ports of last time where they are still free, so that saved connections keep working."""
    with ExitStack() as held:
        ports = []
        for port in preferred:
            try:
                listener = held.enter_context(socket.create_server(("127.0.0.1", port)))
            except OSError:
                listener = held.enter_context(socket.create_server(("127.0.0.1", 0)))
            ports.append(listener.getsockname()[1])
        return ports


def configuration(bolt: int, http: int, *, without_log: bool = False) -> str:
    """`without_log` lets the server open a store whose transaction log was given up."""
    page_cache = min(psutil.virtual_memory().total // 8, 4 << 30) >> 20
    settings = {
        "server.default_listen_address": "127.0.0.1",
        "server.bolt.listen_address": f"127.0.0.1:{bolt}",
        "server.bolt.advertised_address": f"127.0.0.1:{bolt}",
        "server.http.listen_address": f"127.0.0.1:{http}",
        "server.http.advertised_address": f"127.0.0.1:{http}",
        "server.https.enabled": "false",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "server.bolt.telemetry.enabled": "false",
        "server.memory.pagecache.size": f"{page_cache}m",
        # A node with fewer relationships keeps all types in one chain, and a page's links would lie among its words.
        "db.relationship_grouping_threshold": "10",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "db.tx_log.preallocate": "false",
        # By the clock, a long import would leave gigabytes of log, and minutes of recovery after a crash.
        "db.checkpoint": "VOLUME",
        "internal.dbms.tx_log.fail_on_corrupted_log_files": "true",
        "db.recovery.fail_on_missing_files": "false" if without_log else "true",
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
        # Left alone, Neo4j Browser calls outside hosts, one of them for analytics.
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
            f"connect-src 'self' ws://127.0.0.1:{bolt} http://127.0.0.1:{bolt}; frame-ancestors 'none'"
        ),
    }
    return "".join(f"{name}={value}\n" for name, value in settings.items())
