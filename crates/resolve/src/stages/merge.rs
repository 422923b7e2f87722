use crate::evidence::Filter;
use anyhow::{Result, bail, ensure};
use lncast_artifact::schema::{EvidenceEnd, KnownPair, RetractedPair};
use lncast_artifact::{ReadArtifacts, WriteArtifacts, kind, many, one};
use lncast_core::words::count;
use lncast_core::{Dropped, Evidence, Grade, Names, Pmid, Retraction};
use lncast_flow::{Input, Job, Stage};
use serde::{Deserialize, Serialize};

use super::summary::read_and_dropped;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", default)]
pub struct Merge {
    /// Rows of a weaker grade are dropped.
    pub min_grade: Grade,
    /// If any are named, rows of other sources are dropped.
    pub sources: Vec<String>,
    /// Whether to drop the rows that were mined from papers.
    pub no_text_mined: bool,
}

impl Stage for Merge {
    const NAME: &'static str = "merge";
    const ABOUT: &'static str = "Filters the evidence of all sources and sums it up by pair";

    fn inputs(&self) -> Vec<Input> {
        vec![
            one::<Evidence>(),
            many::<Retraction>().optional(),
            many::<Dropped>().optional(),
            many::<RetractedPair>().optional(),
        ]
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![
            kind::<Evidence>(),
            kind::<KnownPair>(),
            kind::<RetractedPair>(),
            kind::<EvidenceEnd>(),
            kind::<Dropped>(),
        ]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let rows: Vec<Evidence> = job.inputs.read()?;
        self.check_sources(&rows)?;
        let filter = Filter {
            min_grade: self.min_grade,
            sources: self.sources.clone(),
            drops_text_mined: self.no_text_mined,
            retracted: job.inputs.read::<Retraction>()?.iter().map(|row| row.pmid).collect(),
        };
        let read = rows.len();
        let mut merged = crate::evidence::merge(rows, &filter)?;
        merged.retracted.append(&mut job.inputs.read()?);
        merged.retracted.sort_by(|a, b| (&a.disease, &a.lncrna).cmp(&(&b.disease, &b.lncrna)));
        let account = read_and_dropped(read, "row", &merged.dropped);
        ensure!(!merged.evidence.is_empty(), "no evidence is left: {account}");
        job.say(account);
        if !merged.retracted.is_empty() {
            let pairs = count(merged.retracted.len(), "pair");
            job.say(format!("{pairs} rested on retracted papers alone; see `retracted-pairs`"));
        }
        let lncrnas: Names = merged.pairs.iter().map(|pair| pair.lncrna.clone()).collect();
        let diseases = merged.pairs.chunk_by(|a, b| a.disease == b.disease).count();
        let sizes =
            [(merged.pairs.len(), "pair"), (lncrnas.len(), "lncRNA"), (diseases, "disease")];
        job.say(sizes.map(|(number, noun)| count(number, noun)).join(", "));

        job.write(&merged.evidence)?;
        job.write(&merged.pairs)?;
        let end = Pmid::end_of(merged.evidence.iter().filter_map(|row| row.pmid));
        job.write(
            end.map(|pmid| EvidenceEnd { pmid, month: pmid.month().to_string().into() }).as_slice(),
        )?;
        job.write(&merged.retracted)?;
        job.write(&[job.inputs.read()?, merged.dropped].concat())
    }
}

impl Merge {
    fn check_sources(&self, rows: &[Evidence]) -> Result<()> {
        let is_absent = |name: &&String| rows.iter().all(|row| *row.source != ***name);
        if let Some(name) = self.sources.iter().find(is_absent) {
            let present: Names = rows.iter().map(|row| row.source.clone()).collect();
            bail!("`sources` names `{name}`, but the evidence is from: {}", present.join(", "));
        }
        Ok(())
    }
}
