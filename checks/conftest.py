import csv
import os
import shutil
import subprocess
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.fixture
def lncast(tmp_path):
    """Runs the program offline in an empty folder, and checks its exit status."""

    def run(*arguments, status=0, **options):
        command = [os.environ["LNCAST"], *arguments, "--offline"]
        environment = os.environ | {"LNCAST_CACHE": str(tmp_path / "cache")}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, text=True, check=False, **options
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    """Starts a server, and gives its address."""
    servers = []

    def start(*arguments):
        command = [os.environ["LNCAST"], "serve", *arguments, "--port", "0", "--offline"]
        command += ["--cache", tmp_path_factory.mktemp("cache")]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return servers[-1].stdout.readline().strip().rstrip("/")

    yield start
    for server in servers:
        server.terminate()
        server.communicate()


def ask(site, path, body=None, headers=None):
    connection = HTTPConnection("127.0.0.1", urlsplit(site).port, timeout=60)
    connection.request("GET" if body is None else "POST", path, body, headers or {})
    reply = connection.getresponse()
    return reply.status, reply.read().decode()


def download(page, control):
    with page.expect_download() as event:
        control.click()
    return event.value.path()


@pytest.fixture(scope="session")
def hostile():
    """Names that must stay text wherever they are written."""
    return ["<script>alert(1)</script>", "=1+1", "5'-UTR/α & β", '"><img src=x>']


@pytest.fixture(scope="session")
def pairs(tmp_path_factory, hostile):
    """The example's pairs with made-up papers, and each hostile name as an lncRNA and a disease."""
    example = (Path(__file__).parent.parent / "data/example.tsv").read_text().splitlines()[2:]
    rows = [line.split("\t") for line in example]
    rows += [[name, "Breast cancer"] for name in hostile] + [["H19", name] for name in hostile]
    path = tmp_path_factory.mktemp("data") / "pairs.tsv"
    with path.open("w", newline="") as file:
        table = csv.writer(file, delimiter="\t")
        table.writerow(["lncrna", "disease", "pmid", "sentence"])
        for index, (lncrna, disease) in enumerate(rows):
            pmid = 20_000_000 + index * 7919 % len(rows) * 1000
            table.writerow([lncrna, disease, pmid, f"<b>{lncrna}</b> was seen in {disease}."])
    return path


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """Fails the test on a console error, a dialog or a request to another host, which it stops."""
    page, faults = browser.new_page(), []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith(("http://127.0.0.1:", "file:")), refuse)

    def note(message):
        # A form that is refused comes back with status 400.
        if message.type == "error" and "status of 400" not in message.text:
            faults.append(message.text)

    page.on("console", note)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield page
    page.close()
    assert faults == []
