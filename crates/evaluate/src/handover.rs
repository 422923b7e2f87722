//! Writes for an outside program what a built-in model gets, and nothing else.

use std::path::Path;

use anyhow::{Result, ensure};
use lncast_artifact::schema::{ScoredName, SimilarityRow, TrainingPair};
use lncast_artifact::{Writer, write};
use lncast_core::{Associations, Entity, Names, Record, Report, Text};
use lncast_features::{Features, best_match_average, mean_degree, profile_kernel};
use lncast_flow::artifact_file;
use lncast_linalg::{Matrix, Rows};
use serde::{Deserialize, Serialize};

/// Of all similarities together: unasked, and at most.
const USUAL_CELLS: usize = 20_000_000;
const MOST_CELLS: usize = 500_000_000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Likeness {
    Wang,
    Content,
    DiseaseKernel,
    LncrnaKernel,
    Lncsim,
}

impl Likeness {
    const ALL: [Self; 5] =
        [Self::Wang, Self::Content, Self::DiseaseKernel, Self::LncrnaKernel, Self::Lncsim];

    fn reads_pairs(self) -> bool {
        !matches!(self, Self::Wang | Self::Content)
    }

    fn names(self, features: &Features) -> &Names {
        if matches!(self, Self::LncrnaKernel | Self::Lncsim) {
            &features.lncrnas
        } else {
            &features.diseases
        }
    }

    fn matrix(self, known: &Associations, features: &Features) -> Matrix {
        let (diseases, lncrnas) = (known.by_disease(), known.by_lncrna());
        match self {
            Self::Wang => features.wang().clone(),
            Self::Content => features.content().clone(),
            Self::DiseaseKernel => profile_kernel(diseases, lncrnas, mean_degree(diseases)),
            Self::LncrnaKernel => profile_kernel(lncrnas, diseases, mean_degree(lncrnas)),
            Self::Lncsim => best_match_average(lncrnas, features.wang()),
        }
    }

    /// Those that were asked for, or else as many as are small.
    pub fn chosen(asked: Option<&[Self]>, features: &Features, folds: usize) -> Result<Vec<Self>> {
        let cells = |likeness: &Self| {
            likeness.names(features).len().pow(2) * if likeness.reads_pairs() { folds } else { 1 }
        };
        let Some(asked) = asked else {
            let mut total = 0;
            return Ok(Self::ALL
                .into_iter()
                .take_while(|likeness| {
                    total += cells(likeness);
                    total <= USUAL_CELLS
                })
                .collect());
        };
        let total: usize = asked.iter().map(cells).sum();
        ensure!(
            total <= MOST_CELLS,
            "the similarities have {total} cells, and the limit is {MOST_CELLS}"
        );
        Ok(asked.into())
    }
}

/// `folds` are the names of folds, each with its training pairs.
pub fn hand_over(
    folder: &Path,
    features: &Features,
    folds: impl Iterator<Item = (Text, Associations)>,
    likenesses: &[Likeness],
    notices: &[String],
) -> Result<()> {
    fn path<R: Record>(folder: &Path) -> std::path::PathBuf {
        folder.join(artifact_file(R::SCHEMA.kind))
    }
    fn put<R: Record>(folder: &Path, rows: &[R], notices: &[String]) -> Result<()> {
        write(&path::<R>(folder), rows, notices)
    }
    let scored = |kind, names: &Names| {
        Vec::from_iter(names.iter().map(|name| ScoredName { kind, name: name.clone() }))
    };
    put(
        folder,
        &[scored(Entity::Disease, &features.diseases), scored(Entity::Lncrna, &features.lncrnas)]
            .concat(),
        notices,
    )?;
    let (side, data) = (folder.join("side"), &features.side.data);
    std::fs::create_dir_all(&side)?;
    put(&side, features.side.features(), notices)?;
    put(&side, &data.samples, notices)?;
    put(&side, &data.expression, notices)?;
    put(&side, &data.lncrna_mirna, notices)?;
    put(&side, &data.mirna_disease, notices)?;
    put(&side, &Vec::from_iter(features.places().into_iter().flatten().cloned()), notices)?;

    let mut training = Writer::create(&path::<TrainingPair>(folder), notices)?;
    let mut similarities = Writer::create(&path::<SimilarityRow>(folder), notices)?;
    for (position, (fold, known)) in folds.enumerate() {
        let row = |&Report { pair, pmid, grade, direction, causal }: &Report| TrainingPair {
            fold: fold.clone(),
            disease: features.diseases[pair.disease.row()].clone(),
            lncrna: features.lncrnas[pair.lncrna.column()].clone(),
            pmid,
            grade: Some(grade),
            direction,
            causal: Some(causal),
        };
        training.write(&Vec::from_iter(known.reports().iter().map(row)))?;
        for likeness in likenesses.iter().filter(|likeness| position == 0 || likeness.reads_pairs())
        {
            let (matrix, similarity) =
                (likeness.matrix(&known, features), Text::from(likeness.to_string()));
            let row = |(row, name): (usize, &Text)| SimilarityRow {
                fold: likeness.reads_pairs().then(|| fold.clone()),
                similarity: similarity.clone(),
                name: name.clone(),
                values: matrix.at(row).into(),
            };
            similarities
                .write(&Vec::from_iter(likeness.names(features).iter().enumerate().map(row)))?;
        }
    }
    similarities.finish()?;
    training.finish()
}
