use std::path::Path;

use anyhow::Result;
use lncast_artifact::schema::{Reason, Section};
use lncast_core::{Record, Value};
use lncast_export::{Format, brief, printable, shortened};
use serde_json::json;

use super::StrayWords;
use crate::Options;
use crate::data::DataArgs;
use crate::output::{Output, print};

const STAGE: &str = "explain";
const MOST_FACTS: usize = 6;
const MOST_PMIDS: usize = 4;
const WIDEST_DETAIL: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// Any name, synonym or id
    #[arg(long, value_name = "D")]
    disease: String,
    /// Any name, synonym or id
    #[arg(long, value_name = "L")]
    lncrna: String,
    /// A name from `lncast methods`
    #[arg(long, value_name = "M")]
    method: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    stray: StrayWords,
    #[command(flatten)]
    data: DataArgs,
}

impl Args {
    pub fn execute(self, options: &Options) -> Result<()> {
        self.stray.refuse()?;
        let mut data = self.data.open(STAGE, options)?;
        let keys = json!({ "run": "explain", "disease": self.disease, "lncrna": self.lncrna });
        data.add_question(STAGE, self.method.as_deref(), keys);
        data.answer(STAGE, Reason::SCHEMA.kind, |paths| match self.output.format() {
            Format::Table => paths.iter().try_for_each(|path| print_in_sections(path)),
            _ => self.output.print_artifacts(paths, usize::MAX),
        })
    }
}

fn print_in_sections(path: &Path) -> Result<()> {
    let mut reasons: Vec<Reason> = lncast_artifact::read(path)?;
    // A caution is read with the score, and not after all that seems to support it.
    reasons.sort_by_key(|reason| !matches!(reason.section, Section::Score | Section::Caution));
    for section in reasons.chunk_by_mut(|a, b| a.section == b.section) {
        if matches!(section[0].section, Section::Level | Section::FoldChange) {
            let size = |reason: &Reason| reason.value.unwrap_or_default().abs();
            section.sort_by(|a, b| size(b).total_cmp(&size(a)));
        }
        let (section, rest) = section.split_at(match section[0].section {
            Section::Score | Section::Contribution | Section::Caution => section.len(),
            _ => section.len().min(MOST_FACTS),
        });
        print(format!("\n{}", printable(&heading(&section[0]))))?;
        let width = section.iter().map(|reason| reason.item.chars().count()).max().unwrap_or(0);
        for reason in section {
            let value = reason.value.map(|value| brief(&Value::Real(value))).unwrap_or_default();
            let line = match reason.section {
                Section::Caution => details(reason),
                _ => format!(
                    "{:width$}  {value:>8}  {}",
                    reason.item,
                    shortened(&details(reason), WIDEST_DETAIL)
                ),
            };
            print(format!("  {}", printable(line.trim_end())))?;
        }
        if !rest.is_empty() {
            print(format!("  and {} more; --format tsv gives all", rest.len()))?;
        }
    }
    print("")
}

fn heading(Reason { section, lncrna, disease, method, .. }: &Reason) -> String {
    match section {
        Section::Score => format!("{lncrna} in {disease}, by {method}"),
        Section::Contribution => "What adds up to the score".into(),
        Section::Known => format!("{lncrna} is already known in {disease}"),
        Section::OtherSpecies => "Reports in other species".into(),
        Section::SimilarDisease => format!(
            "Similar diseases in which {lncrna} is known, with their similarity from 0 to 1"
        ),
        Section::SharedMirna => {
            format!("miRNAs that bind {lncrna} and are reported in the disease")
        }
        Section::Coexpressed => {
            format!(
                "Known lncRNAs of the disease that are expressed like {lncrna}, with the correlation"
            )
        }
        Section::Locus => "Its locus on GRCh38, with the strand".into(),
        Section::Neighbour => "Genes within 100 kb".into(),
        Section::GwasHit => "The nearest GWAS hit of each disease".into(),
        Section::Level => "Its highest levels by tissue".into(),
        Section::FoldChange => "Its largest changes, in log2".into(),
        Section::Paper => format!("The newest papers on {lncrna}"),
        Section::Caution => "Caution".into(),
    }
}

fn details(reason: &Reason) -> String {
    let mut parts = Vec::new();
    parts.extend((reason.text_mined == Some(true)).then(|| "text-mined".to_owned()));
    parts.extend(reason.start.zip(reason.end).map(|(start, end)| format!("{start}-{end}")));
    parts.extend(reason.year.map(|year| year.to_string()));
    parts.extend(reason.grade.map(|grade| format!("{grade} study")));
    parts.extend(reason.direction.map(|direction| direction.to_string()));
    let (shown, more) = reason.pmids.split_at(reason.pmids.len().min(MOST_PMIDS));
    parts.extend((!shown.is_empty()).then(|| format!("PMID {}", shown.join(" "))));
    parts.extend((!more.is_empty()).then(|| format!("and {} more", more.len())));
    parts.extend(reason.detail.as_deref().map(String::from));
    parts.join(", ")
}
