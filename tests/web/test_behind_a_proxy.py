"""The pages through nginx with TLS, set up as the manual says, on PostgreSQL."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.servers import Server, free_port, listens, wait_until
from tests.support import ROOT
from tests.web.browsing import play, press
from tests.web.test_live import recording, scanned, signed_in

pytestmark = pytest.mark.lengthy
_NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off; gzip on; gzip_types application/json; gzip_min_length 1;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port} ssl; ssl_certificate site.pem; ssl_certificate_key site.key; {location} }}
}}"""
_WAITING_BRIEFLY = r"""const send = fetch;
fetch = (address, options) => send(String(address).replace(/wait=\d+/, "wait=1"), options);"""


@pytest.fixture
def database_url(postgres):
    return postgres.new_database()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/archive.db"


@pytest.fixture
def server(database_url, tmp_path):
    """With the proxy's address as its own."""
    if not (nginx := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("nginx is not installed (on Debian: apt-get install nginx-light)")
    certificate = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout site.key -out site.pem"
    subprocess.run(certificate.split(), cwd=tmp_path, check=True, capture_output=True)
    (location,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "operations.md").read_text("utf-8"), re.DOTALL)
    with Server(database_url, tmp_path, workers=2, REFEREE_PROXIES="1") as running:
        port, location = free_port(), location.replace("http://127.0.0.1:8000", running.url)
        (tmp_path / "nginx.conf").write_text(_NGINX.format(port=port, location=location))
        with subprocess.Popen([nginx, "-e", "stderr", "-p", tmp_path, "-c", tmp_path / "nginx.conf"]) as proxy:
            try:
                wait_until(lambda: listens(port), "nginx")
                running.url = f"https://localhost:{port}"
                yield running
            finally:
                proxy.terminate()


def test_signing_in_recording_and_sharing(open_page, server, run, database_url):
    def open_securely(path):
        return open_page(path, _WAITING_BRIEFLY, ignore_https_errors=True)

    key = run("keys", "create", "organiser", url=database_url).stdout.strip()
    page = recording(signed_in(open_securely, key, "/record"))
    assert [cookie["secure"] for cookie in page.context.cookies()] == [True]
    watcher, second = (open_securely(scanned(page, button)) for button in ("Show to the table", "Hand over"))
    expect(second.locator("#status")).to_have_text("It is Bình's turn.")
    play(second, "9D")
    for following in (watcher, page):
        expect(following.locator("#status")).to_have_text("It is An's turn.")
    with watcher.expect_response(lambda response: response.status == 304):
        press(page, "Save to the archive")
    press(page, "Share")
    expect(page.locator("#share-url")).to_have_value(re.compile(f"^{server.url}/shared/"))
    expect(open_securely(page.locator("#share-url").input_value()).locator(".verdict")).to_be_visible()
