//! From measurements to terms: the one place where rows are merged and scaled, by their kind.

use std::collections::BTreeMap;

use lncast_core::{Feature, Measurement, MeasurementKind, Names, Text};

/// Standardised scores are cut off here, so that one outlier cannot lead a ranking.
const FARTHEST_SCORE: f64 = 6.0;
/// A p value counts down to this power of ten.
const MOST_ZEROS: f64 = 50.0;

/// The rows of one measurement for one lncRNA and disease, as one number.
struct Cell<'a> {
    row: &'a Measurement,
    value: f64,
}

impl Cell<'_> {
    fn shares_place(&self, other: &Self) -> bool {
        (&self.row.disease, &self.row.sample) == (&other.row.disease, &other.row.sample)
    }
}

/// In the order of term and disease, whatever the order of `rows`.
pub fn features(rows: &[Measurement]) -> Vec<Feature> {
    let mut measurements = foldhash::HashMap::<_, Vec<_>>::default();
    for row in rows.iter().filter(|row| row.value.is_finite()) {
        let key = (
            &row.name,
            row.kind,
            row.lncrna.is_some(),
            row.disease.is_some(),
            row.sample.is_some(),
        );
        measurements.entry(key).or_default().push(row);
    }
    let mut times_named = BTreeMap::<_, usize>::new();
    let mut features = Vec::new();
    for ((name, kind, ..), rows) in BTreeMap::from_iter(measurements) {
        // One name may stand over numbers of two kinds, or with and without a disease.
        let times = *times_named.entry(name).and_modify(|times| *times += 1).or_insert(1);
        let name = if times == 1 { name.to_string() } else { format!("{name} ({times})") };
        let cells = merged(kind, rows);
        let mut add = |term: &str, centred, scale: &dyn Fn(f64) -> f64| {
            features.extend(by_disease(&cells, term.into(), centred, scale));
        };
        match kind {
            MeasurementKind::FoldChange => {
                for sign in [1.0, -1.0] {
                    add(&fold_change_term(&name, sign).0, false, &|log2| {
                        fold_change_value((sign * log2).max(0.0))
                    });
                }
            }
            MeasurementKind::PValue => {
                add(&name, false, &|p| (-p.log10()).clamp(0.0, MOST_ZEROS).ln_1p())
            }
            MeasurementKind::Count => add(&name, false, &|count| count.max(0.0).ln_1p()),
            MeasurementKind::Strength => add(&name, false, &|strength| strength),
            MeasurementKind::Score | MeasurementKind::Level => {
                let standard = Standard::of(&cells, kind == MeasurementKind::Level);
                add(&name, standard.centred, &|value| standard.score(value));
            }
        }
    }
    features
}

/// The name and the value of the term that a fold change counts for.
pub fn fold_change_term(measurement: &str, log2: f64) -> (String, f64) {
    (format!("{measurement}, {}", if log2 > 0.0 { "up" } else { "down" }), fold_change_value(log2))
}

fn fold_change_value(log2: f64) -> f64 {
    log2.abs().ln_1p()
}

/// In the order of disease and lncRNA.
fn merged(kind: MeasurementKind, mut rows: Vec<&Measurement>) -> Vec<Cell<'_>> {
    fn place(row: &Measurement) -> impl Ord {
        (&row.disease, &row.sample, &row.lncrna)
    }
    rows.sort_by(|a, b| {
        place(a)
            .cmp(&place(b))
            .then(a.value.total_cmp(&b.value))
            .then((&a.source, &a.words).cmp(&(&b.source, &b.words)))
    });
    let cells = rows.chunk_by(|a, b| place(a).cmp(&place(b)).is_eq()).map(|same| {
        let (lowest, highest) = (same[0].value, same[same.len() - 1].value);
        let sum: f64 = same.iter().map(|row| row.value).sum();
        let value = match kind {
            MeasurementKind::Count => sum,
            MeasurementKind::Score | MeasurementKind::Level => sum / same.len() as f64,
            MeasurementKind::PValue => lowest,
            MeasurementKind::FoldChange if -lowest > highest => lowest,
            MeasurementKind::FoldChange | MeasurementKind::Strength => highest,
        };
        Cell { row: same.iter().find(|row| row.value == value).unwrap_or(&same[0]), value }
    });
    cells.collect()
}

fn by_disease(
    cells: &[Cell],
    term: Text,
    centred: bool,
    scale: &dyn Fn(f64) -> f64,
) -> Vec<Feature> {
    let diseases = cells.chunk_by(Cell::shares_place);
    let feature = |cells: &[Cell]| {
        let scaled = cells.iter().map(|cell| (cell, scale(cell.value)));
        let (kept, values): (Vec<_>, Vec<_>) =
            scaled.filter(|&(_, value)| centred || value != 0.0).unzip();
        let (first, rows) = (kept.first()?.row, kept.iter().map(|cell| cell.row));
        let texts = |of: fn(&Measurement) -> &Option<Text>| {
            let has_any = rows.clone().any(|row| of(row).is_some());
            rows.clone()
                .filter(|_| has_any)
                .map(|row| of(row).clone().unwrap_or_default())
                .collect()
        };
        Some(Feature {
            term: term.clone(),
            measurement: first.name.clone(),
            kind: first.kind,
            source: first.source.clone(),
            disease: first.disease.clone(),
            sample: first.sample.clone(),
            centred,
            lncrnas: rows.clone().filter_map(|row| row.lncrna.clone()).collect(),
            values,
            measured: kept.iter().map(|cell| cell.value).collect(),
            words: texts(|row| &row.words),
            near: texts(|row| &row.near),
        })
    };
    diseases.filter_map(feature).collect()
}

/// How numbers of any unit become scores with a spread of 1.
struct Standard {
    /// For levels: the typical one, from which they count by their logarithm.
    typical_level: Option<f64>,
    centred: bool,
    centre: f64,
    spread: f64,
}

impl Standard {
    /// Centres a table that fills more than half of its own genes-by-diseases grid and is not all
    /// 1s, so that a missing value counts as average. Other tables are taken for lists of hits,
    /// where being listed is the finding. A table with one disease or none always fills its grid.
    fn of(cells: &[Cell], is_level: bool) -> Self {
        let mean = |values: &mut dyn Iterator<Item = f64>| {
            let (sum, count) =
                values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
            sum / f64::max(count, 1.0)
        };
        let raw = cells.iter().map(|cell| cell.value);
        let takes_logarithms = is_level && raw.clone().all(|level| level >= 0.0);
        let typical_level = takes_logarithms
            .then(|| mean(&mut raw.clone().filter(|&level| level > 0.0).map(f64::ln)).exp());
        let lncrnas: Names = cells.iter().filter_map(|cell| cell.row.lncrna.clone()).collect();
        let diseases = cells.chunk_by(Cell::shares_place).count();
        let centred =
            2 * cells.len() > lncrnas.len() * diseases && raw.clone().any(|value| value != 1.0);
        let unscaled = Self { typical_level, centred, centre: 0.0, spread: 1.0 };
        let values = raw.map(|value| unscaled.transformed(value));
        let centre = if centred { mean(&mut values.clone()) } else { 0.0 };
        let spread = mean(&mut values.map(|value| (value - centre).powi(2))).sqrt();
        // Rounding leaves a constant a spread, which must not be blown up.
        Self {
            centre,
            spread: if spread > 1e-9 * centre.abs() { spread } else { f64::INFINITY },
            ..unscaled
        }
    }

    fn transformed(&self, value: f64) -> f64 {
        self.typical_level.map_or(value, |typical| (value / typical).ln_1p())
    }

    fn score(&self, value: f64) -> f64 {
        ((self.transformed(value) - self.centre) / self.spread)
            .clamp(-FARTHEST_SCORE, FARTHEST_SCORE)
    }
}
