//! The groups of terms: what a score is explained by, and what a parameter switches off.

use crate::method::Values;
use crate::{Parameter, Range};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Baseline,
    Disease,
    Attention,
    Breadth,
    Studies,
    Mesh,
    Network,
    Mirna,
    Expression,
    Measurements,
}

/// Each group with its parameter and its name. The baseline is first, and is always on.
pub const GROUPS: [(Group, &str, &str); 10] = [
    (Group::Baseline, "", "Baseline"),
    (Group::Disease, "disease", "How much the disease is studied"),
    (Group::Attention, "attention", "How often and how lately the lncRNA is reported"),
    (Group::Breadth, "breadth", "The number and kind of the lncRNA's other diseases"),
    (Group::Studies, "studies", "Focus, methods and findings of the lncRNA's studies"),
    (Group::Mesh, "mesh", "Reports in similar, broader or narrower diseases"),
    (Group::Network, "network", "Reports in diseases that share lncRNAs with this one"),
    (Group::Mirna, "mirna", "miRNA partners"),
    (Group::Expression, "expression", "Expression across tissues"),
    (Group::Measurements, "measurements", "All other measurements"),
];

/// 1 uses a group, and 0 does without it.
pub const SWITCHES: [Parameter; GROUPS.len() - 1] = {
    const ON: Parameter =
        Parameter { name: "", doc: "", default: Some(1.0), range: Range::Whole(0, 1) };
    let mut switches = [ON; GROUPS.len() - 1];
    let mut index = 0;
    while index < switches.len() {
        (_, switches[index].name, switches[index].doc) = GROUPS[index + 1];
        index += 1;
    }
    switches
};

pub fn switched_off(values: &Values) -> Vec<Group> {
    let off = GROUPS.iter().filter(|(_, switch, _)| values.get(switch) == Some(&0.0));
    off.map(|&(group, ..)| group).collect()
}
