//! Seeded inputs of sizes that no real file has.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lncast_artifact::Reader;
use lncast_core::Descriptor;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const LNCRNAS: usize = 20_000;
const MESH_BYTES: usize = 313_000_000;

pub fn file(name: &str, folder: &Path) -> Result<PathBuf> {
    let path = folder.join(name);
    if path.exists() {
        return Ok(path);
    }
    let (out, random) = (&mut BufWriter::new(File::create(&path)?), &mut Pcg64::seed_from_u64(1));
    match name {
        // About the rows, lncRNAs and diseases of the `lncrnadisease` pipeline.
        "evidence-1x" => evidence(out, random, 22_000, 8_000, 500)?,
        "evidence-10x" => evidence(out, random, 220_000, LNCRNAS, 1_500)?,
        "evidence-million" => evidence(out, random, 1_000_000, LNCRNAS, 3_000)?,
        "evidence-wide" => evidence(out, random, 22_000, 2_000, 4_500)?,
        "three-pairs" => {
            writeln!(out, "lncrna\tdisease")?;
            // Just within the limit on rows.
            (0..1_333_000)
                .try_for_each(|_| writeln!(out, "H19\tglioma\nMEG3\tasthma\nXIST\tgout"))?
        }
        "expression" => expression(out, random, LNCRNAS, 32)?,
        "expression-60000" => expression(out, random, 60_000, 54)?,
        "measurements-1x" => measurements(out, random, 100_000)?,
        "measurements-10x" => measurements(out, random, 1_000_000)?,
        "papers-1x" => papers(out, random, 10_000)?,
        "papers-10x" => papers(out, random, 100_000)?,
        "genes" => (0..60_000).try_for_each(|gene| writeln!(out, "ENSG{:011}", 5 * gene))?,
        "mesh" => {
            mesh_xml(&mut BufWriter::new(File::create(folder.join("mesh.xml"))?))?;
            writeln!(out, "sources.mesh = \"mesh.xml\"")?;
        }
        _ => bail!("`{name}` is neither a benchmark table nor a generated file"),
    }
    out.flush()?;
    Ok(path)
}

fn descriptors() -> Result<Vec<Descriptor>> {
    let mesh = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../data/mesh.parquet"));
    Reader::from_bytes(mesh.context("the embedded MeSH is missing")?)?.records()
}

/// A few names take most rows, as in the literature.
fn evidence(
    out: &mut impl Write,
    random: &mut Pcg64,
    rows: u32,
    lncrnas: usize,
    diseases: usize,
) -> Result<()> {
    let mesh = descriptors()?;
    let mut skewed = |count: usize| (random.random::<f64>().powi(3) * count as f64) as usize;
    writeln!(out, "lncrna\tdisease\tpmid")?;
    for row in 0..rows {
        let disease = &mesh[skewed(diseases) * mesh.len() / diseases].heading;
        let pmid = 20_000_000 + row / 2 * (24_000_000 / rows);
        writeln!(out, "GENERATED{}\t{disease}\t{pmid}", skewed(lncrnas))?;
    }
    Ok(())
}

fn measurements(out: &mut impl Write, random: &mut Pcg64, rows: usize) -> Result<()> {
    let mesh = descriptors()?;
    writeln!(out, "lncrna\tdisease\tlog2FoldChange")?;
    for row in 0..rows {
        let (lncrna, disease) = (row % LNCRNAS, &mesh[row / LNCRNAS * 97].heading);
        writeln!(out, "GENERATED{lncrna}\t{disease}\t{:.2}", random.random_range(-4.0..4.0))?;
    }
    Ok(())
}

/// In PubMed's own text format.
fn papers(out: &mut impl Write, random: &mut Pcg64, count: u32) -> Result<()> {
    let mesh = descriptors()?;
    for paper in 0..count {
        let (pmid, disease) = (30_000_000 + paper, &mesh[random.random_range(0..500) * 10].heading);
        let gene = random.random_range(100..2_500);
        writeln!(out, "PMID- {pmid}\nDP  - 2020\nTI  - LINC{gene:05} promotes {disease}.")?;
        writeln!(out, "AB  - {}\nPT  - Journal Article\n", "Cells grew faster. ".repeat(60))?;
    }
    Ok(())
}

fn expression(
    out: &mut impl Write,
    random: &mut Pcg64,
    genes: usize,
    tissues: usize,
) -> Result<()> {
    let tissues = || 0..tissues;
    writeln!(
        out,
        "gene{}",
        String::from_iter(tissues().map(|tissue| format!("\ttissue {tissue}")))
    )?;
    for gene in 0..genes {
        let levels = tissues().map(|_| format!("\t{:.3}", 50.0 * random.random::<f64>().powi(4)));
        writeln!(out, "GENERATED{gene}{}", String::from_iter(levels))?;
    }
    Ok(())
}

/// The embedded descriptors in NLM's layout, padded with qualifiers as real records are.
fn mesh_xml(out: &mut impl Write) -> Result<()> {
    const QUALIFIER: &str = "<AllowableQualifier><QualifierReferredTo><QualifierUI>Q000097\
        </QualifierUI><QualifierName><String>blood</String></QualifierName></QualifierReferredTo>\
        <Abbreviation>BL</Abbreviation></AllowableQualifier>\n";
    let mesh = descriptors()?;
    let padding = QUALIFIER.repeat(MESH_BYTES / mesh.len() / QUALIFIER.len());
    writeln!(out, "<?xml version=\"1.0\"?>\n<DescriptorRecordSet>")?;
    for Descriptor { id, heading, tree_numbers, .. } in &mesh {
        let numbers =
            tree_numbers.iter().map(|number| format!("<TreeNumber>{number}</TreeNumber>"));
        writeln!(
            out,
            "<DescriptorRecord><DescriptorUI>{id}</DescriptorUI>\
             <DescriptorName><String>{}</String></DescriptorName>\
             <AllowableQualifiersList>{padding}</AllowableQualifiersList>\
             <TreeNumberList>{}</TreeNumberList></DescriptorRecord>",
            heading.replace('&', "&amp;"),
            String::from_iter(numbers),
        )?;
    }
    writeln!(out, "</DescriptorRecordSet>")?;
    Ok(out.flush()?)
}
