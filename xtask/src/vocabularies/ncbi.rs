//! What NCBI Gene adds: genes that only it has, and the accessions by which arrays and papers name
//! lncRNAs.

use std::collections::{HashMap, HashSet};

use lncast_core::{Gene, Locus, Text};

use super::{list, rows};

/// A gene that HGNC or the annotation has keeps their name and biotype.
pub fn genes(table: &str, hgnc: &[Gene], annotation: &[Gene]) -> Vec<Gene> {
    let approved: HashMap<_, _> =
        hgnc.iter().filter_map(|gene| Some((gene.entrez_id?, gene))).collect();
    let annotated: HashSet<_> =
        annotation.iter().filter_map(|gene| gene.ensembl_id.clone()).collect();
    let approved_ids: HashSet<_> = hgnc.iter().filter_map(|gene| gene.ensembl_id.clone()).collect();
    let mut bearers = HashMap::<Text, usize>::new();
    for accession in rows(table, '\t').flat_map(|row| list(row[4]).collect::<HashSet<_>>()) {
        *bearers.entry(accession).or_default() += 1;
    }
    let gene = |row: Vec<&str>| {
        let [id, symbol, gene_type, ensembl_ids, accessions] = row[..] else { return None };
        let entrez_id = id.parse().ok()?;
        let approved = approved.get(&entrez_id);
        let is_lncrna = approved.is_none_or(|gene| gene.locus == Locus::Lncrna);
        let accessions: Vec<_> =
            list(accessions).filter(|accession| is_lncrna && bearers[accession] == 1).collect();
        // NCBI also refers an unnamed gene to a named one that it overlaps.
        let is_same = |id: &Text| annotated.contains(id) && !approved_ids.contains(id);
        let ensembl_id = list(ensembl_ids).find(is_same).filter(|_| approved.is_none());
        let is_new = approved.is_none() && ensembl_id.is_none();
        (approved.is_none() || !accessions.is_empty()).then(|| Gene {
            symbol: if is_new { symbol.into() } else { format!("LOC{id}").into() },
            locus: if is_new { Locus::of_biotype(gene_type) } else { Locus::Other },
            entrez_id: Some(entrez_id),
            other_ids: (!accessions.is_empty()).then_some(accessions),
            release: Some("NCBI Gene 2022".into()),
            ensembl_id,
            ..Gene::default()
        })
    };
    let genes = rows(table, '\t').filter_map(gene);
    // A new gene of no known type would only turn an unrecognised name into a rejected one.
    genes
        .filter(|gene| {
            gene.locus != Locus::Other
                || gene.ensembl_id.is_some()
                || approved.contains_key(&gene.entrez_id.unwrap_or(0))
        })
        .collect()
}
