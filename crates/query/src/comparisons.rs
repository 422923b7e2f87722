//! Which rows of a list with several comparisons speak for the disease.

use anyhow::Result;
use lncast_core::words::listed;
use lncast_core::{Disease, Names, Text};
use lncast_gene_list::GeneList;

use crate::Knowledge;

/// A column with more values holds annotation, and no comparisons.
const MOST_NAMES: usize = 500;
const MOST_SAID: usize = 6;

pub(crate) struct Comparisons {
    /// All that name a comparison, such as `BRCA`, `cluster 3` or a sheet.
    names: Names,
    /// Those of them that mean the disease, or a broader or narrower one.
    of_disease: Names,
}

impl Comparisons {
    pub fn new(list: &GeneList, disease: &Disease, knowledge: &Knowledge) -> Result<Self> {
        let names: Names =
            list.rows.iter().flat_map(|row| row.entry.comparison.iter().cloned()).collect();
        let has_changes = list.rows.iter().any(|row| row.entry.log2_fold_change.is_some());
        if !has_changes || !(1..=MOST_NAMES).contains(&names.len()) {
            return Ok(Self { names: Names::default(), of_disease: Names::default() });
        }
        let resolver = knowledge.vocabulary.diseases()?;
        let is_within = |narrower: &Disease, broader: &Disease| {
            narrower.ancestors.contains(broader.mesh_id.as_ref().unwrap_or(&broader.name))
        };
        let means_disease = |name: &&Text| {
            let found = resolver.resolve(name);
            let named = resolver.disease(found.name.clone(), &found.facts);
            // A label such as `Tumor` is above every cancer, and singles out none.
            let is_specific = named.ancestors.len() > 2;
            !found.is_guess()
                && (is_within(&named, disease) || is_specific && is_within(disease, &named))
        };
        Ok(Self { of_disease: names.iter().filter(means_disease).cloned().collect(), names })
    }

    /// Every comparison does, unless some are named after the disease.
    pub fn speaks_for_disease(&self, comparison: &[Text]) -> bool {
        self.of_disease.is_empty()
            || comparison.iter().any(|name| self.of_disease.index_of(name).is_some())
    }

    /// What follows a fold change in a reason.
    pub fn label(&self, comparison: &[Text]) -> String {
        match self.names.is_empty() || comparison.is_empty() {
            true => String::new(),
            false => format!(" ({})", comparison.join(", ").replace(';', ",")),
        }
    }

    pub fn remark(&self) -> Option<String> {
        (!self.names.is_empty()).then(|| match self.of_disease.is_empty() {
            true => format!(
                "The list holds several comparisons ({}). A gene's most significant change counts, and its reason says which that is.",
                listed(&self.names, MOST_SAID)
            ),
            false => format!("The list holds several comparisons. Only the changes in {} count.", listed(&self.of_disease, MOST_SAID)),
        })
    }
}
