"""The worked example of a model in Python, as a stage."""

import os
import shutil
import sys
from pathlib import Path

import pandas as pd


def ran(done):
    lines = done.stderr.splitlines()
    return {line.split("INFO ran ")[1].split(" in ")[0] for line in lines if "INFO ran " in line}


def test_lightgcn_is_trained_tested_cached_and_ranks(lncast, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    example = Path(__file__).parent.parent / "examples/lightgcn"
    shutil.copytree(example, tmp_path, dirs_exist_ok=True)
    run = ["run", "pipeline.toml", "--out", "out"]
    lncast(*run)
    overview = pd.read_parquet(tmp_path / "out/overview.parquet").set_index("method")
    assert overview["auc_local"]["lightgcn"] > 0.75
    assert overview["pairs"].nunique() == 1
    tests = pd.read_parquet(tmp_path / "out/tests.parquet")
    others = tests["other"][tests["method"] == "lightgcn"]
    assert set(others) == {"iclrbbn", "forecast", "popularity"}
    assert "lightgcn" in (tmp_path / "out/tables/tests.tex").read_text()
    assert list((tmp_path / "out/figures").glob("*roc*.svg"))
    assert ran(lncast(*run)) == set()

    script = tmp_path / "lightgcn.py"
    script.write_text(script.read_text().replace('"size": 64', '"size": 8'))
    assert ran(lncast(*run)) == {"own-test", "model", "metrics", "predictions", "report"}

    asked = ["--pipeline", "pipeline.toml", "--method", "own", "--disease", "glioma"]
    ranked = lncast("rank", *asked, "--top", "5")
    assert "model" not in ran(ranked)
    stored = pd.read_parquet(tmp_path / "out/predictions.parquet").query("disease == 'Glioma'")
    header, *rows = (line.split("\t") for line in ranked.stdout.splitlines())
    assert [row[header.index("lncrna")] for row in rows] == list(stored["lncrna"][:5])
