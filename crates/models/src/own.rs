//! The scores that a user's own program gave, as a model that can be asked.

use anyhow::{Result, bail};
use lncast_core::{Associations, DiseaseIndex};

use crate::{Fidelity, Fitted, Learned, Method, Model, Role, Training};

/// What a pair without a score gets: all of them tie for the last place.
pub const UNSCORED: f64 = f64::MIN / 2.0;
const NAME: &str = "the model ";

/// It is not among [`crate::methods`], since it cannot be fitted.
pub const METHOD: Method = Method {
    name: "own",
    title: "A program of your own",
    citation: "",
    role: Role::Ours,
    fidelity: Fidelity::DefinedHere,
    global: true,
    new_diseases: false,
    new_lncrnas: false,
    needs_pmids: false,
    exchangeable: false,
    parameters: &[],
    make: |_| Box::new(Own),
};

/// By name, so that the scores serve a matrix with more names too.
pub fn store(name: &str, fitted: &dyn Fitted, known: &Associations) -> Learned {
    let columns = known
        .lncrnas()
        .iter()
        .zip(0_u32..)
        .map(|(lncrna, column)| (format!("column of {lncrna}"), vec![column.into()]));
    let rows = known.all_diseases().map(|disease| {
        let mut scores = vec![0.0; known.lncrnas().len()];
        fitted.score(&[disease], &mut scores);
        (format!("scores in {}", known.diseases()[disease.row()]), scores)
    });
    columns.chain(rows).chain([(format!("{NAME}{name}"), Vec::new())]).collect()
}

/// What the user calls the model.
pub fn name(learned: &Learned) -> Option<&str> {
    learned.keys().find_map(|key| key.strip_prefix(NAME))
}

struct Own;

impl Model for Own {
    fn fit(&self, _: Training) -> Result<Box<dyn Fitted>> {
        bail!(
            "the method `own` needs a stage `own-model` upstream; to evaluate it, use `own-evaluate`"
        )
    }

    fn has_weights(&self) -> bool {
        true
    }

    fn restore(
        &self,
        Training { known, .. }: Training,
        learned: &Learned,
    ) -> Result<Box<dyn Fitted>> {
        let column = |name| Some(*learned.get(&format!("column of {name}"))?.first()? as usize);
        let row = |name| learned.get(&format!("scores in {name}")).cloned().unwrap_or_default();
        Ok(Box::new(Table {
            rows: known.diseases().iter().map(row).collect(),
            columns: known.lncrnas().iter().map(column).collect(),
        }))
    }
}

struct Table {
    rows: Vec<Vec<f64>>,
    columns: Vec<Option<usize>>,
}

impl Fitted for Table {
    fn score(&self, diseases: &[DiseaseIndex], scores: &mut [f64]) {
        let cells = diseases.iter().flat_map(|disease| {
            self.columns.iter().map(|&column| self.rows[disease.row()].get(column?))
        });
        scores
            .iter_mut()
            .zip(cells)
            .for_each(|(score, cell)| *score = cell.copied().unwrap_or(UNSCORED));
    }
}
