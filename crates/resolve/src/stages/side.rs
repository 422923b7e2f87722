//! Side data under the names of the associations.

use std::collections::BTreeMap;

use crate::{DiseaseResolver, GeneResolver, precursor};
use anyhow::Result;
use foldhash::HashSet;
use lncast_artifact::{ReadArtifacts, WriteArtifacts};
use lncast_core::{
    DiseaseSimilarity, Dropped, Expression, LncrnaMirna, Measurement, MirnaDisease, Names, Text,
};
use lncast_flow::Job;
use lncast_measure_genome::Genome;

use super::diseases::Diseases;
use super::genes::Genes;
use super::ledger::{Role, Spellings};
use super::nearby::{self, UNKNOWN_DISEASE};
use super::summary::read_and_dropped;
use super::{NameMode, samples};

const NOT_AN_LNCRNA: &str = "not an lncRNA";
const REPEAT: &str = "repeats another row";

pub struct Side {
    expression: Vec<Expression>,
    /// For each row of `expression`, the name that it is resolved by.
    gene_names: Vec<Text>,
    lncrna_mirna: Vec<LncrnaMirna>,
    mirna_disease: Vec<MirnaDisease>,
    measurements: Vec<Measurement>,
    similarity: Vec<DiseaseSimilarity>,
    /// How many measurements the sources gave.
    measurements_read: usize,
    dropped: Vec<Dropped>,
}

impl Side {
    pub fn read(job: &Job) -> Result<Self> {
        let measurements: Vec<Measurement> = job.inputs.read()?;
        Ok(Self {
            measurements_read: measurements.len(),
            dropped: Vec::new(),
            expression: job.inputs.read()?,
            gene_names: Vec::new(),
            lncrna_mirna: job.inputs.read()?,
            mirna_disease: job.inputs.read()?,
            measurements,
            similarity: job.inputs.read()?,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.expression.is_empty()
            && self.lncrna_mirna.is_empty()
            && self.mirna_disease.is_empty()
            && self.measurements.is_empty()
            && self.similarity.is_empty()
    }

    /// An id is surer than a symbol. A row whose id is retired goes by a name that is still known.
    pub fn choose_gene_names(&mut self, resolver: &GeneResolver, reported: &Spellings) {
        let name = |row: &Expression| {
            let mut names = row.ensembl_id.iter().chain([&row.gene]).chain(&row.aliases);
            let known = names.clone().find(|name| resolver.resolve(name).facts.is_recognised());
            let known = known.or_else(|| names.clone().find(|name| reported.has(name)));
            known
                .or_else(|| names.find(|name| !name.starts_with("ENS")))
                .unwrap_or(&row.gene)
                .clone()
        };
        self.gene_names = self.expression.iter().map(name).collect();
    }

    /// With any measurement, every lncRNA of the genome gets those of its place.
    pub fn add_genome(
        &mut self,
        resolvers: (&GeneResolver, &DiseaseResolver),
        reported: &Spellings,
        mode: NameMode,
    ) {
        if self.measurements.is_empty() {
            return;
        }
        let genome = Genome::new(resolvers.0.genes());
        let rows = &mut self.measurements;
        let mut spread = nearby::spread(rows, &genome, resolvers, reported, &mut self.dropped);
        rows.append(&mut spread);
        // As written, whether a name resolves must not tell on it.
        if mode == NameMode::Resolved {
            rows.append(&mut genome.measurements());
        }
    }

    pub fn write_samples(&self, job: &Job, resolver: &DiseaseResolver) -> Result<()> {
        let measured: Names =
            self.measurements.iter().filter_map(|row| row.sample.clone()).collect();
        let tables = self.expression.chunk_by(|a, b| a.tissues == b.tissues);
        let all = measured.with(tables.flat_map(|rows| rows[0].tissues.iter().cloned()));
        let rows = samples::resolve(all.iter(), &job.inputs.read()?, resolver)?;
        let unknown: Names = measured
            .iter()
            .filter(|&name| rows.iter().all(|row| row.sample != *name))
            .cloned()
            .collect();
        if !unknown.is_empty() {
            job.warn(format!(
                "no disease is known for `{}`; give theirs with --sample-diseases",
                unknown.join("`, `")
            ));
        }
        job.write(&rows)
    }

    pub fn note_names(&self, genes: &mut Spellings, diseases: &mut Spellings) {
        for (row, name) in self.expression.iter().zip(&self.gene_names) {
            genes.note(name, Role::Side, &row.source, row.line);
        }
        for row in &self.lncrna_mirna {
            genes.note(&row.lncrna, Role::Side, &row.source, row.line);
        }
        for row in &self.mirna_disease {
            diseases.note(&row.disease, Role::Side, &row.source, row.line);
        }
        for row in &self.measurements {
            row.lncrna.iter().for_each(|name| genes.note(name, Role::Side, &row.source, row.line));
            row.disease
                .iter()
                .for_each(|name| diseases.note(name, Role::Side, &row.source, row.line));
        }
        let source = "disease-similarity".into();
        for (line, row) in (1..).zip(&self.similarity) {
            diseases.note(&row.disease_a, Role::Side, &source, line);
            diseases.note(&row.disease_b, Role::Side, &source, line);
        }
    }

    /// Writes the tables, and returns the rows that were left out.
    pub fn write(&self, job: &Job, genes: &Genes, diseases: &Diseases) -> Result<Vec<Dropped>> {
        let mut dropped = self.dropped.clone();
        job.write(&self.profiles(genes, &mut dropped))?;
        job.write(&self.partners(genes, &mut dropped))?;
        job.write(&self.mirna_diseases(diseases, &mut dropped))?;
        job.write(&self.measurements(genes, diseases, &mut dropped))?;
        job.write(&self.similarities(diseases))?;
        let read = self.expression.len()
            + self.lncrna_mirna.len()
            + self.mirna_disease.len()
            + self.measurements_read;
        if read > 0 {
            job.say(format!("side data: {}", read_and_dropped(read, "row", &dropped)));
        }
        Ok(dropped)
    }

    /// A gene with several rows in one table keeps that under its own id or name, or else the most
    /// expressed.
    fn profiles(&self, genes: &Genes, dropped: &mut Vec<Dropped>) -> Vec<Expression> {
        let claim = |row: &Expression, name: &str| {
            let gene = &genes.ledger.entry(name).resolved;

            let has_id = row.ensembl_id.is_some() && row.ensembl_id == gene.facts.ensembl_id;
            ((has_id, row.gene == gene.name), row.levels.iter().sum::<f64>())
        };
        let rows = self.expression.iter().zip(&self.gene_names);
        let mut claims: Vec<_> = rows.map(|(row, name)| (claim(row, name), name, row)).collect();
        claims.sort_by(|((a, a_total), a_name, _), ((b, b_total), b_name, _)| {
            b.cmp(a).then(b_total.total_cmp(a_total)).then(a_name.cmp(b_name))
        });
        let in_table: HashSet<_> = self.expression.iter().map(|row| &*row.gene).collect();
        let mut kept = Kept::new(dropped);
        for (_, gene_name, row) in claims {
            let is_elsewhere = |name: &str| *name != *row.gene && in_table.contains(name);
            let names = genes.side_names(gene_name, is_elsewhere);
            let renamed =
                |gene: Text| ((&row.source, gene.clone()), Expression { gene, ..row.clone() });
            kept.add(
                names.map(|names| names.into_iter().map(renamed)),
                &row.gene,
                &row.source,
                row.line,
            );
        }
        kept.rows()
    }

    fn partners(&self, genes: &Genes, dropped: &mut Vec<Dropped>) -> Vec<LncrnaMirna> {
        let in_table: HashSet<_> = self.lncrna_mirna.iter().map(|row| &*row.lncrna).collect();
        let mut kept = Kept::new(dropped);
        for row in &self.lncrna_mirna {
            let mirna = Text::from(precursor(&row.mirna));
            let names = genes.side_names(&row.lncrna, |name| in_table.contains(name));
            let renamed = |lncrna: Text| {
                let key = (lncrna.clone(), mirna.clone());
                (key, LncrnaMirna { lncrna, mirna: mirna.clone(), ..row.clone() })
            };
            kept.add(
                names.map(|names| names.into_iter().map(renamed)),
                &row.lncrna,
                &row.source,
                row.line,
            );
        }
        kept.rows()
    }

    fn mirna_diseases(&self, diseases: &Diseases, dropped: &mut Vec<Dropped>) -> Vec<MirnaDisease> {
        let in_table: HashSet<_> = self.mirna_disease.iter().map(|row| &*row.disease).collect();
        let mut kept = Kept::new(dropped);
        for row in &self.mirna_disease {
            let mirna = Text::from(precursor(&row.mirna));
            let names = diseases.ledger.side_names(&row.disease, |name| in_table.contains(name));
            // One spelling only, or the disease would weigh more among the miRNA's diseases.
            let name = names.into_iter().min_by_key(|name| *name != row.disease);
            let renamed = |disease: Text| {
                let key = (mirna.clone(), disease.clone(), row.pmid);
                (key, MirnaDisease { mirna: mirna.clone(), disease, ..row.clone() })
            };
            kept.add(Some(name.into_iter().map(renamed)), &row.mirna, &row.source, row.line);
        }
        kept.rows()
    }

    /// A measurement in a disease that has neither a pair nor a place in MeSH could inform nothing.
    fn measurements(
        &self,
        genes: &Genes,
        diseases: &Diseases,
        dropped: &mut Vec<Dropped>,
    ) -> Vec<Measurement> {
        let in_table: HashSet<&str> = self
            .measurements
            .iter()
            .flat_map(|row| [&row.lncrna, &row.disease])
            .flatten()
            .map(|name| &**name)
            .collect();
        let mut rows = Vec::with_capacity(self.measurements.len());
        for row in &self.measurements {
            // A name that the row does not have stays missing.
            let each =
                |names: Option<Vec<Text>>| Some(names?.into_iter().map(Some).collect::<Vec<_>>());
            let lncrnas = row.lncrna.as_ref().map_or(Some(vec![None]), |name| {
                each(genes.side_names(name, |name| in_table.contains(name)))
            });
            let named = row.disease.as_ref().map_or(Some(vec![None]), |name| {
                each(
                    diseases
                        .is_known(name)
                        .then(|| diseases.ledger.side_names(name, |name| in_table.contains(name))),
                )
            });
            let (reason, detail) = match (lncrnas, named) {
                (Some(lncrnas), Some(named)) => {
                    for (lncrna, disease) in lncrnas
                        .iter()
                        .flat_map(|lncrna| named.iter().map(move |disease| (lncrna, disease)))
                    {
                        rows.push(Measurement {
                            lncrna: lncrna.clone(),
                            disease: disease.clone(),
                            ..row.clone()
                        });
                    }
                    continue;
                }
                (None, _) => (NOT_AN_LNCRNA, &row.lncrna),
                (_, None) => (UNKNOWN_DISEASE, &row.disease),
            };
            dropped.push(Dropped {
                source: row.source.clone(),
                line: row.line,
                reason: reason.into(),
                detail: detail.clone(),
            });
        }
        rows
    }

    /// Where synonyms bring several values to one pair of diseases, the highest holds.
    fn similarities(&self, diseases: &Diseases) -> Vec<DiseaseSimilarity> {
        let both = self.similarity.iter().flat_map(|row| [&*row.disease_a, &*row.disease_b]);
        let in_table: HashSet<_> = both.collect();
        let names = |written| diseases.ledger.side_names(written, |name| in_table.contains(name));
        let mut highest = BTreeMap::new();
        for row in &self.similarity {
            for a in names(&row.disease_a) {
                for b in names(&row.disease_b) {
                    let similarity = if a == b { 1.0 } else { row.similarity };
                    let key = (a.clone().min(b.clone()), a.clone().max(b), row.measure);
                    let known = highest.entry(key).or_insert(similarity);
                    *known = similarity.max(*known);
                }
            }
        }
        let row = |((disease_a, disease_b, measure), similarity)| DiseaseSimilarity {
            disease_a,
            disease_b,
            similarity,
            measure,
        };
        highest.into_iter().map(row).collect()
    }
}

/// The first row for each key, in the order of the keys.
struct Kept<'a, K, R> {
    rows: BTreeMap<K, R>,
    dropped: &'a mut Vec<Dropped>,
}

impl<'a, K: Ord, R> Kept<'a, K, R> {
    fn new(dropped: &'a mut Vec<Dropped>) -> Self {
        Self { rows: BTreeMap::new(), dropped }
    }

    /// `renamed` is what one row became, or `None` if its gene is not an lncRNA.
    fn add(
        &mut self,
        renamed: Option<impl Iterator<Item = (K, R)>>,
        name: &Text,
        source: &Text,
        line: u32,
    ) {
        let reason = if renamed.is_some() { REPEAT } else { NOT_AN_LNCRNA };
        let before = self.rows.len();
        for (key, row) in renamed.into_iter().flatten() {
            self.rows.entry(key).or_insert(row);
        }
        if self.rows.len() == before {
            let (source, detail) = (source.clone(), Some(name.clone()));
            self.dropped.push(Dropped { source, line, reason: reason.into(), detail });
        }
    }

    fn rows(self) -> Vec<R> {
        self.rows.into_values().collect()
    }
}
