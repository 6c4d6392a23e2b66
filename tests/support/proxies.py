"""The nginx files that we ship, run on loopback with only their ports and paths changed."""

import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager

import httpx

from tests.support import ROOT
from tests.support.servers import eventually

DEPLOY = ROOT / "config" / "deploy"
DOMAIN = "ddz.example.com"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")

_ALONE = "daemon off; master_process off;"
_SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def _edited(name, replacements):
    text = (DEPLOY / name).read_text()
    for shipped, ours in replacements.items():
        assert shipped in text
        text = text.replace(shipped, ours)
    return text


class Proxy:
    def __init__(self, folder, http_port, https_port):
        self.folder, self.http_port, self.https_port = folder, http_port, https_port
        self.authority = f"{DOMAIN}:{https_port}"
        self.origin = f"https://{self.authority}"

    @contextmanager
    def before(self, webs):
        self._make_certificate()
        (self.folder / "site.conf").write_text(self._site(webs))
        (self.folder / "main.conf").write_text(self._main())
        with (self.folder / "nginx.log").open("w") as log:
            process = subprocess.Popen(
                [NGINX, "-p", self.folder, "-c", self.folder / "main.conf", "-g", _ALONE], stderr=log
            )
        try:
            eventually(lambda: process.poll() is not None or (self.folder / "nginx.pid").exists())
            assert process.poll() is None, self.logs
            yield self
        finally:
            process.kill()
            process.wait()

    @property
    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def browser(self, address="127.0.0.1"):
        """It names the domain, and connects to loopback from `address`."""
        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.https_port}",
            headers={"Host": self.authority},
            transport=httpx.HTTPTransport(verify=self.tls, local_address=address),
            timeout=60,
        )

    def connection(self):
        return socket.create_connection(("127.0.0.1", self.https_port))

    def _main(self):
        ours = {
            "user www-data;": "",
            "/run/nginx.pid": "nginx.pid",
            "/var/log/nginx": str(self.folder),
            "include /etc/nginx/modules-enabled/*.conf;": "",
            "include /etc/nginx/mime.types;": "".join(f"{kind}_temp_path {kind};" for kind in _SCRATCH),
            "/etc/nginx/conf.d/*.conf": "site.conf",
            "include /etc/nginx/sites-enabled/*;": "",
        }
        return _edited("nginx-main.conf", ours)

    def _site(self, webs):
        ours = {
            "127.0.0.1:8001 ": f"127.0.0.1:{webs[0].port} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{webs[1].port} ",
            "listen 80;": f"listen 127.0.0.1:{self.http_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.https_port} ",
            "listen [::]:80;": f"listen 127.0.0.2:{self.http_port};",  # a test machine may have no IPv6
            "listen [::]:443 ": f"listen 127.0.0.2:{self.https_port} ",
            "/etc/ssl/dizhu": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }
        return _edited("nginx.conf", ours)

    def _make_certificate(self):
        request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        names = f"-subj /CN={DOMAIN} -addext subjectAltName=DNS:{DOMAIN},IP:127.0.0.1"
        command = f"{request} {names} -keyout privkey.pem -out fullchain.pem"
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)
