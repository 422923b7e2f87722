"""A biologist's job in a real browser: from her table to a shortlist."""

import csv
import shutil
from xml.etree import ElementTree

import openpyxl
import pytest
from conftest import download
from playwright.sync_api import expect

# As R's write.table writes it on Windows: the header lacks the row names' column.
R_TABLE = (
    '"baseMean" "log2FoldChange" "pvalue" "padj"\r\n'
    '"PCAT-1" 10.5 2.5 0.001 0.01\r\n"SNHG12" 7 -3.25 1e-09 1e-07\r\n'
    '"XIST" 90 0.01 0.04 0.9\r\n"DANCR" 3 1 0.5 NA\r\n"TP53" 55 3 1e-04 0.001\r\n'
)


@pytest.fixture(scope="module")
def site(serve, pairs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    (folder / "tumours.csv").write_text("Gene.Symbol,Gene.ID,Entry,KIRC\nSNHG12,NA,NA,3.9\n")
    (folder / "levels.csv").write_text("gene,kidney,lung,liver\nSNHG12,90,1,1\nH19,1,2,3\n")
    measured = ["--measurements", folder / "tumours.csv", "--expression", folder / "levels.csv"]
    return serve("--associations", pairs, *measured)


def rank(site, page, genes="", file=None, limit=""):
    page.goto(f"{site}/list?disease=kidney+cancer")
    page.get_by_label("paste genes").fill(genes)
    if file:
        page.get_by_label("A file").set_input_files(file)
    page.get_by_label("Adjusted p").fill(limit)
    page.get_by_role("button", name="Rank", exact=True).click()


def downloaded(page):
    with download(page, page.get_by_role("link", name="CSV")).open() as file:
        return [row for row in csv.DictReader(file) if row["rank"]]


@pytest.mark.parametrize("as_file", [False, True])
def test_a_table_of_r_gives_the_same_genes_each_time(site, page, tmp_path, as_file):
    (tmp_path / "r.txt").write_bytes(R_TABLE.encode())
    rank(site, page, "" if as_file else R_TABLE, as_file and tmp_path / "r.txt", "0.05")
    for _ in range(3):
        expect(page.locator(".ranking a")).to_have_text(["SNHG12", "PCAT1"])
        assert [row["lncrna"] for row in downloaded(page)] == ["SNHG12", "PCAT1"]
        page.get_by_role("button", name="Rank", exact=True).click()


@pytest.mark.parametrize(("content", "words"), [(b"", "empty"), (b"%PDF-1.7\nH19\n", "a PDF")])
def test_a_wrong_file_gets_a_message_and_her_genes_stay(site, page, tmp_path, content, words):
    (tmp_path / "wrong.txt").write_bytes(content)
    rank(site, page, "UCA1\nXIST", tmp_path / "wrong.txt")
    expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_label("paste genes")).to_have_value("UCA1\nXIST")
    page.get_by_role("button", name="Rank", exact=True).click()
    expect(page.locator(".ranking a")).to_have_count(2)


def test_a_workbook_is_ranked_and_her_numbers_stay_numbers(site, page, tmp_path):
    book = openpyxl.Workbook()
    for row in [["gene", "logFC", "FDR"], ["PCAT-1", 2.5, 0.01], ["SNHG12", -3.25, 1e-7]]:
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    rank(site, page, file=tmp_path / "mine.xlsx")
    row = page.locator(".ranking tbody tr").last
    for words in ["your PCAT-1", "2.5", "0.01", "Up 2.5 log2 in your data"]:
        expect(row).to_contain_text(words)
    with download(page, page.get_by_role("link", name="Excel")).open("rb") as file:
        cells = list(openpyxl.load_workbook(file)["ranked-genes"].values)[2]
    assert cells[-3:] == ("PCAT-1", 2.5, 0.01)


def test_after_back_a_download_is_what_the_screen_shows(site, page):
    rank(site, page, R_TABLE)
    page.get_by_label("Method").select_option("katzlda")
    page.get_by_label("Direction").select_option("down")
    page.get_by_role("button", name="Rank", exact=True).click()
    assert [(row["method"], row["lncrna"]) for row in downloaded(page)] == [("katzlda", "SNHG12")]
    page.go_back()
    rows = downloaded(page)
    expect(page.locator(".ranking a")).to_have_text([row["lncrna"] for row in rows])
    assert {row["method"] for row in rows} == {"discover"}

    page.goto(f"{site}/disease?name=glioma&max-papers=1&method=forecast")
    with download(page, page.get_by_role("link", name="CSV", exact=True)).open() as file:
        assert {row["papers"] for row in csv.DictReader(file)} == {"1"}


def test_a_large_list_survives_back_and_a_mistyped_limit(site, page, tmp_path):
    filler = '"TP53" 55.123456789 3.123456789 0.123456789 0.123456789\r\n' * 125_000
    (tmp_path / "large.txt").write_bytes((R_TABLE + filler).encode())
    rank(site, page, file=tmp_path / "large.txt", limit="0.o5")
    expect(page.get_by_role("alert")).to_contain_text("must be a number")
    expect(page.get_by_label("Adjusted p")).to_have_value("0.o5")
    page.get_by_label("Adjusted p").fill("0.05")
    page.keyboard.press("Enter")
    page.locator(".ranking a").last.click()
    expect(page.locator(".tile").first).to_have_text("of 2 candidates in your list#2")
    page.go_back()
    expect(page.locator(".ranking a")).to_have_text(["SNHG12", "PCAT1"])


def test_a_shortlist_is_one_file_with_dossiers_her_columns_and_methods(site, page, tmp_path):
    rank(site, page, R_TABLE)
    expect(page.get_by_role("columnheader", name="Tumour over normal")).to_be_visible()
    page.get_by_label("Put SNHG12").check()
    page.get_by_label("Put XIST").check()
    saved = download(page, page.get_by_role("button", name="Save the shortlist"))
    page.goto(shutil.copy(saved, tmp_path / "shortlist.html").as_uri())
    expect(page.locator(".dossier h2")).to_have_count(2)
    for words in ["#1", "-3.25", "Up 3.9 log2 in clear cell kidney cancer", "chromosome 1"]:
        expect(page.locator(".dossier").first).to_contain_text(words)
    expect(page.locator(".dossier").last).to_contain_text("on XIST, in any disease")
    for words in [
        "lncast 0.",
        "discover",
        "GENCODE",
        "tumours.csv",
        "our own list",
        "fold changes",
    ]:
        expect(page.locator("#methods-paragraph")).to_contain_text(words)
    figure = download(page, page.get_by_role("button", name="SNHG12 by tissue"))
    assert "kidney" in "".join(ElementTree.parse(figure).getroot().itertext())


def test_the_banner_says_what_is_lacking(serve, page, pairs, tmp_path):
    optional = "{ source = 'pubmed', optional = true }"
    sources = f"[sources]\nassociations = ['{pairs}', {optional}]\n"
    (tmp_path / "p.toml").write_text(sources + "[stages.resolve]\n")
    page.goto(serve("--pipeline", tmp_path / "p.toml"))
    expect(page.get_by_label("Notices")).to_contain_text("a candidate may be in a newer paper")


def test_a_ranked_list_fits_a_phone(site, page):
    page.set_viewport_size({"width": 360, "height": 700})
    rank(site, page, R_TABLE)
    expect(page.locator(".ranking")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
