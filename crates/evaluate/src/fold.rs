//! Ranks the hidden pairs of one fold, holding only some rows of scores at a time.

use anyhow::{Result, ensure};
use lncast_artifact::schema::Protocol;
use lncast_core::{DiseaseIndex, Pair};
use lncast_features::Groups;
use lncast_models::Fitted;
use rayon::prelude::*;

use crate::Split;
use crate::pool::Scope;
use crate::reliability::Bins;
use crate::tally::{Standing, Tally};

/// Scores are counted while they are still in the processor's cache.
const BLOCK_CELLS: usize = 1 << 16;
/// Fewer rows at a time would slow the models that multiply matrices.
const FEWEST_ROWS: usize = 16;
/// The rows of hidden pairs are scored together up to this size.
const KEPT_CELLS: usize = 1 << 22;

#[derive(Default)]
pub struct Placed {
    pub pair: Pair,
    pub lncrna_pairs: u32,
    pub score: f64,
    pub local: Standing,
    pub global: Option<Standing>,
}

/// What a fold gives in one pool.
#[derive(Default)]
pub struct Placings {
    pub placed: Vec<Placed>,
    pub bins: Bins,
    pub shared_of_20: Option<f64>,
}

/// The count of all cells against the hidden scores, and for each pool that of the cells it lacks.
struct MatrixTally {
    whole: Tally,
    set_aside: Vec<Tally>,
    /// Only saves an allocation.
    aside: Vec<f64>,
}

impl MatrixTally {
    fn new(hidden: impl IntoIterator<Item = f64>, pools: usize) -> Self {
        let whole = Tally::new(hidden);
        Self { set_aside: vec![whole.clone(); pools], whole, aside: Vec::new() }
    }
}

pub struct Fold<'a> {
    pub split: &'a Split,
    pub hidden: &'a [Pair],
    pub scopes: &'a [Scope],
    pub fitted: &'a dyn Fitted,
    /// Whether no other fold keeps the other threads busy.
    pub alone: bool,
}

impl Fold<'_> {
    /// Gives one result for each scope. `buffer` only saves an allocation.
    pub fn place(&self, global: bool, buffer: &mut Vec<f64>) -> Result<Vec<Placings>> {
        let mut pools: Vec<Placings> = self.scopes.iter().map(|_| Placings::default()).collect();
        if self.split.protocol == Protocol::NewLncrna {
            self.place_in_column(&mut pools, buffer)?;
        } else {
            self.place_in_rows(&mut pools, global, buffer)?;
        }
        Ok(pools)
    }

    /// Each row is scored once, for the ranks within it and, if `global`, for those among all rows.
    fn place_in_rows(
        &self,
        pools: &mut [Placings],
        global: bool,
        buffer: &mut Vec<f64>,
    ) -> Result<()> {
        let groups: Vec<&[Pair]> = self.hidden.chunk_by(|a, b| a.disease == b.disease).collect();
        let diseases: Vec<_> = groups.iter().map(|pairs| pairs[0].disease).collect();
        let kept = self.rows_in(KEPT_CELLS);
        // A count among all rows needs every hidden score before it starts.
        let mut matrix = (global && groups.len() > kept)
            .then(|| MatrixTally::new(self.hidden_scores(&groups), pools.len()));
        let mut aside = Vec::new();
        for (groups, diseases) in groups.chunks(kept).zip(diseases.chunks(kept)) {
            let scores = self.score(diseases, buffer);
            for ((pairs, &disease), row) in
                groups.iter().zip(diseases).zip(scores.chunks(self.width()))
            {
                for (scope, pool) in self.scopes.iter().zip(&mut *pools) {
                    aside.clear();
                    scope.set_aside(disease, row, self.reported(disease), &mut aside);
                    let held = pairs.iter().filter(|&&pair| scope.holds(pair));
                    let scored = held.map(|&pair| (pair, row[pair.lncrna.column()]));
                    place_in_line(scored, row, self.fitted.ties(), &aside, &mut pool.placed)?;
                }
            }
            if global {
                let placed = pools.iter().flat_map(|pool| &pool.placed).map(|placed| placed.score);
                let matrix = matrix.get_or_insert_with(|| MatrixTally::new(placed, pools.len()));
                self.count(matrix, pools, diseases, scores);
            }
        }
        let Some(mut matrix) = matrix else { return Ok(()) };
        self.score_all_but(&diseases, buffer, |diseases, scores| {
            self.count(&mut matrix, pools, diseases, scores)
        });
        for (mut tally, pool) in matrix.set_aside.into_iter().zip(pools) {
            tally.merge(&matrix.whole);
            let standing = tally.finish();
            pool.placed.iter_mut().for_each(|placed| placed.global = Some(standing(placed.score)));
        }
        Ok(())
    }

    /// `groups` are the hidden pairs by disease.
    fn hidden_scores(&self, groups: &[&[Pair]]) -> Vec<f64> {
        let of_disease = |row: &mut Vec<f64>, pairs: &&[Pair]| {
            let lncrnas = Vec::from_iter(pairs.iter().map(|pair| pair.lncrna));
            self.fitted.score_some(pairs[0].disease, &lncrnas, row);
            Vec::from_iter(lncrnas.iter().map(|lncrna| row[lncrna.column()]))
        };
        let mut row = vec![0.0; self.width()];
        match self.alone {
            true => groups.par_iter().map_with(row, of_disease).flatten_iter().collect(),
            false => groups.iter().flat_map(|pairs| of_disease(&mut row, pairs)).collect(),
        }
    }

    fn place_in_column(&self, pools: &mut [Placings], buffer: &mut Vec<f64>) -> Result<()> {
        let lncrna = self.hidden[0].lncrna.column();
        let mut column = Vec::new();
        self.score_all_but(&[], buffer, |_, scores| {
            column.extend(scores[lncrna..].iter().step_by(self.width()));
        });
        for (scope, pool) in self.scopes.iter().zip(pools) {
            let mut aside = Vec::new();
            scope.diseases.set_aside(
                &column,
                self.split.reported.by_lncrna().row(lncrna),
                &mut aside,
            );
            let held = self.hidden.iter().filter(|&&pair| scope.holds(pair));
            let scored = held.map(|&pair| (pair, column[pair.disease.row()]));
            place_in_line(scored, &column, None, &aside, &mut pool.placed)?;
        }
        Ok(())
    }

    /// Counts every cell once for all pools, and takes out of each pool what it does not hold.
    fn count(
        &self,
        matrix: &mut MatrixTally,
        pools: &mut [Placings],
        diseases: &[DiseaseIndex],
        scores: &[f64],
    ) {
        // A chance is one of being reported later, which only a split in time can check.
        let calibrated =
            self.split.protocol == Protocol::Forward && self.fitted.horizon().is_some();
        matrix.whole.add_rows(scores, self.fitted.ties());
        for ((scope, tally), pool) in self.scopes.iter().zip(&mut matrix.set_aside).zip(pools) {
            matrix.aside.clear();
            for (&disease, row) in diseases.iter().zip(scores.chunks(self.width())) {
                scope.set_aside(disease, row, self.reported(disease), &mut matrix.aside);
                if calibrated {
                    self.bin_chances(scope, disease, row, &mut pool.bins);
                }
            }
            tally.remove(&matrix.aside);
        }
    }

    fn bin_chances(&self, scope: &Scope, disease: DiseaseIndex, row: &[f64], bins: &mut Bins) {
        for (lncrna, &score) in row.iter().enumerate() {
            let pair = Pair::at(disease.row(), lncrna);
            let reported = self.split.reported.contains(pair);
            if scope.holds(pair)
                && (!reported || self.hidden.binary_search(&pair).is_ok())
                && let Some(chance) = self.fitted.chance(pair, score)
            {
                bins.add(chance, reported);
            }
        }
    }

    fn score_all_but(
        &self,
        done: &[DiseaseIndex],
        buffer: &mut Vec<f64>,
        mut visit: impl FnMut(&[DiseaseIndex], &[f64]),
    ) {
        let diseases = self.split.data.all_diseases();
        let diseases: Vec<DiseaseIndex> =
            diseases.filter(|disease| done.binary_search(disease).is_err()).collect();
        for block in
            diseases.chunks(self.rows_in(if self.alone { KEPT_CELLS } else { BLOCK_CELLS }))
        {
            visit(block, self.score(block, buffer));
        }
    }

    fn score<'b>(&self, diseases: &[DiseaseIndex], buffer: &'b mut Vec<f64>) -> &'b [f64] {
        let cells = diseases.len() * self.width();
        buffer.resize(cells.max(buffer.len()), 0.0);
        let scores = &mut buffer[..cells];
        if self.alone {
            let rows = self.rows_in(BLOCK_CELLS);
            let blocks = diseases.par_chunks(rows).zip(scores.par_chunks_mut(rows * self.width()));
            blocks.for_each(|(diseases, scores)| self.fitted.score(diseases, scores));
        } else {
            self.fitted.score(diseases, scores);
        }
        scores
    }

    fn reported(&self, disease: DiseaseIndex) -> &[u32] {
        self.split.reported.by_disease().row(disease.row())
    }

    fn width(&self) -> usize {
        self.split.data.lncrnas().len()
    }

    fn rows_in(&self, cells: usize) -> usize {
        (cells / self.width()).max(FEWEST_ROWS)
    }
}

fn place_in_line(
    hidden: impl Iterator<Item = (Pair, f64)> + Clone,
    line: &[f64],
    ties: Option<&Groups>,
    aside: &[f64],
    placed: &mut Vec<Placed>,
) -> Result<()> {
    ensure!(
        hidden.clone().all(|(_, score)| score.is_finite()),
        "the model gave a score that is not finite"
    );
    let mut tally = Tally::new(hidden.clone().map(|(_, score)| score));
    tally.add_rows(line, ties);
    tally.remove(aside);
    let standing = tally.finish();
    placed.extend(hidden.map(|(pair, score)| Placed {
        pair,
        score,
        local: standing(score),
        ..Placed::default()
    }));
    Ok(())
}
