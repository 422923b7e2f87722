//! Names against the embedded vocabularies.

mod diseases;
mod genes;
mod properties;
mod stages;

use std::path::Path;
use std::sync::LazyLock;

use lncast_core::{Entity, Override, Record};
use lncast_resolve::{DiseaseResolver, GeneResolver, precursor};

static GENES: LazyLock<GeneResolver> =
    LazyLock::new(|| GeneResolver::new([embedded(), data("annotation")].concat(), &[]).unwrap());
static DISEASES: LazyLock<DiseaseResolver> =
    LazyLock::new(|| DiseaseResolver::new(embedded(), embedded(), &[]).unwrap());

fn embedded<R: Record>() -> Vec<R> {
    data(R::SCHEMA.kind)
}

fn data<R: Record>(name: &str) -> Vec<R> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data");
    lncast_artifact::read(&data.join(name).with_extension("parquet")).unwrap()
}

/// Each row is a name, what it resolves to, and what it is under.
fn overrides(kind: Entity, rows: &[(&str, &str, &str)]) -> Vec<Override> {
    let row = |(&(name, resolved, under), line): (&(&str, &str, &str), u32)| Override {
        kind,
        name: name.into(),
        resolved: (!resolved.is_empty()).then(|| resolved.into()),
        under: under.split_terminator('|').map(Into::into).collect(),
        source: "fixes.tsv".into(),
        line,
    };
    rows.iter().zip(2..).map(row).collect()
}

#[test]
fn mature_mirnas_join_their_precursors() {
    for (stem, names) in [
        ("hsa-mir-125b", "hsa-miR-125b-5p hsa-mir-125b-2 hsa-miR-125b-1-3p miR-125b* MIR125B1"),
        ("hsa-mir-1", "hsa-miR-1 hsa-mir-1-2 microRNA-1 MIR1-1"),
        ("hsa-mir-11", "hsa-miR-11"),
        ("hsa-let-7a", "hsa-let-7a-5p hsa-let-7a-3 let-7a MIRLET7A1"),
        ("mmu-mir-21a", "mmu-miR-21a-5p"),
        ("ebv-mir-bart1", "ebv-miR-BART1"),
    ] {
        names.split(' ').for_each(|name| assert_eq!(precursor(name), stem, "{name}"));
    }
}
