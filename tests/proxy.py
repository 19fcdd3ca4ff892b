"""A real nginx on loopback, set up as the manual says."""

import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from evaluation.library import wait_until
from evaluation.services import free_port

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
needs_nginx = pytest.mark.skipif(not NGINX, reason="nginx is not installed")

DOCUMENTED = """
    client_max_body_size 0;
    proxy_http_version 1.1;
    proxy_request_buffering off;
    proxy_buffering off;
    proxy_read_timeout 15m;
    proxy_set_header Host $http_host;
    proxy_set_header X-Forwarded-Proto $scheme;
    proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
"""
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx_before(library, settings=DOCUMENTED):
    """Yields its address. Each request is logged in `requests.log`, in the library's folder."""
    port, folder = free_port(), library.folder
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            {" ".join(f"{name}_temp_path nginx-{name};" for name in TEMPORARY)}
            log_format brief "$request_method $uri $status $http_upload_offset";
            access_log requests.log brief;
            server {{
                listen 127.0.0.1:{port};
                location / {{ proxy_pass {library.url}; {settings} }}
            }}
        }}""")
    nginx = subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"])

    def listens():
        assert nginx.poll() is None, (folder / "nginx.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(listens)
        yield f"http://127.0.0.1:{port}"
    finally:
        nginx.terminate()
        nginx.wait()


def requests_seen(library):
    """Method, path, status and Upload-Offset of each."""
    return [line.split() for line in (library.folder / "requests.log").read_text().splitlines()]
