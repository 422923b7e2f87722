//! What is known of each lncRNA and each disease at one time.

use std::sync::Arc;

use lncast_core::{Direction, DiseaseIndex, Grade, Pmid, Report};
use lncast_features::Scope;
use lncast_linalg::{Matrix, Rows, Sparse, add_scaled, ratio};

use super::papers::{self, FOCUSED, WeightedReport};
use super::side::{Gene, SideFacts};

/// The typical profile of studied lncRNAs is shrunk as if by this many average ones.
const AVERAGE_PROFILES: f64 = 10.0;

/// An lncRNA's pairs, each by its share of papers, up to 1.
#[derive(Clone, Copy, Default)]
pub struct Breadth {
    pub cancers: f64,
    pub others: f64,
}

impl Breadth {
    pub fn total(self) -> f64 {
        self.others + self.cancers
    }
}

#[derive(Clone, Copy, Default)]
pub struct LncrnaFacts {
    pub gene: Option<Gene>,
    /// Sums of its reports' `share`s: `papers` over all, `recent` weighted by recency, and the next
    /// three over the functional or causal, the up- and the down-regulated reports.
    pub papers: f64,
    pub recent: f64,
    pub functional: f64,
    pub up: f64,
    pub down: f64,
    /// The papers that report it, a screen counting for less.
    pub studies: f64,
    pub best_focus: f64,
    /// Its pairs by their credit, and by their strength.
    pub diseases: f64,
    pub strength: f64,
    pub breadth: Breadth,
    /// How like the profiles of studied lncRNAs its own is; 0 without one.
    pub like_studied: f64,
    /// Its range of `Snapshot::tips`.
    tips: (u32, u32),
}

impl LncrnaFacts {
    pub fn is_studied(&self) -> bool {
        self.papers > 0.0
    }

    /// Side data tells most about an lncRNA that papers say little of.
    pub fn obscurity(&self) -> f64 {
        1.0 / (1.0 + self.papers)
    }

    fn add(&mut self, &WeightedReport { report, share, credit, focus, recency }: &WeightedReport) {
        let share_if = |holds: bool| if holds { share } else { 0.0 };
        self.papers += share;
        self.recent += share * recency;
        self.functional += share_if(report.grade == Grade::Functional || report.causal);
        self.up += share_if(report.direction == Some(Direction::Up));
        self.down += share_if(report.direction == Some(Direction::Down));
        // A paper counts as one study for each of its lncRNAs, up to `FOCUSED` in all. Its rows
        // divide that equally, so that more diseases in one paper do not make more studies.
        self.studies +=
            if report.pmid.is_some() { share * FOCUSED.min(1.0 / focus) } else { credit };
        self.best_focus = self.best_focus.max(focus);
    }
}

#[derive(Clone, Copy, Default)]
pub struct DiseaseFacts {
    pub cancer: bool,
    /// Whether it is a top heading of MeSH, such as Neoplasms.
    pub general: bool,
    /// Its shares of papers: all, and by recency.
    pub papers: f64,
    pub recent: f64,
    /// Its pairs by their credit, and by their strength.
    pub lncrnas: f64,
    pub strength: f64,
    /// Its pairs with lncRNAs that have other diseases too.
    pub shared: f64,
    /// Its pairs, by recency, with lncRNAs that another disease had first.
    pub borrowed: f64,
}

pub struct Snapshot {
    pub side: Arc<SideFacts>,
    pub lncrnas: Vec<LncrnaFacts>,
    pub diseases: Vec<DiseaseFacts>,
    /// Each pair's strength, `min(sqrt(s), FOCUSED * s)`, where `s` is its summed `share`, up to 1.
    /// The root discounts a short paper gently, and the second term caps a screen's total.
    pub by_disease: Sparse,
    pub by_lncrna: Sparse,
    pub strength: f64,
    /// For each disease, the summed shapes of its lncRNAs' profiles, and their summed strength.
    pub shapes: Matrix,
    pub profiled: Vec<f64>,
    /// Of each lncRNA, the diseases below which the ontology has none of its others.
    tips: Vec<u32>,
    discriminant: Vec<f64>,
    /// For each measured term of an lncRNA, what is subtracted from a studied one's value.
    studied_means: Vec<f64>,
}

impl Snapshot {
    /// `reports` must be ordered by disease, lncRNA and paper.
    pub fn new(reports: &[Report], side: &Arc<SideFacts>) -> Self {
        let weighted = papers::weigh(reports);
        let mut lncrnas: Vec<_> =
            side.genes.iter().map(|&gene| LncrnaFacts { gene, ..LncrnaFacts::default() }).collect();
        let mut diseases = unreported_diseases(side);
        let mut rows = vec![Vec::new(); diseases.len()];
        let mut debuts = vec![Some(Pmid(u32::MAX)); lncrnas.len()];
        for reports in papers::by_pair(&weighted) {
            let Report { pair, pmid, .. } = *reports[0].report;
            let (lncrna, disease) =
                (&mut lncrnas[pair.lncrna.column()], &mut diseases[pair.disease.row()]);
            for report in reports {
                lncrna.add(report);
                disease.papers += report.share;
                disease.recent += report.share * report.recency;
            }
            let share = reports.iter().map(|report| report.share).sum::<f64>().min(1.0);
            let (credit, strength) = (papers::credit(reports), share.sqrt().min(FOCUSED * share));
            *(if disease.cancer {
                &mut lncrna.breadth.cancers
            } else {
                &mut lncrna.breadth.others
            }) += share;
            lncrna.diseases += credit;
            lncrna.strength += strength;
            disease.lncrnas += credit;
            disease.strength += strength;
            rows[pair.disease.row()].push((pair.lncrna.0, strength));
            debuts[pair.lncrna.column()] = debuts[pair.lncrna.column()].min(pmid);
        }
        for reports in papers::by_pair(&weighted) {
            let WeightedReport { report: &Report { pair, pmid, .. }, share, recency, .. } =
                reports[0];
            let disease = &mut diseases[pair.disease.row()];
            let share_elsewhere = 1.0 - lncrnas[pair.lncrna.column()].diseases.max(1.0).recip();
            disease.shared += papers::credit(reports) * share_elsewhere;
            if pmid > debuts[pair.lncrna.column()] {
                disease.borrowed += share * recency;
            }
        }
        let by_disease: Sparse = rows.into_iter().collect();
        let mut snapshot = Self {
            by_lncrna: by_disease.transposed(lncrnas.len()),
            strength: diseases.iter().map(|disease| disease.strength).sum(),
            shapes: Matrix::zeros((diseases.len(), side.tissues())),
            profiled: vec![0.0; diseases.len()],
            tips: Vec::new(),
            discriminant: Vec::new(),
            studied_means: Vec::new(),
            side: side.clone(),
            by_disease,
            lncrnas,
            diseases,
        };
        snapshot.add_tips();
        snapshot.add_shapes();
        snapshot.centre_studied_lncrnas();
        snapshot
    }

    /// An lncRNA without a pair.
    pub fn unstudied(&self, gene: Gene) -> LncrnaFacts {
        let like_studied = self.side.likeness(Some(gene), &self.discriminant).unwrap_or_default();
        LncrnaFacts { gene: Some(gene), like_studied, ..LncrnaFacts::default() }
    }

    /// The disease's value of each measured term of a disease. Its own papers supersede them.
    pub fn measured_of_disease(&self, disease: DiseaseIndex) -> impl Iterator<Item = f64> {
        let (measured, papers) = (self.side.measured(), self.diseases[disease.row()].papers);
        measured
            .terms_of(&[Scope::Disease])
            .map(move |term| measured.of_disease(term, disease) / (1.0 + papers))
    }

    /// The lncRNA's value of each measured term of an lncRNA.
    pub fn measured_of_lncrna(&self, lncrna: &LncrnaFacts) -> impl Iterator<Item = f64> {
        let values = lncrna.gene.map(|gene| self.side.gene_values(gene));
        let (is_studied, obscurity) = (lncrna.is_studied(), lncrna.obscurity());
        self.studied_means.iter().enumerate().map(move |(term, mean)| {
            let value = values.map(|values| values[term]).filter(|value| !value.is_nan());
            value.map_or(0.0, |value| obscurity * if is_studied { value - mean } else { value })
        })
    }

    pub fn tips(&self, lncrna: &LncrnaFacts) -> &[u32] {
        &self.tips[lncrna.tips.0 as usize..lncrna.tips.1 as usize]
    }

    fn add_tips(&mut self) {
        let ontology = self.side.catalogue.ontology();
        // For each disease, the last lncRNA that has one below it.
        let mut covered = vec![usize::MAX; self.diseases.len()];
        for (column, (lncrna, pairs)) in
            self.lncrnas.iter_mut().zip(self.by_lncrna.rows()).enumerate()
        {
            let (diseases, first) =
                (pairs.iter().map(|&(disease, _)| disease), self.tips.len() as u32);
            diseases
                .clone()
                .flat_map(|disease| ontology.above.row(disease as usize))
                .for_each(|&above| covered[above as usize] = column);
            self.tips.extend(diseases.filter(|&disease| {
                covered[disease as usize] != column
                    && !ontology.below.row(disease as usize).is_empty()
            }));
            lncrna.tips = (first, self.tips.len() as u32);
        }
    }

    fn add_shapes(&mut self) {
        let (mut typical, mut total) = (vec![0.0; self.side.tissues()], AVERAGE_PROFILES);
        for (pairs, &gene) in self.by_lncrna.rows().zip(&self.side.genes) {
            let Some(shape) = self.side.shape(gene) else { continue };
            for &(disease, strength) in pairs {
                add_scaled(self.shapes.at_mut(disease as usize), strength, shape);
                self.profiled[disease as usize] += strength;
            }
            let best = pairs.iter().map(|&(_, strength)| strength).fold(0.0, f64::max);
            add_scaled(&mut typical, best, shape);
            total += best;
        }
        typical.iter_mut().for_each(|rank| *rank /= total);
        self.discriminant = self.side.discriminant(typical);
    }

    /// Genes get the names that side tables use by being studied, so merely having a row would leak
    /// later attention. Centring studied lncRNAs on their own mean makes a missing row, which
    /// counts as 0, equal to an average one.
    fn centre_studied_lncrnas(&mut self) {
        let side = &self.side;
        let mean = |value: &dyn Fn(Gene) -> Option<f64>| {
            let (mut sum, mut total) = (0.0, 0.0);
            for lncrna in self.lncrnas.iter().filter(|lncrna| lncrna.is_studied()) {
                if let Some(value) = lncrna.gene.and_then(value) {
                    let weight = lncrna.obscurity() * lncrna.diseases.min(1.0);
                    (sum, total) = (sum + weight * value, total + weight);
                }
            }
            ratio(sum, total)
        };
        let terms = side.measured().terms_of(&[Scope::Lncrna]).enumerate();
        let means = terms.map(|(position, term)| {
            mean(&|gene| {
                Some(side.gene_values(gene)[position])
                    .filter(|value| term.centred && !value.is_nan())
            })
        });
        self.studied_means = means.collect();
        let mean_likeness = mean(&|gene| side.likeness(Some(gene), &self.discriminant));
        for lncrna in &mut self.lncrnas {
            let centre = if lncrna.is_studied() { mean_likeness } else { 0.0 };
            lncrna.like_studied = side
                .likeness(lncrna.gene, &self.discriminant)
                .map_or(0.0, |likeness| likeness - centre);
        }
    }
}

fn unreported_diseases(SideFacts { catalogue, .. }: &SideFacts) -> Vec<DiseaseFacts> {
    let disease = |(row, &cancer): (usize, &bool)| DiseaseFacts {
        cancer,
        general: catalogue.wang_rows().ancestor_count(row) == 1,
        ..DiseaseFacts::default()
    };
    catalogue.cancer().iter().enumerate().map(disease).collect()
}
