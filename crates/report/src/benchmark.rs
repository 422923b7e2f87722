//! Evaluation rows, gathered by the hidden pairs that they were measured on.

use std::collections::{BTreeMap, BTreeSet};

use lncast_artifact::schema::{
    Comparison, CurveKind, CurvePoint, Metric, Overview, PairedTest, Pool, Protocol, Reliability,
    Similarity, Statistic, Subset,
};
use lncast_core::Text;
use serde::Serialize;

use crate::Contents;

/// With this many settings, a method gets a heat map in place of a line for each.
const LEAST_GRID: usize = 4;

/// One data set, protocol and pool.
#[derive(Serialize)]
pub struct Benchmark<'a> {
    pub dataset: Option<&'a Text>,
    /// What `dataset` stands for, in words.
    pub dataset_title: Option<&'a Text>,
    pub protocol: Protocol,
    pub pool: Pool,
    pub entries: Vec<Entry<'a>>,
    #[serde(skip)]
    pub grids: Vec<Vec<Entry<'a>>>,
    /// Evaluations that no column tells from an earlier one. Only the tables have them.
    pub repeated: usize,
    leaking: bool,
    /// Of the local AUC.
    tests: Vec<&'a PairedTest>,
}

/// One method with one setting.
#[derive(Serialize)]
pub struct Entry<'a> {
    /// With its caveat, and the parameters that tell it from the method's other entries.
    pub label: String,
    pub control: bool,
    pub overview: &'a Overview,
    pub metrics: Vec<&'a Metric>,
    pub comparisons: Vec<&'a Comparison>,
    #[serde(skip)]
    pub reliability: Vec<&'a Reliability>,
    #[serde(skip)]
    points: Vec<&'a CurvePoint>,
}

/// The columns, common to all evaluation rows, that say which evaluation a row belongs to.
macro_rules! identity {
    ($row:expr) => {
        (&$row.dataset, $row.protocol, $row.pool, &$row.method, &$row.parameters, $row.similarity)
    };
}

/// Gives a function from an overview row to the first run of `$rows` that belongs to it.
macro_rules! finder {
    ($rows:expr) => {{
        let runs = $rows.chunk_by(|a, b| identity!(a) == identity!(b));
        let runs = BTreeMap::from_iter(runs.rev().map(|run| (identity!(run[0]), run)));
        move |of: &'a Overview| runs.get(&identity!(of)).copied().unwrap_or_default().iter()
    }};
}

impl<'a> Benchmark<'a> {
    /// In the pipeline's order.
    pub fn all(contents: &'a Contents) -> Vec<Self> {
        let (metrics, comparisons) = (finder!(contents.metrics), finder!(contents.comparisons));
        let (points, reliability) = (finder!(contents.curves), finder!(contents.reliability));
        let mut all: Vec<Self> = Vec::new();
        for overview in contents.overview.iter().filter(|row| row.pairs > 0) {
            let (dataset, protocol, pool) =
                (overview.dataset.as_ref(), overview.protocol, overview.pool);
            let same = |other: &Self| {
                (other.dataset, other.protocol, other.pool) == (dataset, protocol, pool)
            };
            let index = all.iter().position(same).unwrap_or_else(|| {
                let (entries, grids) = Default::default();
                all.push(Self {
                    dataset,
                    dataset_title: overview.title.as_ref(),
                    protocol,
                    pool,
                    entries,
                    grids,
                    repeated: 0,
                    leaking: false,
                    tests: contents
                        .tests
                        .iter()
                        .filter(|test| {
                            (test.dataset.as_ref(), test.protocol, test.pool, test.metric)
                                == (dataset, protocol, pool, Statistic::AucLocal)
                        })
                        .collect(),
                });
                all.len() - 1
            });
            let Self { entries, repeated, leaking, .. } = &mut all[index];
            *leaking |= overview.similarity == Similarity::Once;
            match entries.iter().find(|entry| identity!(entry.overview) == identity!(overview)) {
                Some(twin) => *repeated += usize::from(twin.overview != overview),
                None => entries.push(Entry {
                    label: String::new(),
                    control: contents.is_control(&overview.method),
                    overview,
                    metrics: metrics(overview).collect(),
                    comparisons: comparisons(overview).collect(),
                    reliability: reliability(overview).collect(),
                    points: points(overview).collect(),
                }),
            }
        }
        all.iter_mut().for_each(Self::arrange);
        all
    }

    /// Labels the entries, sets the grids apart, and puts the best first and the controls last.
    fn arrange(&mut self) {
        let mut rest = std::mem::take(&mut self.entries);
        while let Some(&Entry { overview: Overview { method, caveat, .. }, .. }) = rest.first() {
            let alike = |entry: &mut Entry| {
                (&entry.overview.method, &entry.overview.caveat) == (method, caveat)
            };
            let mut settings: Vec<_> = rest.extract_if(.., alike).collect();
            let varied = varied(&settings);
            let is_grid = settings.len() >= LEAST_GRID;
            for entry in &mut settings {
                let setting = (!is_grid).then(|| entry.setting(&varied));
                let words = [
                    Some(method.to_string()),
                    setting,
                    caveat.as_ref().map(|caveat| format!("({caveat})")),
                ];
                let words = words.into_iter().flatten().filter(|word| !word.is_empty());
                entry.label = Vec::from_iter(words).join(" ");
            }
            if is_grid { self.grids.push(settings) } else { self.entries.extend(settings) }
        }
        let auc = |entry: &Entry| entry.overview.auc_local.unwrap_or_default();
        self.entries.sort_by(|a, b| a.control.cmp(&b.control).then(auc(b).total_cmp(&auc(a))));
    }

    /// Such as `F1, forward, warm pool`.
    pub fn name(&self) -> String {
        let dataset = self
            .dataset_title
            .or(self.dataset)
            .map(|dataset| format!("{dataset}, "))
            .unwrap_or_default();
        format!("{dataset}{}, {} pool", self.protocol, self.pool)
    }
}

/// The parameters whose values differ among `entries`.
pub fn varied<'a>(entries: &[Entry<'a>]) -> Vec<&'a str> {
    let names = BTreeSet::from_iter(
        entries.iter().flat_map(Entry::parameters).map(|parameter| parameter.0),
    );
    let differs = |name: &&str| {
        entries.iter().any(|entry| entry.parameter(name) != entries[0].parameter(name))
    };
    names.into_iter().filter(differs).collect()
}

impl<'a> Entry<'a> {
    pub fn parameters(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let words = self.overview.parameters.as_deref().unwrap_or_default().split(' ');
        words.filter_map(|word| word.split_once('='))
    }

    pub fn parameter(&self, name: &str) -> Option<&'a str> {
        self.parameters().find(|parameter| parameter.0 == name).map(|parameter| parameter.1)
    }

    /// Such as `chums=15 overlap=0.4`.
    pub fn setting(&self, names: &[&str]) -> String {
        let given = self.parameters().filter(|parameter| names.contains(&parameter.0));
        Vec::from_iter(given.map(|(name, value)| format!("{name}={value}"))).join(" ")
    }

    pub fn metric(&self, statistic: Statistic, subset: Subset) -> Option<&'a Metric> {
        self.metrics.iter().find(|row| (row.metric, row.subset) == (statistic, subset)).copied()
    }

    pub fn curve(&self, kind: CurveKind) -> Vec<(f64, f64)> {
        let mut curves = self.points.chunk_by(|a, b| a.curve == b.curve && a.x <= b.x);
        let points = curves.find(|points| points[0].curve == kind).unwrap_or_default();
        points.iter().map(|point| (point.x, point.y)).collect()
    }
}
