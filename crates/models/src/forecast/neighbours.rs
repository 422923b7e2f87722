//! What ties an lncRNA to one disease: its other diseases, and its expression.

use lncast_linalg::{Rows, add_scaled, dot, ratio};

use super::snapshot::{DiseaseFacts, LncrnaFacts, Snapshot};
use super::terms;
use lncast_core::DiseaseIndex;
use lncast_features::value_of;

/// A disease's typical profile is shrunk as if by this many average ones.
const AVERAGE_PROFILES: f64 = 3.0;

/// How another disease relates to the one asked about, or a sum of that over an lncRNA's diseases.
#[derive(Clone, Copy, Default)]
pub struct Relation {
    /// Wang's similarity, and its square.
    pub similar: f64,
    pub close: f64,
    /// 1 for the same heading, and half as much for each step above it, or below it.
    pub broader: f64,
    pub narrower: f64,
    /// How much the two diseases share lncRNAs. Each shared one adds the product of its two pair
    /// strengths over its number of diseases, so that hubs count less. The sum is divided by the
    /// other disease's strength.
    pub flow: f64,
}

/// The same without regard to strength: counted, or the highest, over an lncRNA's diseases.
#[derive(Clone, Copy, Default)]
pub struct Kinship {
    /// 1 for a disease above it in the Disease Ontology, or below it.
    pub above: f32,
    pub below: f32,
    /// The share of the other's lncRNAs that this disease has too.
    pub implied: f32,
    /// Jaccard's overlap of their lncRNAs.
    pub overlap: f32,
}

/// All that the terms of a pair are made of.
pub struct PairFeatures<'a> {
    pub disease: &'a DiseaseFacts,
    pub lncrna: &'a LncrnaFacts,
    /// Summed over the lncRNA's other diseases, by their strength.
    pub own: Relation,
    /// Summed over the diseases of all lncRNAs.
    pub all: &'a Relation,
    /// The lncRNA's share of all strength.
    pub share: f64,
    /// The similarity of the closest of the lncRNA's other diseases.
    pub nearest: f64,
    pub kinship: Kinship,
    /// The studied diseases above this one in the ontology.
    pub studied_above: f32,
    /// Whether the lncRNA has one of those, and nothing below it that would explain that.
    pub has_unexplained: bool,

    pub coexpression: f64,
}

/// One disease's relations to all others. It takes time and memory in proportion to the evidence.
pub struct Neighbours<'a> {
    snapshot: &'a Snapshot,
    disease: DiseaseIndex,
    relations: Vec<Relation>,
    kinships: Vec<Kinship>,
    /// Without it a pair's kinship is left at 0, which saves time where it has no weight.
    pub has_kinship: bool,
    studied_above: f32,
    all: Relation,

    /// The typical profile of the lncRNAs of this disease and of those close to it.
    shape: Vec<f64>,
    pub measured_of_disease: Vec<f64>,
}

impl<'a> Neighbours<'a> {
    pub fn new(snapshot: &'a Snapshot, asked: DiseaseIndex) -> Self {
        let (catalogue, disease) = (&snapshot.side.catalogue, asked.row());
        let mut similarities = vec![0.0; snapshot.diseases.len()];
        catalogue.wang_rows().write_row(disease, &mut similarities);
        let by_mesh =
            |similar| Relation { similar, close: similar * similar, ..Relation::default() };
        let mut relations: Vec<Relation> = similarities.into_iter().map(by_mesh).collect();
        // Only a disease itself has weight 1 among its ancestors. So a shared ancestor of weight 1
        // is one of the two diseases, and that one is the broader.
        for (other, own_weight, other_weight) in catalogue.wang_rows().shared(disease) {
            if other_weight == 1.0 {
                relations[other].broader = own_weight;
            }
            if own_weight == 1.0 {
                relations[other].narrower = other_weight;
            }
        }
        let (ontology, mut kinships) =
            (catalogue.ontology(), vec![Kinship::default(); relations.len()]);
        ontology.above.row(disease).iter().for_each(|&other| kinships[other as usize].above = 1.0);
        ontology.below.row(disease).iter().for_each(|&other| kinships[other as usize].below = 1.0);
        for &(lncrna, strength) in snapshot.by_disease.row(disease) {
            let others = snapshot.by_lncrna.row(lncrna as usize);
            let each = strength / others.len() as f64;
            for &(other, other_strength) in others {
                relations[other as usize].flow += each * other_strength;
                kinships[other as usize].overlap += 1.0;
            }
        }

        let (mut shape, mut profiled) = (vec![0.0; snapshot.shapes.ncols()], AVERAGE_PROFILES);
        for (other, (relation, &strength)) in relations.iter().zip(&snapshot.profiled).enumerate() {
            if relation.close * strength > 0.0 {
                add_scaled(&mut shape, relation.close, snapshot.shapes.at(other));
                profiled += relation.close * strength;
            }
        }
        shape.iter_mut().for_each(|rank| *rank /= profiled);

        let size = |disease: usize| snapshot.by_disease.row(disease).len() as f32;
        for (other, kinship) in
            kinships.iter_mut().enumerate().filter(|(_, kinship)| kinship.overlap > 0.0)
        {
            let shared = kinship.overlap;
            (kinship.implied, kinship.overlap) =
                (shared / (size(other) + 0.5), shared / (size(disease) + size(other) - shared));
        }
        let studied_above =
            ontology.above.row(disease).iter().filter(|&&other| size(other as usize) > 0.0).count()
                as f32;
        (relations[disease], kinships[disease]) = Default::default();
        let mut all = Relation::default();
        for (relation, other) in relations.iter_mut().zip(&snapshot.diseases) {
            relation.flow = ratio(relation.flow, other.strength);
            all.add(other.strength, relation);
        }
        Self {
            snapshot,
            disease: asked,
            relations,
            kinships,
            has_kinship: true,
            studied_above,
            all,
            shape,
            measured_of_disease: snapshot.measured_of_disease(asked).collect(),
        }
    }

    /// `pairs` are the lncRNA's diseases, with their strength.
    #[inline]
    pub fn features<'b>(
        &'b self,
        lncrna: &'b LncrnaFacts,
        pairs: &[(u32, f64)],
    ) -> PairFeatures<'b> {
        let (mut own, mut nearest) = (Relation::default(), 0.0_f64);
        let mut kinship = Kinship::default();
        for &(other, strength) in pairs {
            if self.has_kinship {
                kinship.add(&self.kinships[other as usize]);
            }
            let relation = &self.relations[other as usize];
            own.add(strength, relation);
            // The factor 3 gives full weight to a pair from a paper of up to 9 rows, so that only
            // screens are discounted.
            nearest = nearest.max(relation.similar * (3.0 * strength).min(1.0));
        }
        PairFeatures {
            disease: &self.snapshot.diseases[self.disease.row()],
            lncrna,
            own,
            all: &self.all,
            share: ratio(lncrna.strength, self.snapshot.strength),
            nearest,
            kinship,
            studied_above: self.studied_above,
            has_unexplained: kinship.above > 0.0
                && self
                    .snapshot
                    .tips(lncrna)
                    .iter()
                    .any(|&tip| self.kinships[tip as usize].above > 0.0),
            coexpression: self
                .snapshot
                .side
                .shape(lncrna.gene)
                .map_or(0.0, |shape| dot(shape, &self.shape)),
        }
    }

    /// Appends the pair's value of every term.
    pub fn push_values(&self, lncrna: &LncrnaFacts, pairs: &[(u32, f64)], values: &mut Vec<f64>) {
        let pair = self.features(lncrna, pairs);
        values.extend(terms::of_disease(pair.disease));
        values.extend(terms::of_lncrna(lncrna));
        values.extend(terms::of_pair(&pair));
        values.extend(&self.measured_of_disease);
        values.extend(self.snapshot.measured_of_lncrna(lncrna));
        let measured = self.snapshot.side.pair_values(self.disease).iter();
        values.extend(measured.map(|cells| lncrna.gene.map_or(0.0, |gene| value_of(cells, gene))));
    }
}

impl Kinship {
    #[inline]
    fn add(&mut self, other: &Self) {
        *self = Self {
            above: self.above + other.above,
            below: self.below + other.below,
            implied: self.implied.max(other.implied),
            overlap: self.overlap.max(other.overlap),
        };
    }
}

impl Relation {
    #[inline]
    fn add(&mut self, strength: f64, other: &Self) {
        self.similar += strength * other.similar;
        self.close += strength * other.close;
        self.broader += strength * other.broader;
        self.narrower += strength * other.narrower;
        self.flow += strength * other.flow;
    }
}
