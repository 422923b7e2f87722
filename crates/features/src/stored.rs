//! What does not depend on the names of a matrix: taken from the stages upstream that stored it, or
//! else computed once.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use lncast_core::{DiseaseSimilarity, Feature, Measurement, Names, SideData};

use crate::scaling;

/// The measurements that are derived from side data after its names are resolved and its dates cut.
const FAMILIES: &[fn(&SideData) -> Vec<Measurement>] = &[
    lncast_measure_expression::measurements,
    lncast_measure_mirna::measurements,
    lncast_measure_cancers::measurements,
];

/// Reads an artifact when it is first needed.
pub type Loader<R> = Box<dyn Fn() -> Result<Vec<R>> + Send + Sync>;

/// The artifacts of the stages `features` and `similarity`, where those ran.
#[derive(Default)]
pub struct Stored {
    pub features: Option<Vec<Feature>>,

    /// With the diseases that it was computed among, since content similarity counts them.
    pub similarity: Option<(Names, Loader<DiseaseSimilarity>)>,
}

/// Side data, with what follows from it alone. Every matrix of one data set shares it.
#[derive(Default)]
pub struct Side {
    pub data: Arc<SideData>,
    stored: Stored,
    measurements: OnceLock<Vec<Measurement>>,
    features: OnceLock<Vec<Feature>>,
    lncrnas: OnceLock<Names>,
}

impl Side {
    pub fn new(data: impl Into<Arc<SideData>>, stored: Stored) -> Arc<Self> {
        Arc::new(Self { data: data.into(), stored, ..Self::default() })
    }

    /// Whether anything was measured besides expression across tissues and miRNAs.
    pub fn has_measurements(&self) -> bool {
        let derived = [lncast_measure_expression::SOURCE, lncast_measure_mirna::SOURCE];
        self.features().iter().any(|feature| !derived.contains(&&*feature.source))
    }

    /// The sources' measurements and those of every family, in the order of their lncRNAs.
    pub(crate) fn measurements(&self) -> &[Measurement] {
        self.measurements.get_or_init(|| {
            let derived = FAMILIES.iter().flat_map(|family| family(&self.data));
            let mut all: Vec<_> = self.data.measurements.iter().cloned().chain(derived).collect();
            all.sort_by(|a, b| a.lncrna.cmp(&b.lncrna));
            all
        })
    }

    pub fn features(&self) -> &[Feature] {
        match &self.stored.features {
            Some(stored) => stored,
            None => self.features.get_or_init(|| scaling::features(self.measurements())),
        }
    }

    /// Every lncRNA of which the side data says anything.
    pub fn lncrnas(&self) -> &Names {
        self.lncrnas.get_or_init(|| {
            let measured = self.features().iter().flat_map(|feature| &feature.lncrnas);
            Names::of_rows(measured).with(self.data.lncrnas())
        })
    }

    /// `None` unless they were computed among these very diseases, and can be read.
    pub(crate) fn stored_similarities(&self, diseases: &Names) -> Option<Vec<DiseaseSimilarity>> {
        self.stored.similarity.as_ref().filter(|(among, _)| among == diseases)?.1().ok()
    }
}
