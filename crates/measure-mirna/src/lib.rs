//! What miRNAs say of an lncRNA that binds them, of a disease in which they are reported, and of both.

use std::collections::{BTreeMap, BTreeSet};

use lncast_core::{Measurement, MeasurementKind, SideData, Text};

pub const SOURCE: &str = "mirna";

/// Up to this many partners, each one more tells much.
const FEW_PARTNERS: usize = 3;

pub fn measurements(side: &SideData) -> Vec<Measurement> {
    let partners = sets(side.lncrna_mirna.iter().map(|row| (&row.lncrna, &row.mirna)));
    let reported = sets(side.mirna_disease.iter().map(|row| (&row.disease, &row.mirna)));
    let lncrnas_by_mirna = sets(side.lncrna_mirna.iter().map(|row| (&row.mirna, &row.lncrna)));
    let [few, all, of_disease, shared] = [
        "first miRNA partners",
        "miRNA partners",
        "miRNAs of the disease",
        "miRNA partners reported in the disease",
    ]
    .map(Text::from);
    let source = Text::from(SOURCE);
    let count =
        |name: &Text, lncrna: Option<&Text>, disease: Option<&Text>, mirnas: usize| Measurement {
            name: name.clone(),
            kind: MeasurementKind::Count,
            lncrna: lncrna.cloned(),
            disease: disease.cloned(),
            value: mirnas as f64,
            source: source.clone(),
            ..Measurement::default()
        };
    let mut rows = Vec::new();
    for (lncrna, mirnas) in partners {
        rows.push(count(&few, Some(lncrna), None, mirnas.len().min(FEW_PARTNERS)));
        rows.push(count(&all, Some(lncrna), None, mirnas.len()));
    }
    for (disease, mirnas) in reported {
        rows.push(count(&of_disease, None, Some(disease), mirnas.len()));
        let mut in_common = BTreeMap::<&Text, usize>::new();
        for lncrna in mirnas.iter().filter_map(|mirna| lncrnas_by_mirna.get(mirna)).flatten() {
            *in_common.entry(lncrna).or_default() += 1;
        }
        rows.extend(
            in_common
                .into_iter()
                .map(|(lncrna, mirnas)| count(&shared, Some(lncrna), Some(disease), mirnas)),
        );
    }
    rows
}

fn sets<'a>(
    links: impl Iterator<Item = (&'a Text, &'a Text)>,
) -> BTreeMap<&'a Text, BTreeSet<&'a Text>> {
    let mut sets = BTreeMap::<_, BTreeSet<_>>::new();
    for (owner, member) in links {
        sets.entry(owner).or_default().insert(member);
    }
    sets
}
