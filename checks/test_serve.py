"""`lncast serve`, through its API and in a real browser."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode, urlsplit

import openpyxl
import pytest
from conftest import ask, download
from playwright.sync_api import expect

SETTING = ["--set", "iclrbbn.chums=3"]
DESEQ2 = '"","log2FoldChange","padj"\n"UCA1",2,0.01\n"XIST",1,0.9\n"TP53",3,0.001\n"nosuch9",1,0\n'


@pytest.fixture(scope="module")
def site(serve, pairs):
    return serve("--associations", pairs, *SETTING)


def test_it_listens_on_loopback(site):
    assert urlsplit(site).hostname == "127.0.0.1"


@pytest.mark.parametrize(
    ("command", "query"),
    [
        ("rank", [("disease", "gastric cancer"), ("top", "7")]),
        ("rank", [("disease", "glioma"), ("disease", "Gout"), ("method", "iclrbbn")]),
        ("rank", [("lncrna", "neat2"), ("specific", ""), ("include-known", ""), ("all", "")]),
        ("rank", [("top", "2")]),
        ("explain", [("disease", "glioma"), ("lncrna", "UCA1")]),
    ],
)
def test_the_api_gives_the_bytes_of_the_command(site, lncast, pairs, command, query):
    flags = [word for key, value in query for word in (f"--{key}", value) if word]
    printed = lncast(command, *flags, "--associations", pairs, *SETTING, "--format", "json").stdout
    assert json.loads(printed)
    assert ask(site, f"/api/{command}?{urlencode(query)}") == (200, printed)


def test_the_api_ranks_a_table_as_the_command_does(site, lncast, pairs, tmp_path):
    (tmp_path / "genes.csv").write_text(DESEQ2)
    flags = ["--among", "genes.csv", "--disease", "glioma", "--max-padj", "0.05"]
    printed = lncast("rank", *flags, "--associations", pairs, "--format", "json").stdout
    assert ask(site, "/api/among?disease=glioma&max-padj=0.05", DESEQ2) == (200, printed)


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/api/rank?disease=gliomma", 404, "Glioma"),
        ("/api/rank?disease=glioma&top=0", 400, "above 0"),
        ("/api/rank?desease=glioma", 400, "unknown parameter"),
        ("/api/rank?disease=glioma&method=katz", 400, "katzlda"),
        ("/api/rank?disease=glioma&lncrna=H19", 400, "not both"),
        ("/api/rank?disease=" + "a" * 501, 400, "at most 500"),
        ("/api/explain?disease=glioma", 400, "lncrna"),
        ("/api/ranks", 404, "nothing at this address"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(site, path, status, words):
    answered, body = ask(site, path)
    assert answered == status
    assert words in json.loads(body)["error"]


def test_other_sites_and_large_requests_are_refused(site):
    assert ask(site, "/", headers={"Host": "localhost:9"})[0] == 200
    assert ask(site, "/", headers={"Host": "localhost.example.org"})[0] == 403
    foreign = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert ask(site, "/", headers=foreign)[0] == 200
    assert ask(site, "/api/among?disease=glioma", "H19", foreign)[0] == 403
    status, body = ask(site, "/api/among?disease=glioma", b"A" * (32 * 2**20 + 1))
    assert (status, json.loads(body)["error"]) == (413, "a request may have at most 32 MB")


def test_fifty_clients_can_wait_for_one_fit(site):
    with ThreadPoolExecutor(50) as pool:
        path = "/api/rank?disease=glioma&method=lrlslda"
        answers = set(pool.map(lambda _: ask(site, path), range(50)))
    assert [status for status, _ in answers] == [200]


def test_from_a_synonym_to_a_pair_by_keyboard(site, page):
    page.goto(site)
    expect(page.get_by_role("combobox")).to_be_focused()
    page.keyboard.type("gastric canc")
    expect(page.get_by_role("option").first).to_contain_text("Stomach Neoplasms")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Stomach Neoplasms")
    expect(page.get_by_role("link", name="MeSH D013274")).to_be_visible()
    [best] = json.loads(ask(site, "/api/rank?disease=D013274&top=1")[1])
    page.locator(".ranking a").first.press("Enter")
    expect(page.locator("h1")).to_have_text(f"{best['lncrna']} in Stomach Neoplasms")
    expect(page.locator(".tile").first).to_contain_text("#1")
    expect(page.locator(".paths li").first).to_be_visible()


def test_late_suggestions_keep_the_choice(site, page):
    page.goto(site)
    page.get_by_role("combobox").fill("gastric")
    expect(page.get_by_role("option").first).to_contain_text("Stomach Neoplasms")
    page.evaluate(
        "() => { const ask = fetch, gate = new Promise((open) => { window.release = open; });"
        " window.fetch = (address) => gate.then(() => ask(address)); }"
    )
    page.get_by_role("combobox").fill("stomach neoplasms")
    page.keyboard.press("ArrowDown")
    page.evaluate("release()")
    expect(page.get_by_role("option", selected=True)).to_contain_text("Stomach Neoplasms")
    expect(page.get_by_role("option", selected=True)).not_to_contain_text("gastric")


@pytest.mark.parametrize(
    ("typed", "heading"),
    [
        ("neat2", "MALAT1"),
        ("gout", "Gout"),
        ("gliomma", "Which do you mean by “gliomma”?"),
        ("gastrc", "Which do you mean by “gastrc”?"),
    ],
)
def test_a_search_goes_to_what_was_meant(site, page, typed, heading):
    page.goto(site)
    page.get_by_role("combobox").fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(heading)


def test_the_switches_decide_the_list_and_its_download(site, page):
    page.goto(f"{site}/disease?name=glioma")
    page.get_by_text("Method:").press("Enter")
    page.get_by_role("link", name="katzlda").press("Enter")
    page.get_by_role("link", name="Most specific").click()
    expect(page.get_by_role("columnheader", name="Gain")).to_be_visible()
    rows = json.loads(ask(site, "/api/rank?disease=glioma&method=katzlda&specific&all")[1])
    names = [row["lncrna"] for row in rows]
    expect(page.locator(".ranking a")).to_have_text(names[:20])
    with download(page, page.get_by_role("link", name="Excel", exact=True)).open("rb") as file:
        cells = openpyxl.load_workbook(file)["candidates"]["B"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in names]
    assert "=1+1" in names


def test_hostile_names_stay_text(site, page, hostile):
    for name in hostile:
        page.goto(f"{site}/lncrna?{urlencode({'name': name})}")
        expect(page.locator("h1")).to_have_text(name)
        page.locator("#known summary").click()
        page.get_by_role("link", name="Open the pair").click()
        expect(page.locator("h1")).to_have_text(f"{name} in Breast Neoplasms")
        expect(page.locator("#known .reports")).to_contain_text(f"<b>{name}</b> was seen")
        page.get_by_role("combobox").fill(name)
        page.get_by_role("option").filter(has_text="Disease").filter(has_text=name).click()
        expect(page.locator("h1")).to_have_text(name)
    assert "\n'=1+1,H19," in ask(site, "/api/rank?disease=%3D1%2B1&include-known&all&format=csv")[1]


@pytest.mark.parametrize(
    "path", ["/", "/disease?name=glioma", "/pair?disease=glioma&lncrna=UCA1", "/list", "/about"]
)
def test_a_page_fits_a_phone(site, page, path):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(site + path)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("HCC", "Carcinoma, Hepatocellular"),
        ("CRC", "Colorectal Neoplasms"),
        ("LUAD", "Adenocarcinoma of Lung"),
        ("Sjögren", "Sjogren's Syndrome"),
    ],
)
def test_an_abbreviation_or_an_accent_suggests_its_disease(site, page, typed, meant):
    page.goto(site)
    page.get_by_role("combobox").fill(typed)
    expect(page.get_by_role("option").first).to_contain_text(meant)


def test_a_page_says_which_name_led_to_it(site, page):
    page.goto(f"{site}/search?q=ANRIL")
    expect(page.locator("#found-as")).to_have_text("“ANRIL” was found as CDKN2B-AS1")


@pytest.mark.parametrize(
    "path", ["disease?name=glioma&specific&exclude-related", "lncrna?name=UCA1&method=katzlda"]
)
def test_a_candidate_opens_with_the_rank_that_it_had(site, page, path):
    page.goto(f"{site}/{path}")
    place = page.locator(".ranking td.place").nth(2).inner_text().rstrip("=")
    page.locator(".ranking a").nth(2).click()
    expect(page.locator(".tile dd").first).to_have_text(f"#{place}")


def test_ties_popularity_and_coding_genes_are_called_what_they_are(serve, page, tmp_path):
    rows = "H19,glioma\nTP53,glioma\nMEG3,sepsis\nGAS5,sepsis\nXIST,asthma\n"
    (tmp_path / "few.csv").write_text("lncrna,disease\n" + rows)
    site = serve("--associations", tmp_path / "few.csv", "--set", "katzlda.beta=0.9")
    page.goto(f"{site}/disease?name=glioma&method=popularity")
    expect(page.locator(".ranking td.place")).to_have_text(["1="] * 3)
    expect(page.locator("#candidates")).to_contain_text("These all tie")
    expect(page.locator("main > header")).to_contain_text("1 known lncRNA")
    page.goto(f"{site}/disease?name=glioblastoma")
    expect(page.locator("#candidates")).to_contain_text("studied everywhere")
    # The question is sound, and the server's own setting is at fault.
    assert ask(site, "/api/rank?disease=glioma&method=katzlda")[0] == 500


def test_uploads_are_bounded_and_stalled_connections_are_closed(site):
    def connect(head=b""):
        connection = socket.create_connection(("127.0.0.1", urlsplit(site).port), timeout=40)
        connection.sendall(head)
        return connection

    head = (
        b"POST /api/among?disease=glioma HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
    )
    idle, small = connect(), connect(head % 100)
    stalled = [connect(head % (31 << 20)) for _ in range(130)]
    assert ask(site, "/")[0] == 200
    assert ask(site, "/api/among?disease=glioma", b"H19\n" * (31 << 18))[0] == 503
    assert ask(site, "/api/among?disease=glioma", "UCA1")[0] == 200
    assert idle.recv(20) in (b"", b"HTTP/1.1 408 Request")
    assert small.recv(12) == b"HTTP/1.1 408"
    for connection in [idle, small, *stalled]:
        connection.close()
