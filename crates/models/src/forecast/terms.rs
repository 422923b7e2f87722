//! The numbers that a score is a weighted sum of. Each is 0 where nothing is known.
//!
//! The terms here read the training pairs. After them comes one for each term of the measurements.

use std::sync::LazyLock;

use lncast_core::Text;
use lncast_features::{EXPRESSION, MIRNA, Measured, MeasuredTerm, Scope};
use lncast_linalg::ratio;

use super::groups::Group::{self, *};
use super::neighbours::PairFeatures;
use super::snapshot::{DiseaseFacts, LncrnaFacts};
use crate::priors::of_measurement_named;

pub const PAIR_SCOPES: &[Scope] = &[Scope::Cancer, Scope::Pair, Scope::SimilarDisease];

pub struct Term {
    pub group: Group,
    pub name: Text,
    /// A likeness may prove worthless, but never counts against a pair.
    pub only_raises: bool,
}

/// A term that reads one kind of facts.
pub struct Formula {
    group: Group,
    name: &'static str,
    only_raises: bool,
}

const EITHER: bool = false;
const RAISES: bool = true;

/// Declares the terms that read one kind of facts, and the function that gives their values.
macro_rules! terms {
    ($terms:ident, fn $values:ident($facts:ident: $type:ty);
     $($group:ident $name:literal $only_raises:ident $value:expr;)+) => {
        pub const $terms: &[Formula] = &[$(Formula { group: $group, name: $name, only_raises: $only_raises }),+];

        #[inline]
        pub fn $values($facts: &$type) -> [f64; $terms.len()] {
            [$($value),+]
        }
    };
}

terms! {
    OF_DISEASE, fn of_disease(disease: DiseaseFacts);
    Baseline "baseline" EITHER 1.0;
    Disease "disease-recent" EITHER ln_1p(disease.recent / 0.1);
    Disease "disease-lncrnas" EITHER ln_1p(disease.lncrnas);
    Disease "disease-papers" EITHER ln_1p(disease.papers);
    Disease "disease-many" EITHER (ln_1p(disease.lncrnas) - 3.0).max(0.0);
    Disease "disease-shared" EITHER ln_1p(disease.shared);
    Disease "disease-borrowed" EITHER ln_1p(disease.borrowed / 0.1);
    Disease "disease-cancer" EITHER f64::from(disease.cancer);
    Disease "disease-general" EITHER f64::from(disease.general);
}

terms! {
    OF_LNCRNA, fn of_lncrna(lncrna: LncrnaFacts);
    Attention "recent" EITHER ln_1p(lncrna.recent / 0.05);
    Attention "confirmed" EITHER 1.0 - lncrna.studies.max(1.0).recip();
    Attention "known" EITHER 1.0 - lncrna.obscurity();
    Breadth "breadth" EITHER ln_1p(lncrna.breadth.total() / 0.1);
    Breadth "diseases" EITHER ln_1p(lncrna.diseases);
    Studies "focus" EITHER lncrna.best_focus;
    Studies "functional" EITHER lncrna.functional / (lncrna.papers + 0.1);
    Studies "up" EITHER lncrna.up / (lncrna.papers + 0.1);
    Studies "down" EITHER lncrna.down / (lncrna.papers + 0.1);
    Expression "like-studied" EITHER lncrna.like_studied * lncrna.obscurity();
}

terms! {
    OF_PAIR, fn of_pair(pair: PairFeatures);
    Breadth "same-kind" EITHER same_kind(pair);
    Breadth "both-studied" EITHER saturating(pair.disease.recent) * saturating(pair.lncrna.strength);
    Mesh "nearest" RAISES pair.nearest;
    Mesh "similar" RAISES ln_1p(3.0 * pair.own.similar);
    Mesh "similar-lift" RAISES lift(pair.own.close, pair.all.close, pair.share);
    Mesh "broader" EITHER pair.own.broader.min(1.0);
    Mesh "narrower" EITHER pair.own.narrower.min(1.0);
    Mesh "ontology-narrower" EITHER f64::from(pair.kinship.below > 0.0);
    Mesh "ontology-broader" EITHER ln_count(pair.kinship.above);
    Mesh "ontology-lacking" EITHER ln_count(pair.studied_above - pair.kinship.above) - ln_count(pair.studied_above);
    Mesh "ontology-unexplained" EITHER f64::from(pair.has_unexplained);
    Network "implied" RAISES f64::from(pair.kinship.implied);
    Network "overlap" RAISES f64::from(pair.kinship.overlap);
    Network "flow" RAISES ln_1p(1000.0 * ratio(pair.own.flow, pair.all.flow));
    Network "flow-lift" RAISES flow_lift(pair);
    Expression "coexpression" RAISES pair.coexpression;
}

/// These find the pairs that others imply, as in a table that was copied up a hierarchy. A copy has
/// the date of its original and is never reported later, so they are for tables without dates.
pub const OF_COPIES: [&str; 6] = [
    "ontology-narrower",
    "ontology-broader",
    "ontology-lacking",
    "ontology-unexplained",
    "implied",
    "overlap",
];

/// Where each kind of term starts among [`all`]. The measured ones are in the order of their scopes.
pub const FIRST_OF_LNCRNA: usize = OF_DISEASE.len();
pub const FIRST_OF_PAIR: usize = FIRST_OF_LNCRNA + OF_LNCRNA.len();
pub const FIRST_MEASURED: usize = FIRST_OF_PAIR + OF_PAIR.len();

pub fn all(measured: &Measured) -> Vec<Term> {
    let formulas = OF_DISEASE.iter().chain(OF_LNCRNA).chain(OF_PAIR);
    let own = formulas.map(|&Formula { group, name, only_raises }| Term {
        group,
        name: name.into(),
        only_raises,
    });
    let of_measurement = |term: &MeasuredTerm| {
        let group = match &*term.source {
            EXPRESSION => Expression,
            MIRNA => Mirna,
            _ => Measurements,
        };
        Term {
            group,
            name: of_measurement_named(&term.name).into(),
            only_raises: term.is_evidence(),
        }
    };
    own.chain(measured.terms.iter().map(of_measurement)).collect()
}

/// Most amounts are 0, and are spared the logarithm.
#[inline]
fn ln_1p(amount: f64) -> f64 {
    if amount == 0.0 { 0.0 } else { (1.0 + amount).ln() }
}

/// `ln(1 + count)`, from a table: it is asked for every pair, and counts of ancestors are small.
#[inline]
fn ln_count(count: f32) -> f64 {
    static TABLE: LazyLock<[f64; 64]> =
        LazyLock::new(|| std::array::from_fn(|count| (count as f64).ln_1p()));
    TABLE[(count as usize).min(TABLE.len() - 1)]
}

#[inline]
fn saturating(amount: f64) -> f64 {
    amount / (amount + 5.0)
}

/// Above 0 if most of the lncRNA's diseases are, like this one, cancers or not cancers.
#[inline]
fn same_kind(PairFeatures { disease, lncrna, .. }: &PairFeatures) -> f64 {
    let half = lncrna.breadth.total() / 2.0;
    let same = if disease.cancer { lncrna.breadth.cancers } else { lncrna.breadth.others };
    ln_1p((same - half) / (half + 0.1))
}

/// How much more of the neighbours' evidence is the lncRNA's than its `share` of all evidence.
/// Little evidence shrinks it toward 0.
#[inline]
fn lift(own: f64, all: f64, share: f64) -> f64 {
    ln_1p(0.8 * ratio(own - all * share, (all + 0.9) * share))
}

#[inline]
fn flow_lift(pair: &PairFeatures) -> f64 {
    let scale = ratio(1.0, pair.disease.strength.sqrt());
    lift(scale * pair.own.flow, scale * pair.all.flow, pair.share)
}
