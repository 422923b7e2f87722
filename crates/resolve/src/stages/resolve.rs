use crate::evidence::{Filter, Merged};
use crate::{DiseaseResolver, GeneResolver};
use anyhow::{Result, ensure};
use lncast_artifact::schema::{NameDecision, RetractedPair};
use lncast_artifact::{ReadArtifacts, WriteArtifacts, kind, many};
use lncast_core::species::species;
use lncast_core::words::count;
use lncast_core::{
    Category, Descriptor, Disease, DiseaseSimilarity, Dropped, Evidence, Expression, Gene, Listed,
    Lncrna, LncrnaMirna, Measurement, Mention, MirnaDisease, OntologyTerm, OtherSpecies, Override,
    Paper, Record, SampleDiseases, Text, circrna_stem,
};
use lncast_flow::{Input, Job, Stage};
use serde::{Deserialize, Serialize};

use super::diseases::Diseases;
use super::doubts::doubts;
use super::genes::Genes;
use super::ledger::{Role, Spellings};
use super::papers;
use super::side::Side;
use super::summary::read_and_dropped;

const DATE: &str = "a date in place of a gene symbol";
const FOREIGN: &str = "another species' gene";
const DATES_SHOWN: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display)]
#[derive(serde::Serialize, serde::Deserialize, clap::ValueEnum)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum NameMode {
    /// Synonyms merge.
    #[default]
    Resolved,
    /// Every spelling stays apart, as in the papers.
    AsWritten,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", default)]
pub struct Resolve {
    pub names: NameMode,
    /// A common or Latin name, or `all`. Rows that name no species are kept.
    pub species: String,
    pub category: Category,
}

impl Default for Resolve {
    fn default() -> Self {
        Self { names: NameMode::Resolved, species: "human".into(), category: Category::Lncrna }
    }
}

impl Stage for Resolve {
    const NAME: &'static str = "resolve";
    const ABOUT: &'static str = "Resolves the names of genes and diseases in all sources";

    fn inputs(&self) -> Vec<Input> {
        vec![
            many::<Mention>(),
            many::<Descriptor>(),
            many::<Gene>(),
            many::<OntologyTerm>(),
            many::<Listed>().optional(),
            many::<Paper>().optional(),
            many::<Dropped>().optional(),
            many::<Override>().optional(),
            many::<Expression>().optional(),
            many::<LncrnaMirna>().optional(),
            many::<MirnaDisease>().optional(),
            many::<Measurement>().optional(),
            many::<SampleDiseases>().optional(),
            many::<DiseaseSimilarity>().optional(),
        ]
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![
            kind::<Evidence>(),
            kind::<Disease>(),
            kind::<Lncrna>(),
            kind::<Expression>(),
            kind::<LncrnaMirna>(),
            kind::<MirnaDisease>(),
            kind::<Measurement>(),
            kind::<SampleDiseases>(),
            kind::<DiseaseSimilarity>(),
            kind::<OtherSpecies>(),
            kind::<RetractedPair>(),
            kind::<NameDecision>(),
            kind::<Dropped>(),
        ]
    }

    fn run(&self, job: &Job) -> Result<()> {
        ensure_few_enough::<Mention>(job)?;
        ensure_few_enough::<Measurement>(job)?;
        let overrides: Vec<Override> = job.inputs.read()?;
        let mut side = Side::read(job)?;
        let (mut mentions, papers): (Vec<Mention>, Vec<Paper>) =
            (job.inputs.read()?, job.inputs.read()?);
        // Names as written need a vocabulary only to be joined to other tables, or placed in MeSH.
        let joins = self.names == NameMode::Resolved
            || !side.is_empty()
            || !overrides.is_empty()
            || !papers.is_empty();
        let places = joins || mentions.iter().any(|row| !row.has_mesh_column);
        let (gene_resolver, disease_resolver) = rayon::join(
            || {
                GeneResolver::new(
                    read_if(joins && self.category == Category::Lncrna, job)?,
                    &overrides,
                )
            },
            || DiseaseResolver::new(job.inputs.read()?, read_if(places, job)?, &overrides),
        );
        let (gene_resolver, disease_resolver) = (gene_resolver?, disease_resolver?);
        let retracted = papers::retracted(&papers);
        let unmined = papers::mine(job, papers, (&gene_resolver, &disease_resolver), &mut mentions);
        job.write(&self.other_species(&mentions, &retracted, &gene_resolver, &disease_resolver))?;
        let (mentions, dropped) = self.select(job, mentions, &gene_resolver, &disease_resolver)?;

        let mut listed: Vec<Listed> = job.inputs.read()?;
        for row in &mut listed {
            row.lncrna.take_if(|name| self.is_foreign(name, &gene_resolver));
        }
        let (mut gene_names, mut disease_names) = spellings(&mentions, &listed);
        side.choose_gene_names(&gene_resolver, &gene_names);
        side.add_genome((&gene_resolver, &disease_resolver), &disease_names, self.names);
        side.write_samples(job, &disease_resolver)?;
        side.note_names(&mut gene_names, &mut disease_names);
        let genes = Genes::new(gene_resolver, gene_names, self.names, self.category);
        let diseases = Diseases::new(disease_resolver, disease_names, &mentions, self.names);
        job.say(genes.summary());
        job.say(diseases.summary());
        let decisions: Vec<_> = genes.decisions().chain(diseases.decisions()).collect();
        if self.names == NameMode::Resolved {
            doubts(&mentions, &decisions).into_iter().for_each(|line| job.warn(line));
        }

        let evidence = mentions.into_iter().map(|row| evidence(row, &genes, &diseases));
        // As written, the data stays as it was published, since that is how papers are reproduced.
        let standing = match self.names {
            NameMode::Resolved => crate::evidence::merge(
                evidence.collect(),
                &Filter { retracted, ..Filter::default() },
            )?,
            NameMode::AsWritten => Merged { evidence: evidence.collect(), ..Merged::default() },
        };
        ensure!(
            !standing.evidence.is_empty(),
            "no association is left: all their papers are retracted"
        );
        if !standing.dropped.is_empty() {
            job.say(format!(
                "{} of retracted papers dropped",
                count(standing.dropped.len(), "row")
            ));
        }
        job.write(&standing.evidence)?;
        job.write(&standing.retracted)?;
        job.write(&genes.table())?;
        job.write(&diseases.table())?;
        job.write(&decisions)?;
        job.write(
            &[
                job.inputs.read()?,
                unmined,
                dropped,
                standing.dropped,
                side.write(job, &genes, &diseases)?,
            ]
            .concat(),
        )
    }
}

impl Resolve {
    /// The rows to use, and those left out.
    fn select(
        &self,
        job: &Job,
        mut mentions: Vec<Mention>,
        genes: &GeneResolver,
        diseases: &DiseaseResolver,
    ) -> Result<(Vec<Mention>, Vec<Dropped>)> {
        let (read, mut dropped) = (mentions.len(), Vec::new());
        let is_other = self.is_other_species();
        mentions.retain(|row| {
            let (reason, detail) = match &row.species {
                Some(other) if is_other(other) => ("other species", other.clone()),
                _ if self.category_of(row) != self.category => {
                    ("other RNA", self.category_of(row).to_string().into())
                }
                _ if self.names == NameMode::Resolved && diseases.is_no_disease(&row.disease) => {
                    ("not a disease", row.disease.clone())
                }
                _ if genes.is_date(&row.lncrna) => (DATE, row.lncrna.clone()),
                _ if self.is_foreign(&row.lncrna, genes) => (FOREIGN, row.lncrna.clone()),
                _ => return true,
            };
            let (source, line) = (row.source.clone(), row.line);
            dropped.push(Dropped { source, line, reason: reason.into(), detail: Some(detail) });
            false
        });
        let account = read_and_dropped(read, "row", &dropped);
        let wanted = format!("species = \"{}\" and category = \"{}\"", self.species, self.category);
        let are_circrnas = dropped.iter().any(|row| row.detail.as_deref() == Some("circrna"));
        let advice =
            if are_circrnas { "; to rank circRNAs, add --set names.category=circrna" } else { "" };
        ensure!(!mentions.is_empty(), "no association is left with {wanted}: {account}{advice}");
        job.say(account);
        for row in dropped.iter().filter(|row| &*row.reason == DATE).take(DATES_SHOWN) {
            let Dropped { source, line, detail, .. } = row;
            let date = detail.as_deref().unwrap_or_default();
            job.warn(format!(
                "{source}, line {line}: `{date}` is {DATE}; a spreadsheet may have changed it"
            ));
        }
        Ok((mentions, dropped))
    }

    fn is_other_species(&self) -> impl Fn(&Text) -> bool + use<> {
        let wanted = species(self.species.trim());
        move |named| !wanted.eq_ignore_ascii_case("all") && !named.eq_ignore_ascii_case(&wanted)
    }

    /// Under the names of the human genes that are spelled like theirs.
    fn other_species(
        &self,
        mentions: &[Mention],
        retracted: &[lncast_core::Pmid],
        genes: &GeneResolver,
        diseases: &DiseaseResolver,
    ) -> Vec<OtherSpecies> {
        let (is_other, retracted) =
            (self.is_other_species(), foldhash::HashSet::from_iter(retracted));
        let report = |row: &Mention| {
            Some(OtherSpecies {
                species: row.species.clone().filter(&is_other)?,
                lncrna: genes
                    .resolve_mouse(&row.lncrna)
                    .unwrap_or_else(|| genes.resolve(&row.lncrna))
                    .name,
                disease: diseases.resolve(&row.disease).name,
                pmid: row.pmid,
                sentence: row.sentence.clone(),
                source: row.source.clone(),
                text_mined: row.text_mined == Some(true),
            })
        };
        mentions
            .iter()
            .filter(|row| row.pmid.is_none_or(|pmid| !retracted.contains(&pmid)))
            .filter_map(report)
            .collect()
    }

    /// Databases of lncRNAs hold a few circRNAs too.
    fn category_of(&self, row: &Mention) -> Category {
        let is_named_so = self.names == NameMode::Resolved && circrna_stem(&row.lncrna).is_some();
        if is_named_so { Category::Circrna } else { row.category }
    }

    /// The sources mark some rows as human whose gene is a mouse's or a rat's.
    fn is_foreign(&self, gene: &str, genes: &GeneResolver) -> bool {
        self.names == NameMode::Resolved
            && genes.is_of_other_species(gene)
            && species(self.species.trim()).eq_ignore_ascii_case(&species("human"))
    }
}

/// Each file is within the readers' limit, but all are held at once.
fn ensure_few_enough<R: Record>(job: &Job) -> Result<()> {
    const MOST_ROWS: u64 = 5_000_000;
    let counts = job
        .inputs
        .paths(kind::<R>())
        .map(|path| Ok(lncast_artifact::Reader::open(path)?.row_count()));
    let rows = counts.sum::<Result<u64>>()?;
    ensure!(
        rows <= MOST_ROWS,
        "the sources have {rows} rows of {}, and the limit is {MOST_ROWS}",
        kind::<R>()
    );
    Ok(())
}

fn read_if<R: Record>(needed: bool, job: &Job) -> Result<Vec<R>> {
    if needed { job.inputs.read() } else { Ok(Vec::new()) }
}

/// Those of genes, and those of diseases.
fn spellings(mentions: &[Mention], listed: &[Listed]) -> (Spellings, Spellings) {
    let (mut genes, mut diseases) = (Spellings::default(), Spellings::default());
    for row in mentions {
        genes.note(&row.lncrna, Role::Evidence, &row.source, row.line);
        diseases.note(&row.disease, Role::Evidence, &row.source, row.line);
    }
    for row in listed {
        row.lncrna.iter().for_each(|name| genes.note(name, Role::Listed, &row.source, row.line));
        row.disease
            .iter()
            .for_each(|name| diseases.note(name, Role::Listed, &row.source, row.line));
    }
    (genes, diseases)
}

fn evidence(row: Mention, genes: &Genes, diseases: &Diseases) -> Evidence {
    Evidence {
        lncrna: genes.ledger.name(&row.lncrna),
        disease: diseases.ledger.name(&row.disease),
        pmid: row.pmid,
        species: row.species,
        method: row.method,
        grade: row.grade,
        direction: row.direction,
        causal: row.causal,
        sentence: row.sentence,
        lncrna_as_written: row.lncrna,
        disease_as_written: row.disease,
        source: row.source,
        line: row.line,
        text_mined: row.text_mined,
        title: row.title,
    }
}
