"""Fetching from a server that behaves as NCBI's does, on a bad day."""

import datetime as dt
import gzip
import os
import signal
import subprocess
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import pandas as pd
import pytest

FIRST, RECORDS = 30_000_000, 100_000
GENES = ["H19", "MALAT1", "NEAT1", "PVT1", "GAS5", "SNHG1", "LINC00152"]
DISEASES = ["glioma", "heart failure", "psoriasis", "gastric cancer", "sepsis"]
FILLER = "Its expression was measured in tissues and cell lines, and &amp; knocked down. " * 18


class PubMed(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        now = time.monotonic()
        server.times.append(now)
        server.requests += 1
        allowed = 10 if "api_key" in form else 3
        if sum(now - then < 0.98 for then in server.times) > allowed or form["tool"] != "lncast":
            server.breaches += 1
            return self.reply(429, '{"error":"API rate limit exceeded"}')
        if server.requests % 61 == 7:
            return self.reply(429, '{"error":"API rate limit exceeded"}')
        if server.requests % 61 in (11, 50):
            root = "eSearchResult" if "esearch" in self.path else "eFetchResult"
            return self.reply(200, f"<{root}><ERROR>Backend failed</ERROR></{root}>")
        body = self.search(form) if "esearch" in self.path else self.fetch(form)
        if server.requests % 61 in (3, 40):
            return self.reply(200, body[: len(body) // 2])
        if "efetch" in self.path:
            server.fetched += map(int, form["id"].split(","))
        return self.reply(200, body)

    def search(self, form):
        dates = self.server.added if form["datetype"] == "edat" else self.server.revised
        ids = [pmid for pmid, date in dates.items() if form["mindate"] <= date <= form["maxdate"]]
        shown = "".join(f"<Id>{pmid}</Id>" for pmid in ids[: min(int(form["retmax"]), 9_999)])
        return f"<eSearchResult><Count>{len(ids)}</Count><IdList>{shown}</IdList></eSearchResult>"

    def fetch(self, form):
        def record(pmid):
            kind = "Retracted Publication" if pmid in self.server.revised else "Journal Article"
            title = f"LncRNA <i>{GENES[pmid % 7]}</i> worsens {DISEASES[pmid % 5]} via miR-{pmid}"
            # Every fourth title leaves the disease to the abstract.
            title = title if pmid % 4 else title.replace(DISEASES[pmid % 5], "things")
            summary = (
                f"We studied {DISEASES[pmid % 5]}. {FILLER} It matters in {DISEASES[pmid % 5]}."
            )
            return (
                f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>{title}"
                f"</ArticleTitle><Abstract><AbstractText>{summary}</AbstractText></Abstract>"
                f"<PublicationTypeList><PublicationType>{kind}</PublicationType>"
                "</PublicationTypeList></Article></MedlineCitation></PubmedArticle>"
            )

        records = "".join(record(int(pmid)) for pmid in form["id"].split(","))
        return f"<PubmedArticleSet>{records}</PubmedArticleSet>"

    def reply(self, status, text):
        body = gzip.compress(text.encode(), 1)
        self.send_response(status)
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    server = ThreadingHTTPServer(("127.0.0.1", 0), PubMed)
    start = dt.date(2019, 1, 1)
    days = [(start + dt.timedelta(day)).strftime("%Y/%m/%d") for day in range(RECORDS // 50)]
    server.added = {FIRST + number: days[number // 50] for number in range(RECORDS)}
    server.revised, server.fetched, server.times = {}, [], deque(maxlen=20)
    server.requests = server.breaches = 0
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()


def test_a_first_fetch_a_resume_and_an_update(server, lncast, tmp_path):
    def update(**more):
        environment = {"LNCAST_EUTILS": f"http://127.0.0.1:{server.server_port}/"} | more
        command = [os.environ["LNCAST"], "sources", "--update", "pubmed"]
        return subprocess.Popen([*command, "--cache", tmp_path / "cache"], env=environment)

    first = update(NCBI_API_KEY="made-up")
    while len(server.fetched) < 20_000 and first.poll() is None:
        time.sleep(0.05)
    first.send_signal(signal.SIGKILL)
    first.wait()
    time.sleep(1)
    assert update(NCBI_API_KEY="made-up").wait() == 0
    assert set(server.fetched) == set(server.added) and len(server.fetched) <= RECORDS + 1_000

    today = dt.datetime.now(dt.UTC).strftime("%Y/%m/%d")
    server.added[FIRST + RECORDS] = server.revised[FIRST + 1] = today
    del server.added[FIRST + 2]
    server.fetched.clear()
    time.sleep(1)
    assert update().wait() == 0
    assert sorted(server.fetched) == [FIRST + 1, FIRST + RECORDS] and server.breaches == 0

    (tmp_path / "p.toml").write_text("[sources]\nassociations = 'pubmed'\n[stages.resolve]\n")
    lncast("run", "p.toml", "--out", "out")
    evidence = pd.read_parquet(tmp_path / "out/evidence.parquet")
    dropped = pd.read_parquet(tmp_path / "out/dropped.parquet")
    assert set(dropped.reason) == {"retracted paper"} and str(FIRST + 1) in set(dropped.detail)
    assert len(evidence) + len(dropped) == RECORDS and evidence.text_mined.all()
    assert FIRST + 2 not in set(evidence.pmid)


def test_the_proxy_of_the_scheme_comes_before_a_socks_proxy_for_all(tmp_path):
    asked = []

    class Proxy(BaseHTTPRequestHandler):
        def do_CONNECT(self):
            asked.append(self.path)
            self.send_error(403)

    proxy = ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    own = f"127.0.0.1:{proxy.server_port}"
    environment = {
        "LNCAST_EUTILS": f"https://{own}/",
        "https_proxy": f"http://{own}",
        "all_proxy": f"socks5://{own}",
    }
    command = [os.environ["LNCAST"], "sources", "--update", "pubmed", "--cache", tmp_path]
    with subprocess.Popen(command, env=environment) as fetch:
        for _ in range(200):
            time.sleep(0 if asked else 0.05)
        fetch.kill()
    proxy.shutdown()
    assert asked[0] == own
