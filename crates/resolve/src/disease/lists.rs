//! A cell that names several diseases is none of them, and no kind of them either.

use super::placement::is_circumstance;
use super::{DiseaseResolver, Place, ResolvedDisease, Words};
use crate::Rule;
use crate::spelling::{LIST_SEPARATORS, LONGEST_NAME, parts};

impl DiseaseResolver {
    /// `None` if the name is no list.
    pub(super) fn listed(&self, name: &str) -> Option<ResolvedDisease> {
        let mut separators = LIST_SEPARATORS.iter().filter(|_| name.len() <= LONGEST_NAME);
        separators.find_map(|separator| self.listed_with(name, separator))
    }

    fn listed_with(&self, name: &str, separator: &str) -> Option<ResolvedDisease> {
        let parts = parts(name, separator);
        // The other separators also occur within one name: "asthma, severe".
        let is_sure = matches!(separator, ";" | "|");
        if parts.len() < 2
            || !is_sure
                && parts.windows(2).any(|neighbours| self.runs_on(neighbours[0], neighbours[1]))
        {
            return None;
        }
        // In "breast and lung cancer", an organ stands for its cancer.
        let ends_in_site = self.by_table(parts[parts.len() - 1]).name.ends_with(" Neoplasms");
        let meaning = |part: &&str| match self.lexicon.cancer_of(&Words::of(part)) {
            Some(site) if ends_in_site && self.descriptor(part).is_none() => {
                self.at(site, Rule::Wording)
            }
            _ => self.by_table(part),
        };
        let is_known = |disease: &ResolvedDisease| {
            disease.facts != Place::Outside || disease.rule == Rule::Ambiguous
        };
        let diseases: Vec<_> =
            parts.iter().map(meaning).filter(|disease| is_sure || is_known(disease)).collect();
        let [first, _, ..] = &diseases[..] else { return None };
        if diseases
            .iter()
            .all(|disease| disease.identity == first.identity && disease.facts != Place::Outside)
        {
            return (diseases.len() == parts.len()).then(|| first.clone().by(Rule::Compound));
        }
        let meanings = |disease: ResolvedDisease| {
            if disease.rule == Rule::Ambiguous { disease.candidates } else { vec![disease.name] }
        };
        Some(self.ambiguous(name, diseases.into_iter().flat_map(meanings)))
    }

    /// Whether one name spans the separator, as in "renal ischemia/reperfusion injury".
    fn runs_on(&self, before: &str, after: &str) -> bool {
        let last = before.rsplit(' ').next().unwrap_or(before);
        let joined = Words::of(&format!("{last} {after}"));
        is_circumstance(after)
            || joined.extends(&Words::of(after)) && self.lexicon.descriptor_named(&joined).is_some()
    }
}
