use lncast_artifact::schema::{Evaluation, Pool, Protocol, Statistic, Subset};
use lncast_core::{Dataset, DiseaseIndex, Evidence, Pair, Pmid};
use lncast_evaluate::{Design, Ranked, Shard, Split, Subject, Summary, rank};
use lncast_models::{Fitted, Training};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub fn report(disease: &str, lncrna: &str, pmid: Option<u32>, source: &str) -> Evidence {
    let (disease, lncrna, source) = (disease.into(), lncrna.into(), source.into());
    Evidence { disease, lncrna, pmid: pmid.map(Pmid), source, ..Evidence::default() }
}

/// A few names have many pairs and many have one, as in a real database.
pub fn random_dataset(seed: u64, diseases: u32, lncrnas: u32, reports: u32) -> Dataset {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut skewed = |count: u32| (random.random::<f64>().powi(2) * f64::from(count)) as u32;
    let row = |pmid| {
        let (disease, lncrna) = (skewed(diseases), skewed(lncrnas));
        report(&format!("d{disease:03}"), &format!("l{lncrna:05}"), Some(pmid), "table")
    };
    Dataset { evidence: (1..=reports).map(row).collect(), ..Dataset::default() }
}

pub fn design(protocol: Protocol) -> Design {
    Design { protocol, pools: vec![Pool::Warm, Pool::All], repeats: Some(2), ..Design::default() }
}

pub fn split(design: &Design, dataset: &Dataset) -> Split {
    design.splits(dataset).unwrap().remove(0)
}

/// Scores that depend on the cell alone. They double as chances.
#[derive(Clone, Copy)]
pub struct Formula<F>(pub F);

impl<F: Fn(usize, usize) -> f64 + Send + Sync> Fitted for Formula<F> {
    fn score(&self, diseases: &[DiseaseIndex], scores: &mut [f64]) {
        let width = scores.len() / diseases.len();
        for (cell, score) in scores.iter_mut().enumerate() {
            *score = self.0(diseases[cell / width].row(), cell % width);
        }
    }

    fn chance(&self, _: Pair, score: f64) -> Option<f64> {
        Some(score)
    }

    fn horizon(&self) -> Option<String> {
        Some("Ever.".to_owned())
    }
}

/// Takes `levels` values around 0, so that the fewer there are, the more cells tie.
pub fn scrambled(levels: usize) -> impl Fn(usize, usize) -> f64 + Copy {
    move |disease, lncrna| ((disease * 7919 + lncrna * lncrna * 104_729) % levels) as f64 - 1.0
}

pub fn rank_shard(
    split: &Split,
    shard: Shard,
    score: impl Fn(usize, usize) -> f64 + Copy + Send + Sync + 'static,
) -> Vec<Ranked> {
    let fit = |_, _: Training| Ok(Box::new(Formula(score)) as Box<dyn Fitted>);
    let subject =
        Subject { evaluation: Evaluation::default(), global: true, exchangeable: false, fit: &fit };
    rank(split, &subject, shard, || {}).unwrap()
}

pub fn summarise(ranked: &Ranked) -> Summary {
    Summary::new(ranked.evaluation.clone(), &ranked.ranks)
}

pub fn figure(summary: &Summary, metric: Statistic) -> Option<f64> {
    let mut figures = summary.metrics.iter();
    figures.find(|row| (row.subset, row.metric) == (Subset::All, metric)).map(|row| row.value)
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}
