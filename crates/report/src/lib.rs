//! The self-contained HTML report, with its figures and tables. This crate shows artifacts, and
//! knows nothing of how they were computed.

mod benchmark;
mod candidates;
mod contents;
mod figures;
pub mod stage;
mod tables;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use lncast_artifact::schema::{RankedGene, Reason};
use lncast_page::{Templates, embed};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::benchmark::Benchmark;
pub use crate::candidates::TOP;
pub use crate::contents::{Contents, GeneList, MethodInfo, Ranking};
use crate::figures::Gallery;

const STYLE: &str = include_str!("templates/report.css");
const SCRIPT: &str = include_str!("templates/report.js");
const TEMPLATES: &[(&str, &str)] = embed![
    "report.html",
    "candidates.html",
    "genes.html",
    "trust.html",
    "winners.html",
    "shortlist.html",
    "data.html",
    "evaluation.html",
    "papers.html",
    "provenance.html",
    "macros.html",
    "figure.svg",
    "curves.svg",
    "intervals.svg",
    "grid.svg",
    "stages.svg",
];
/// The tables beside the report have the rest.
const MOST_SHOWN: usize = 200;

/// A path relative to the results, and its bytes.
pub type File = (String, Vec<u8>);

/// Gives `report.html`, `figures/*.svg`, and `tables/*.tsv` with one workbook of them all.
pub fn render(contents: &Contents) -> Result<Vec<File>> {
    let (page, figures) = page(contents)?;
    Ok([vec![("report.html".into(), page.into())], figures, tables::files(contents)?].concat())
}

/// The page alone, which needs no other file, and its figures.
pub fn page(contents: &Contents) -> Result<(String, Vec<File>)> {
    let templates = Templates::new(TEMPLATES)?;
    let mut gallery = Gallery::new(&templates, contents);
    let benchmarks = Benchmark::all(contents);
    let sections = benchmarks.iter().map(|benchmark| {
        Ok(json!({ "about": benchmark, "figures": gallery.of_benchmark(benchmark)? }))
    });
    let sections = sections.collect::<Result<Vec<_>>>()?;
    let (style, script) =
        ([lncast_page::STYLE, STYLE].concat(), [lncast_page::SCRIPT, SCRIPT].concat());
    let context = json!({
        "title": contents.title,
        "version": env!("CARGO_PKG_VERSION"),
        "policy": format!(
            "default-src 'none'; img-src data:; style-src '{}'; script-src '{}'",
            hash(&style),
            hash(&script)
        ),
        "style": style,
        "script": script,
        "notices": contents.notices,
        "totals": totals(contents),
        "candidates": candidates::section(contents),
        "gene_lists": Vec::from_iter(contents.gene_lists.iter().map(gene_list)),
        "verdicts": verdict::all(contents, &benchmarks),
        "winners": verdict::winners(&benchmarks),
        "dossiers": Vec::from_iter(contents.dossiers.iter().map(dossier)),
        "evidence_end": contents.evidence_end,
        "own_list": contents.own_list,
        "source_notices": Vec::from_iter(contents.stages.iter().filter_map(|stage| stage.source.as_ref()?.notice.as_ref())),
        "unmatched": unmatched(contents),
        "benchmarks": sections,
        "reproduced": contents.reproduced,
        "case_studies": contents.case_studies,
        "methods": contents.methods,
        "stages": contents.stages,
        "graph": gallery.of_stages()?,
    });
    Ok((templates.render("report.html", &context)?, gallery.files))
}

fn dossier((reasons, own): &(Vec<Reason>, Option<RankedGene>)) -> Value {
    let mut dossier = lncast_page::dossier(reasons);
    dossier["own"] = json!(own);
    dossier
}

/// By which the page's policy allows its own style and script, and no other.
fn hash(source: &str) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(source)))
}

fn totals(Contents { pairs, .. }: &Contents) -> Value {
    json!({
        "pairs": pairs.len(),
        "diseases": BTreeSet::from_iter(pairs.iter().map(|pair| &pair.disease)).len(),
        "lncrnas": BTreeSet::from_iter(pairs.iter().map(|pair| &pair.lncrna)).len(),
    })
}

fn gene_list(GeneList { label, genes, .. }: &GeneList) -> Value {
    let mut counts = BTreeMap::<_, usize>::new();
    genes.iter().for_each(|gene| *counts.entry(gene.status).or_default() += 1);
    let ranked = genes.iter().filter(|gene| gene.rank.is_some()).take(TOP);
    json!({ "disease": genes[0].disease, "label": label, "counts": counts, "ranked": Vec::from_iter(ranked) })
}

fn unmatched(contents: &Contents) -> Value {
    let names = contents.unmatched();
    json!({ "count": names.len(), "names": names[..names.len().min(MOST_SHOWN)] })
}
