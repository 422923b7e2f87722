//! The stages that read sources, and the list of sources.

mod read;
pub mod sources;
mod summary;

use anyhow::Result;
use lncast_core::{Dropped, Entity, Listed, Mention};
use lncast_flow::{Input, Job, Registry, Stage};
use lncast_ingest::Options;
use lncast_stage::{Artifacts, kind};
use serde::{Deserialize, Serialize};

pub use summary::summary;

/// Declares the stages that differ only in their sources, and registers all.
macro_rules! source_stages {
    ($($stage:ident($name:literal, $about:literal): $run:ident($sources:ident);)+) => {
        $(
            #[derive(Default, Serialize, Deserialize)]
            #[serde(deny_unknown_fields, rename_all = "kebab-case", default)]
            struct $stage {
                sheet: Option<String>,
            }

            impl Stage for $stage {
                const NAME: &'static str = $name;
                const ABOUT: &'static str = $about;
                const READS_SOURCE: bool = true;

                fn inputs(&self) -> Vec<Input> {
                    Vec::new()
                }

                fn outputs(&self) -> Vec<&'static str> {
                    vec![read::kind_of(sources::$sources), kind::<Dropped>()]
                }

                fn run(&self, job: &Job) -> Result<()> {
                    let options = Options { sheet: self.sheet.clone(), ..Options::default() };
                    read::$run(job, sources::$sources, options).map(drop)
                }
            }
        )+

        pub fn register(registry: &mut Registry) {
            registry.add::<Associations>(env!("LNCAST_FINGERPRINT"));
            $(registry.add::<$stage>(env!("LNCAST_FINGERPRINT"));)+
        }
    };
}

source_stages! {
    Mesh("mesh", "Reads MeSH's disease branches"): vocabulary(MESH);
    Hgnc("hgnc", "Reads HGNC, in place of the embedded copy"): vocabulary(GENES);
    Annotation("annotation", "Reads the genome's annotation, in place of the embedded copy"): vocabulary(GENES);
    GeneTable("gene-table", "Reads further ids and names of genes"): vocabulary(GENES);
    Ontology("ontology", "Reads a disease ontology"): vocabulary(ONTOLOGY);
    Overrides("overrides", "Reads corrections to name resolution"): rows(OVERRIDES);
    Retractions("retractions", "Reads which papers stand retracted"): rows(RETRACTIONS);
    Expression("expression", "Reads expression across tissues"): rows(EXPRESSION);
    LncrnaMirna("lncrna-mirna", "Reads which lncRNAs bind which miRNAs"): rows(LNCRNA_MIRNA);
    MirnaDisease("mirna-disease", "Reads miRNA-disease pairs"): rows(MIRNA_DISEASE);
    Similarity("disease-similarity", "Reads a disease similarity"): checked(DISEASE_SIMILARITY);
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", default)]
struct Associations {
    sheet: Option<String>,
    rows: Option<Entity>,
}

impl Stage for Associations {
    const NAME: &'static str = "associations";
    const ABOUT: &'static str = "Reads lncRNA-disease pairs from a database, a table or a matrix";
    const READS_SOURCE: bool = true;

    fn inputs(&self) -> Vec<Input> {
        Vec::new()
    }

    fn outputs(&self) -> Vec<&'static str> {
        vec![kind::<Mention>(), kind::<Listed>(), kind::<Dropped>()]
    }

    fn run(&self, job: &Job) -> Result<()> {
        let options = Options { sheet: self.sheet.clone(), rows: self.rows, ..Options::default() };
        job.write(&read::rows(job, sources::ASSOCIATIONS, options)?.listed)
    }
}
