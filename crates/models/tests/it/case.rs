//! Generated data sets.

use std::sync::Arc;

use lncast_core::{
    Associations, Descriptor, Disease, DiseaseIndex, Evidence, Expression, LncrnaMirna,
    Measurement, MeasurementKind, Mesh, MirnaDisease, Names, Pmid, SideData, Text,
};
use lncast_features::Features;
use lncast_linalg::{Matrix, Rows};
use lncast_models::{Method, Training};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Clone)]
pub struct Case {
    pub diseases: Names,
    pub lncrnas: Names,
    pub evidence: Vec<Evidence>,
    pub side: SideData,
}

impl Case {
    /// A few names have most of the reports, as in real data. The first of each side has none.
    pub fn new(diseases: usize, lncrnas: usize, reports: usize, seed: u64) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let (diseases, lncrnas) = (names("disease", diseases), names("lncrna", lncrnas));
        let report = |index: usize| Evidence {
            disease: skewed(&diseases[1..], &mut random),
            lncrna: skewed(&lncrnas[1..], &mut random),
            pmid: Some(Pmid(1_000 + index as u32 * 2 / 3)),
            ..Evidence::default()
        };
        let evidence = (0..reports).map(report).collect();
        let side = SideData { diseases: places(&diseases, &mut random), ..SideData::default() };
        Self { diseases, lncrnas, evidence, side }
    }

    /// Gives about half of the lncRNAs expression, with ties, a third miRNA partners, and a few
    /// fold changes.
    pub fn with_side_data(mut self) -> Self {
        let mut random = Pcg64::seed_from_u64(self.evidence.len() as u64);
        for disease in self.diseases.iter() {
            for lncrna in
                self.lncrnas.iter().filter(|_| random.random_bool(0.03)).collect::<Vec<_>>()
            {
                self.side.measurements.push(Measurement {
                    name: "change".into(),
                    kind: MeasurementKind::FoldChange,
                    lncrna: Some(lncrna.clone()),
                    disease: Some(disease.clone()),
                    value: random.random_range(1.0..3.0),
                    ..Measurement::default()
                });
            }
        }
        let (tissues, mirnas) = (names("tissue", 6), names("mir", 12));
        for lncrna in self.lncrnas.iter() {
            if random.random_bool(0.5) {
                self.side.expression.push(Expression {
                    gene: lncrna.clone(),
                    tissues: tissues.to_vec(),
                    levels: tissues.iter().map(|_| random.random_range(0..5).into()).collect(),
                    ..Expression::default()
                });
            }
            while random.random_bool(0.35) {
                let (lncrna, mirna) = (lncrna.clone(), skewed(&mirnas, &mut random));
                self.side.lncrna_mirna.push(LncrnaMirna { lncrna, mirna, ..Default::default() });
            }
        }
        for mirna in mirnas[1..].iter().flat_map(|mirna| [mirna; 3]) {
            let (mirna, disease) = (mirna.clone(), skewed(&self.diseases, &mut random));
            self.side.mirna_disease.push(MirnaDisease { mirna, disease, ..Default::default() });
        }
        self
    }

    pub fn known(&self) -> Associations {
        Associations::from_evidence(self.diseases.clone(), self.lncrnas.clone(), &self.evidence)
    }

    pub fn features(&self) -> Features {
        Features::new(self.diseases.clone(), self.lncrnas.clone(), Arc::new(self.side.clone()))
    }

    pub fn scores(&self, method: &Method) -> anyhow::Result<Matrix> {
        scores(method, &[], Training::new(&self.known(), &self.features()))
    }
}

pub fn scores(
    method: &Method,
    parameters: &[(&str, f64)],
    training: Training,
) -> anyhow::Result<Matrix> {
    let parameters = parameters.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
    let fitted = method.build(&parameters)?.fit(training)?;
    let diseases = Vec::from_iter((0..training.known.diseases().len() as u32).map(DiseaseIndex));
    let mut scores = Matrix::from_elem((diseases.len(), training.known.lncrnas().len()), f64::NAN);
    fitted.score(&diseases, scores.cells_mut());
    Ok(scores)
}

fn names(kind: &str, count: usize) -> Names {
    (0..count).map(|index| format!("{kind}-{index:06}")).collect()
}

fn skewed(names: &[Text], random: &mut Pcg64) -> Text {
    names[(random.random::<f64>().powi(3) * names.len() as f64) as usize].clone()
}

/// Places three in four diseases in a random forest of descriptors.
fn places(diseases: &[Text], random: &mut Pcg64) -> Vec<Disease> {
    let mut descriptors: Vec<Descriptor> = Vec::new();
    for (index, name) in diseases.iter().enumerate() {
        let number = match index {
            0..4 => format!("C0{}", index + 1),
            _ => format!("{}.{index}", descriptors[random.random_range(0..index)].tree_numbers[0]),
        };
        let tree_numbers = vec![number.into()];
        descriptors.push(Descriptor { id: name.clone(), tree_numbers, ..Descriptor::default() });
    }
    let mesh = Mesh::new(descriptors);
    let placed = mesh.descriptors().iter().filter(|_| random.random_bool(0.75));
    placed.map(|descriptor| mesh.disease_at(descriptor.id.clone(), descriptor)).collect()
}
