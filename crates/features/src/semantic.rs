//! Similarities of diseases by their ancestors in MeSH, or from a user's table.

use foldhash::HashMap;
use lncast_core::{Disease, DiseaseSimilarity, Measure, Names};
use lncast_linalg::{Matrix, Rows, Sparse, ratio};

pub(crate) fn places<'a>(
    names: &Names,
    rows: impl Iterator<Item = &'a Disease>,
) -> Vec<Option<&'a Disease>> {
    let mut places = vec![None; names.len()];
    for disease in rows {
        if let Some(index) = names.index_of(&disease.name) {
            places[index] = Some(disease);
        }
    }
    places
}

/// A similarity of diseases one row at a time, for lists too long for a matrix.
pub struct SemanticRows {
    ancestors: Sparse,
    descendants: Sparse,
    totals: Vec<f64>,
    /// For each disease, whether the user's table names it, and its cells there.
    named: Vec<bool>,
    given: Vec<Vec<(usize, f64)>>,
}

impl SemanticRows {
    /// `table` is the user's own.
    pub(crate) fn new(
        measure: Measure,
        names: &Names,
        places: &[Option<&Disease>],
        table: &[DiseaseSimilarity],
    ) -> Self {
        let (mut ancestors, count) = ancestor_weights(places);
        if measure == Measure::Content {
            ancestors = information_content(&ancestors, count);
        }
        let (mut named, mut given) = (vec![false; names.len()], vec![Vec::new(); names.len()]);
        for row in table.iter().filter(|row| row.measure.is_none_or(|given| given == measure)) {
            let ends = [&row.disease_a, &row.disease_b].map(|name| names.index_of(name));
            ends.iter().flatten().for_each(|&index| named[index] = true);
            if let [Some(a), Some(b)] = ends
                && a != b
                && row.similarity > 0.0
            {
                given[a].push((b, row.similarity));
                given[b].push((a, row.similarity));
            }
        }
        let totals =
            ancestors.rows().map(|row| row.iter().map(|ancestor| ancestor.1).sum()).collect();
        Self { descendants: ancestors.transposed(count), ancestors, totals, named, given }
    }

    /// The number of the disease's ancestors, itself included.
    pub fn ancestor_count(&self, disease: usize) -> usize {
        self.ancestors.row(disease).len()
    }

    /// For each ancestor that `disease` shares: the other disease, and the ancestor's weight for
    /// `disease` and for the other.
    pub fn shared(&self, disease: usize) -> impl Iterator<Item = (usize, f64, f64)> {
        self.ancestors.row(disease).iter().flat_map(|&(ancestor, weight)| {
            let others = self.descendants.row(ancestor as usize).iter();
            others.map(move |&(other, other_weight)| (other as usize, weight, other_weight))
        })
    }

    /// Fills `row`, which must be all 0, with the similarity of `disease` to every disease.
    pub fn write_row(&self, disease: usize, row: &mut [f64]) {
        self.shared(disease).for_each(|(other, own, others)| row[other] += own + others);
        for ((cell, total), named) in row.iter_mut().zip(&self.totals).zip(&self.named) {
            let replaced = *named && self.named[disease];
            *cell = if replaced { 0.0 } else { ratio(*cell, self.totals[disease] + total) };
        }
        for &(other, value) in &self.given[disease] {
            // Rows can clash once synonyms are merged; their order must not decide.
            row[other] = value.min(1.0).max(row[other]);
        }
        row[disease] = 1.0;
    }
}

pub(crate) struct Semantic {
    pub similarity: Matrix,
    /// For each disease, whether the user's table likens it to another.
    given: Vec<bool>,
}

impl Semantic {
    pub fn new(rows: &SemanticRows) -> Self {
        let count = rows.totals.len();
        let mut similarity = Matrix::zeros((count, count));
        (0..count).for_each(|disease| rows.write_row(disease, similarity.at_mut(disease)));
        Self::of(rows, similarity)
    }

    /// From what the stage `similarity` wrote.
    pub fn stored(
        rows: &SemanticRows,
        measure: Measure,
        names: &Names,
        stored: &[DiseaseSimilarity],
    ) -> Self {
        let positions: HashMap<_, _> = names.iter().zip(0..).collect();
        let mut similarity = Matrix::eye(names.len());
        for row in stored.iter().filter(|row| row.measure == Some(measure)) {
            if let Some((&a, &b)) = positions.get(&row.disease_a).zip(positions.get(&row.disease_b))
            {
                (similarity[(a, b)], similarity[(b, a)]) = (row.similarity, row.similarity);
            }
        }
        Self::of(rows, similarity)
    }

    fn of(rows: &SemanticRows, similarity: Matrix) -> Self {
        Self { similarity, given: rows.given.iter().map(|cells| !cells.is_empty()).collect() }
    }

    pub fn blend(&self, in_mesh: &[bool], kernel: &mut Matrix) {
        let sources: Vec<u64> = in_mesh
            .iter()
            .zip(&self.given)
            .map(|(&a, &b)| u64::from(a) | u64::from(b) << 1)
            .collect();
        for (disease, own) in sources.iter().enumerate().filter(|(_, own)| **own != 0) {
            let cells = kernel.at_mut(disease).iter_mut().zip(self.similarity.at(disease));
            for ((cell, similarity), other) in cells.zip(&sources) {
                let share = if own & other == 0 { 0.0 } else { 0.5 };
                *cell = (1.0 - share) * *cell + share * similarity;
            }
        }
    }
}

/// Each disease's ancestors with their weights, and the number of ancestors in all.
fn ancestor_weights(places: &[Option<&Disease>]) -> (Sparse, usize) {
    let mut numbers = HashMap::default();
    let rows = places.iter().map(|place| {
        let ancestors =
            place.iter().flat_map(|row| row.ancestors.iter().zip(&row.ancestor_weights));
        let numbered = ancestors.map(|(id, &weight)| {
            let next = numbers.len() as u32;
            (*numbers.entry(id).or_insert(next), weight)
        });
        let mut row: Vec<_> = numbered.collect();
        // One order of summing for all rows makes the similarity exactly symmetric.
        row.sort_by_key(|cell| cell.0);
        row
    });
    (rows.collect(), numbers.len())
}

/// Weighs each ancestor by how few of the diseases lie under it.
fn information_content(ancestors: &Sparse, count: usize) -> Sparse {
    let placed = ancestors.rows().filter(|row| !row.is_empty()).count() as f64;
    let content: Vec<f64> = ancestors
        .transposed(count)
        .rows()
        .map(|under| (placed / under.len() as f64).ln())
        .collect();
    ancestors.rows().map(|row| row.iter().map(|&(at, _)| (at, content[at as usize]))).collect()
}
