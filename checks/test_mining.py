"""Text mining against databases that people compiled from the same papers."""

import gzip
import json
import os
from pathlib import Path

import pandas as pd
import pytest

DATA = Path(os.environ.get("LNCAST_SHARED", "")) / "data"
D2_CUT = 30_599_999
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="needs the shared data")


def resolved(lncast, folder, source):
    """The evidence of one source, its diseases, and how its names were decided."""
    (folder / "p.toml").write_text(f"[sources]\nassociations = '{source}'\n[stages.resolve]\n")
    out = folder / f"out-{Path(source).stem}"
    lncast("run", "p.toml", "--out", out, "--mirror", DATA)
    return [
        pd.read_parquet(out / f"{k}.parquet") for k in ["evidence", "diseases", "name-decisions"]
    ]


def compare(lncast, folder, truth, diseases, texts):
    """The mined and the true rows, each with whether the other side has it."""
    texts.to_csv(folder / "titles.csv", index=False)
    mined, mined_diseases, decisions = resolved(lncast, folder, "titles.csv")
    places = pd.concat([diseases, mined_diseases]).drop_duplicates("name").set_index("name")
    own = {name: {row.mesh_id, name, *row.terms} for name, row in places.fillna("").iterrows()}
    above = {
        name: {name, *row.ancestors, *row.broader, *row.twins} for name, row in places.iterrows()
    }

    def mark(rows, others):
        def gene(name):
            letters = "".join(filter(str.isalnum, name.upper()))
            return letters.removeprefix("LNCRNA").removeprefix("LNC")

        listed = {}
        for row in others.itertuples():
            listed.setdefault((row.pmid, gene(row.lncrna)), []).append(row.disease)
        rows = rows.drop_duplicates(["pmid", "lncrna", "disease"]).copy()
        rows["right"] = [
            any(
                own[row.disease] & above[other] or own[other] & above[row.disease]
                for other in listed.get((row.pmid, gene(row.lncrna)), [])
            )
            for row in rows.itertuples()
        ]
        return rows

    mined = mined[mined.pmid.isin(truth.pmid)]
    shipped = set(decisions.name[decisions.rule == "shipped-table"])
    strict = mined[~mined.lncrna_as_written.isin(shipped) & ~mined.disease_as_written.isin(shipped)]
    return mark(mined, truth), mark(truth, mined), mark(truth, strict)


def figures(mined, *truths):
    """Precision, and recall on the papers of one pair."""
    recalls = [t[t.groupby("pmid").pmid.transform("size") == 1].right.mean() for t in truths]
    return [round(float(figure), 3) for figure in [mined.right.mean(), *recalls]]


def titles_of(evidence, column="title"):
    rows = evidence.dropna(subset=["pmid", column]).drop_duplicates("pmid")
    return pd.DataFrame({"PMID": rows.pmid.astype(int), "Title": rows[column]})


def test_titles_of_lnc2cancer(lncast, tmp_path):
    """The rules were written on the papers with even ids. This reports on the odd ones."""
    truth, diseases, _ = resolved(lncast, tmp_path, "lnc2cancer-v3")
    truth = truth[truth.pmid % 2 == 1]
    precision, recall, without_shipped_names = figures(
        *compare(lncast, tmp_path, truth, diseases, titles_of(truth))
    )
    print(f"{precision=} {recall=} {without_shipped_names=}")
    assert precision >= 0.96 and recall >= 0.87


def test_sentences_of_lncrnadisease_outside_cancer(lncast, tmp_path):
    truth, diseases, _ = resolved(lncast, tmp_path, "lncrnadisease-v2")
    on_cancer = truth.pmid[truth.disease.isin(diseases.name[diseases.cancer])]
    truth = truth[~truth.pmid.isin(on_cancer) & truth.pmid.notna()]
    texts = titles_of(truth, "sentence")
    precision, recall, _ = figures(*compare(lncast, tmp_path, truth, diseases, texts))
    print(f"{precision=} {recall=}")
    assert precision >= 0.70 and recall >= 0.28


def test_papers_on_other_things_give_next_to_no_pair(lncast, tmp_path):
    packed = (DATA / "pubmed/pubtator3_export_many.biocjson.gz").read_bytes()
    documents = json.loads(gzip.decompress(packed))
    rows = [[d["id"], *[p["text"] for p in d["passages"][:2]]] for d in documents["PubTator3"]]
    rows.append(["1", "H19 is raised in glioma", ""])
    pd.DataFrame(rows, columns=["PMID", "Title", "Abstract"]).to_csv(tmp_path / "other.csv")
    mined = resolved(lncast, tmp_path, "other.csv")[0].query("pmid != 1")
    print(mined[["lncrna", "disease", "title"]].to_string())
    assert len(rows) == 201 and len(mined) <= 2


FORWARD = """
print = "metrics"
[sources]
associations = ["lncrnadisease-2017", "titles.csv", "later.parquet"]
[stages.resolve]
[stages.evaluate]
from = "resolve"
protocol = "forward"
cutoff = {cut}
later = "later.parquet"
train = {train}
method = "forecast"
[stages.metrics]
from = "evaluate"
"""


def test_mined_titles_help_to_foresee_later_pairs(lncast, tmp_path):
    truth = resolved(lncast, tmp_path, "lnc2cancer-v3")[0]
    titles_of(truth[truth.pmid <= D2_CUT]).to_csv(tmp_path / "titles.csv", index=False)
    truth[truth.pmid > D2_CUT][["lncrna", "disease", "pmid"]].to_parquet(tmp_path / "later.parquet")
    ranks = []
    for name, train in [("alone", []), ("mined", ["titles.csv"])]:
        train = ["lncrnadisease-2017", *train]
        (tmp_path / "f.toml").write_text(FORWARD.format(cut=D2_CUT, train=train))
        lncast("run", "f.toml", "--out", name, "--mirror", DATA)
        rows = pd.read_parquet(tmp_path / name / "ranks.parquet").set_index(["disease", "lncrna"])
        ranks.append(rows)
    common = ranks[0].index.intersection(ranks[1].index)
    for rows in ranks:
        both = rows.loc[common]
        auc = 1 - ((both["rank"] - 1) / both.candidates).mean()
        print(f"can rank {len(rows)}, {(rows['rank'] <= 20).sum()} in a top 20; AUC {auc:.3f}")
    in_top = [(rows["rank"] <= 20).sum() for rows in ranks]
    assert len(ranks[1]) > len(ranks[0]) and in_top[1] > in_top[0]
