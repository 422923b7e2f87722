//! Typed artifacts for a running stage: where the scheduler and the schemas meet.

use std::path::PathBuf;

use anyhow::Result;
use lncast_core::{
    Dataset, Disease, DiseaseSimilarity, Evidence, Expression, Lncrna, LncrnaMirna, Measurement,
    MirnaDisease, Record, SampleDiseases, SideData,
};
use lncast_flow::{Input, Inputs, Job};

use crate::Writer;

pub fn kind<R: Record>() -> &'static str {
    R::SCHEMA.kind
}

pub fn one<R: Record>() -> Input {
    Input::one(kind::<R>())
}

pub fn many<R: Record>() -> Input {
    Input::many(kind::<R>())
}

/// The inputs that [`ReadArtifacts::dataset`] reads. They are the sources' own rows: what a later
/// stage derives from all of them could not be cut at a date.
pub fn dataset_inputs() -> Vec<Input> {
    vec![
        one::<Evidence>(),
        one::<Lncrna>(),
        one::<Disease>(),
        one::<Expression>().optional(),
        one::<LncrnaMirna>().optional(),
        one::<MirnaDisease>().optional(),
        one::<SampleDiseases>().optional(),
        one::<Measurement>().optional().not_from("features"),
        one::<DiseaseSimilarity>().optional().not_from("similarity"),
    ]
}

pub trait ReadArtifacts: Sync {
    /// The rows of every input of this kind; none if there is no such input.
    fn read<R: Record>(&self) -> Result<Vec<R>> {
        self.read_later()()
    }

    /// For an input that may not be needed.
    fn read_later<R: Record>(&self) -> Box<dyn Fn() -> Result<Vec<R>> + Send + Sync>;

    fn dataset(&self) -> Result<Dataset> {
        let side = || {
            anyhow::Ok(SideData {
                diseases: self.read()?,
                expression: self.read()?,
                lncrna_mirna: self.read()?,
                mirna_disease: self.read()?,
                measurements: self.read()?,
                samples: self.read()?,
                similarity: self.read()?,
            })
        };
        let (side, (evidence, lncrnas)) = rayon::join(side, || (self.read(), self.read()));
        Ok(Dataset { evidence: evidence?, lncrnas: lncrnas?, side: side? })
    }
}

impl ReadArtifacts for Inputs {
    fn read_later<R: Record>(&self) -> Box<dyn Fn() -> Result<Vec<R>> + Send + Sync> {
        let paths: Vec<PathBuf> = self.paths(kind::<R>()).map(Into::into).collect();
        Box::new(move || {
            let mut files = paths.iter().map(|path| crate::read(path));
            let mut rows = files.next().transpose()?.unwrap_or_default();
            for more in files {
                rows.append(&mut more?);
            }
            Ok(rows)
        })
    }
}

pub trait WriteArtifacts {
    fn write<R: Record>(&self, rows: &[R]) -> Result<()>;
    fn writer<R: Record>(&self) -> Result<Writer<R>>;
}

impl WriteArtifacts for Job {
    fn write<R: Record>(&self, rows: &[R]) -> Result<()> {
        crate::write(&self.output_path(kind::<R>()), rows, &self.notices)
    }

    fn writer<R: Record>(&self) -> Result<Writer<R>> {
        Writer::create(&self.output_path(kind::<R>()), &self.notices)
    }
}
