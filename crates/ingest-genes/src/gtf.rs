//! GTF, as GENCODE, Ensembl, NCBI and StringTie write it. It is streamed, as it runs to gigabytes.

use std::collections::HashMap;
use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};
use lncast_core::{Gene, Locus, Text};
use lncast_ingest::{Layout, Output, Source, field, for_each_line};

pub const GTF: Source<Gene> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "GTF",
    expects: "nine columns, the last with `gene_id`",
    example: "#!genome-build GRCh38\n\
        chr11\tHAVANA\tgene\t100\t900\t.\t+\t.\tgene_id \"ENSG00000251562.8\"; gene_type \"lncRNA\"; gene_name \"MALAT1\";\n\
        chr11\tHAVANA\ttranscript\t100\t900\t.\t+\t.\tgene_id \"ENSG00000251562.8\"; transcript_id \"ENST00000534336.3\";\n",
    layout: Layout::Text { recognises, read },
};

fn recognises(head: &str) -> bool {
    let mut records = head.split(['\n', '\r']).filter_map(|line| line.splitn(9, '\t').nth(8));
    records.any(|attributes| attributes.contains("gene_id \""))
}

fn read(input: &mut dyn BufRead, out: &mut Output<Gene>) -> Result<()> {
    let mut positions = HashMap::new();
    for_each_line(input, |_, line| add_record(line.trim(), &mut positions, &mut out.records))
}

/// Some files have no rows for genes or transcripts, so every row may bring a new one.
fn add_record(
    line: &str,
    positions: &mut HashMap<Text, usize>,
    genes: &mut Vec<Gene>,
) -> Result<()> {
    if line.starts_with('#') {
        return Ok(());
    }
    let Some(attributes) = line.splitn(9, '\t').nth(8) else {
        bail!("it has fewer than nine columns")
    };
    let value = |key| attribute(attributes, key);
    let id = value("gene_id").context("it has no `gene_id`")?;
    ensure!(!id.is_empty(), "its `gene_id` is empty");
    let position = positions.get(id).copied().unwrap_or_else(|| {
        let name = ["gene_name", "gene"].into_iter().find_map(value);
        let ensembl_id = field::ensembl_id(id).or_else(|| field::ensembl_id(value("ref_gene_id")?));
        let biotype = ["gene_type", "gene_biotype"].into_iter().find_map(value);
        let entrez_id =
            attributes.split_once("\"GeneID:").and_then(|(_, rest)| rest.split('"').next());
        genes.push(Gene {
            symbol: name.map(Text::from).or(ensembl_id.clone()).unwrap_or_else(|| id.into()),
            locus: biotype.map_or(Locus::Other, Locus::of_biotype),
            entrez_id: entrez_id.and_then(field::whole_number),
            other_ids: Some(Vec::from_iter(ensembl_id.is_none().then(|| id.into()))),
            ensembl_id,
            ..Gene::default()
        });
        positions.insert(id.into(), genes.len() - 1);
        genes.len() - 1
    });
    let ids = genes[position].other_ids.get_or_insert_default();
    if let Some(transcript) = value("transcript_id").filter(|transcript| !transcript.is_empty())
        && ids.iter().rev().all(|known| **known != *transcript)
    {
        ids.push(transcript.into());
    }
    Ok(())
}

fn attribute<'a>(attributes: &'a str, key: &str) -> Option<&'a str> {
    attributes.split(';').find_map(|pair| {
        let value = pair.trim_start().strip_prefix(key)?.strip_prefix(' ')?;
        Some(value.trim().trim_matches('"'))
    })
}
