"""The report and its files, in a real browser and in a spreadsheet reader."""

import json
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest
from playwright.sync_api import expect

PIPELINE = """
[sources]
associations = {pairs}
[stages.names]
run = "resolve"
[stages.evidence]
run = "merge"
from = "names"
[stages.predictions]
run = "predict"
from = "evidence"
each.method = ["katzlda", "nblda"]
include-known = true
[stages.mine]
run = "among"
from = "evidence"
source = "genes.txt"
disease = "glioma"
[stages.why]
run = "explain"
from = "evidence"
disease = "glioma"
lncrna = "UCA1"
[stages.methods]
run = "evaluate"
from = "evidence"
dataset = {label}
repeats = 1
each.method = ["katzlda", "nblda", "popularity"]
[stages.grid]
run = "evaluate"
from = "evidence"
dataset = {label}
repeats = 1
method = "iclrbbn"
similarity = "once"
each.iclrbbn.chums = [5, 10]
each.iclrbbn.overlap = [0.2, 0.4]
[stages.metrics]
from = ["methods", "grid"]
[stages.report]
from = ["predictions", "mine", "why", "metrics"]
title = {label}
"""


@pytest.fixture
def results(lncast, tmp_path, pairs, hostile):
    label = json.dumps(" ".join(hostile))
    (tmp_path / "mine.toml").write_text(PIPELINE.format(pairs=json.dumps(str(pairs)), label=label))
    (tmp_path / "genes.txt").write_text("UCA1\nTP53\n=1+1\n")
    lncast("run", "mine.toml", "--out", "out")
    return tmp_path / "out"


def test_the_example_is_searched_by_synonym(lncast, tmp_path, page):
    lncast("run", "--out", "out")
    page.goto((tmp_path / "out/report.html").as_uri())
    expect(page.get_by_label("Notices")).to_contain_text("not for research")
    page.get_by_label("Disease", exact=True).fill("gastric")
    expect(page.get_by_role("listbox")).to_contain_text("Stomach Neoplasms")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.get_by_label("Method", exact=True).select_option("katzlda")
    flags = ["--disease", "gastric cancer", "--method", "katzlda", "--format", "json"]
    ranked = [row["lncrna"] for row in json.loads(lncast("rank", *flags).stdout)]
    expect(page.locator("#ranking tbody th")).to_have_text(ranked)
    expect(page.locator("#trust")).to_contain_text("popularity")
    with page.expect_download() as event:
        page.get_by_role("button", name="roc-local").click()
    assert "not for research" in "".join(ElementTree.parse(event.value.path()).getroot().itertext())
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_hostile_names_stay_text(results, page, hostile):
    page.goto((results / "report.html").as_uri())
    expect(page.locator("h1")).to_have_text(" ".join(hostile))
    for name in hostile:
        page.get_by_label("Disease", exact=True).fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("#subject")).to_contain_text(name)

    figures = {path.name: ElementTree.parse(path) for path in (results / "figures").iterdir()}
    del figures["stages.svg"]
    assert any("iclrbbn-leaking-grid" in name for name in figures)
    for figure in figures.values():
        assert " ".join(hostile) in "".join(figure.getroot().itertext())

    book = openpyxl.load_workbook(results / "tables/tables.xlsx")
    assert {cell.value for cell in book["known-pairs"]["B"]} >= set(hostile)
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)
    assert "'=1+1" in set(pd.read_csv(results / "tables/known-pairs.tsv", sep="\t").lncrna)


def test_it_labels_a_reconstruction_and_accounts_for_a_gene_list(results, page):
    page.goto((results / "report.html").as_uri())
    text = page.locator("main").inner_text()
    assert text.count("nblda") == text.count("nblda (reconstruction)") > 3
    genes = page.locator("section", has_text="Your genes, ranked for Glioma")
    expect(genes).to_contain_text("UCA1")
    expect(genes).to_contain_text("Not an lncRNA")


def test_it_has_the_same_bytes_from_another_cache(results, lncast, tmp_path):
    lncast("run", "mine.toml", "--out", "again", "--cache", "other", "--threads", "1")
    for path in [results / "report.html", *results.glob("figures/*"), *results.glob("tables/*")]:
        assert path.read_bytes() == (tmp_path / "again" / path.relative_to(results)).read_bytes()


def test_it_takes_explanations_as_a_shortlist(results, page):
    page.goto((results / "report.html").as_uri())
    expect(page.locator(".dossier")).to_contain_text("in your list")
    expect(page.locator(".dossier")).to_contain_text("The locus of UCA1")
    expect(page.locator("#methods-paragraph")).to_contain_text("pairs.tsv")


def test_abbreviations_the_verdict_and_print(lncast, tmp_path, page):
    rows = ["acute myeloid leukemia", "acute promyelocytic leukemia (AML-M3)", "HBV-related HCC"]
    rows += ["hepatocellular carcinoma", "non-small cell lung cancer"]
    (tmp_path / "more.csv").write_text("lncrna,disease\n" + "".join(f"H19,{r}\n" for r in rows))
    lncast("run", "--out", "out", "--set", 'associations.source=["example", "more.csv"]')
    page.goto((tmp_path / "out/report.html").as_uri())
    for typed, meant in [("AML", "Myeloid, Acute"), ("HCC", "Hepatocellular"), ("NSCLC", "Non-Sm")]:
        page.get_by_label("Disease", exact=True).fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#subject")).to_contain_text(meant)
    page.get_by_label("Method", exact=True).select_option("katzlda")
    expect(page.locator(".verdict:visible > b")).to_have_text("katzlda")
    assert page.locator("details:not([open])").count() > 0
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("details:not([open])").count() == 0


def test_a_benchmark_opens_with_who_won(lncast, tmp_path, pairs, page):
    pipeline = PIPELINE.format(pairs=json.dumps(str(pairs)), label='"mine"')
    pipeline = pipeline.replace('["predictions", "mine", "why", "metrics"]', '"metrics"')
    (tmp_path / "mine.toml").write_text(pipeline)
    lncast("run", "mine.toml", "--until", "report", "--out", "out")
    page.goto((tmp_path / "out/report.html").as_uri())
    overview = pd.read_parquet(tmp_path / "out/overview.parquet")
    best = overview[overview.method.isin(["katzlda", "nblda"])].nlargest(1, "auc_local").method
    expect(page.locator("main section").first).to_have_id("winners")
    expect(page.locator("#winners tbody td").first).to_contain_text(best.item())
