//! From the name that a user types to the data set's own.

use std::cmp::Reverse;

use anyhow::Result;
use lncast_core::{Disease, Entity, Locus, Names, Text};
use lncast_resolve::{DiseaseResolver, GeneResolver, Place, ResolvedDisease, ResolvedGene, Rule};

use crate::Knowledge;
use crate::spellings::{NotFound, Spellings};
use crate::unanswerable::refuse;

/// Those of `names` that have pairs, if any does: a synonym means the studied one.
fn preferring(studied: &Names, names: &[Text]) -> Vec<Text> {
    let preferred: Vec<_> =
        names.iter().filter(|name| studied.index_of(name).is_some()).cloned().collect();
    if preferred.is_empty() { names.to_vec() } else { preferred }
}

impl Knowledge {
    /// Each disease that is named, once; the studied ones if none is.
    pub fn find_diseases<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<Vec<Disease>> {
        let mut diseases = Vec::new();
        for name in names {
            let disease = self.find_disease(name)?;
            if !diseases.contains(&disease) {
                diseases.push(disease);
            }
        }
        Ok(if diseases.is_empty() { self.studied_diseases() } else { diseases })
    }

    /// Takes any name, synonym or id. The disease need not have a pair. Fails with [`NotFound`].
    pub fn find_disease(&self, name: &str) -> Result<Disease> {
        let (name, studied) = (name.trim(), self.known.diseases());
        if let Some(index) = studied.index_of(name) {
            return Ok(self.disease_or_unplaced(&studied[index]));
        }
        let spellings = self.disease_spellings();
        if let [only] = &preferring(studied, spellings.spelled(name))[..]
            && studied.index_of(only).is_some()
        {
            return Ok(self.disease_or_unplaced(only));
        }
        let resolver = self.vocabulary.diseases()?;
        let resolved = resolver.resolve(name);
        let same = self.diseases_meaning(&resolved, resolver);
        if let [only] = &same[..] {
            return Ok(self.disease_or_unplaced(only));
        }
        let mut suggestions = match same.is_empty() && resolved.is_guess() {
            true => self.corrections(name, &resolved, resolver),
            false => same,
        };
        if let Some((lncrna, disease)) = resolved.is_guess().then(|| self.find_pair(name)).flatten()
        {
            refuse!("`{name}` is a pair, not a disease: {lncrna} in {}", disease.name);
        }
        if suggestions.is_empty() && resolved.facts != Place::Outside {
            return Ok(resolver.disease(resolved.name, &resolved.facts));
        }
        if suggestions.is_empty() {
            suggestions = spellings.alike(name, |name| self.pair_count(Entity::Disease, name));
        }
        Err(NotFound::new(
            Entity::Disease,
            name,
            suggestions.into_iter().filter(|name| !self.is_misspelt(name)),
        )
        .into())
    }

    /// The lncRNA and the disease of a query such as "HOTAIR glioma" or "glioma and HOTAIR".
    pub fn find_pair(&self, query: &str) -> Option<(Text, Disease)> {
        const JOINERS: [&str; 4] = ["in", "and", "&", "+"];
        let is_joiner = |word: &&str| JOINERS.contains(&&*word.to_lowercase());
        let words: Vec<_> = query.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        if words.len() < 2 || !self.disease_spellings().spelled(query.trim()).is_empty() {
            return None;
        }
        let diseases = self
            .vocabulary
            .diseases()
            .ok()
            .filter(|diseases| diseases.resolve(query).is_guess())?;
        [words.split_first()?, words.split_last()?].into_iter().find_map(|(gene, rest)| {
            let rest = &rest[usize::from(is_joiner(&rest[0]))..];
            let disease =
                rest[..rest.len() - usize::from(rest.last().is_some_and(is_joiner))].join(" ");
            if diseases.resolve(&disease).is_guess() {
                return None;
            }
            // Words such as "early" are lncRNAs' aliases too, so the gene must be called by its own name.
            let lncrna = self.find_lncrna(gene).ok()?;
            let is_symbol = lncrna.eq_ignore_ascii_case(gene)
                || !gene.contains(char::is_lowercase)
                    && self.pair_count(Entity::Lncrna, &lncrna) > 0;
            Some((lncrna, self.find_disease(&disease).ok().filter(|_| is_symbol)?))
        })
    }

    fn diseases_meaning(
        &self,
        resolved: &ResolvedDisease,
        resolver: &DiseaseResolver,
    ) -> Vec<Text> {
        let spellings = self.disease_spellings();
        let mut same =
            spellings.meaning(resolved.identity, |name| resolver.resolve(name).identity).to_vec();
        if let Place::At(id) = &resolved.facts {
            same.extend_from_slice(spellings.spelled(id));
        }
        preferring(self.known.diseases(), &Names::from_iter(same))
    }

    /// What a name that no vocabulary has may have meant, the best studied first. A misspelt name
    /// can still be placed by its other words, as "gastrc cancer" under cancer, and must not be.
    fn corrections(
        &self,
        name: &str,
        resolved: &ResolvedDisease,
        resolver: &DiseaseResolver,
    ) -> Vec<Text> {
        let in_data = |name: Text| {
            let meant = resolver.resolve(&name);
            self.diseases_meaning(&meant, resolver).into_iter().next().unwrap_or(meant.name)
        };
        let respelt = resolver.respell(name, |word| self.disease_spellings().has_word(word));
        let respelt =
            respelt.map(Text::from).filter(|name| resolver.resolve(name).facts != Place::Outside);
        let near = resolved.candidates.iter().cloned().chain(resolver.suggest(name)).chain(respelt);
        let mut near: Vec<_> = near.map(in_data).collect();
        near.sort_by_key(|name| Reverse(self.pair_count(Entity::Disease, name)));
        near
    }

    /// Whether a disease of the data set is only a source's typing error, and not to be offered.
    pub fn is_misspelt(&self, name: &str) -> bool {
        let is_typo = |resolver: &DiseaseResolver| {
            resolver.resolve(name).is_guess() && !resolver.suggest(name).is_empty()
        };
        self.disease(name).is_some_and(|disease| disease.mesh_id.is_none())
            && self.vocabulary.diseases().is_ok_and(is_typo)
    }

    /// Takes any name, synonym or id. The lncRNA need not have a pair. Fails with [`NotFound`].
    pub fn find_lncrna(&self, name: &str) -> Result<Text> {
        let (name, studied) = (name.trim(), self.known.lncrnas());
        if let Some(index) = studied.index_of(name).filter(|_| self.may_be_candidate(name)) {
            return Ok(studied[index].clone());
        }
        let resolver = self.vocabulary.genes()?;
        let gene = resolver.resolve(name);
        if gene.facts.locus.is_some_and(Locus::rules_out_lncrna) {
            refuse!("{} is not an lncRNA", gene.name);
        }
        let spellings = self.gene_spellings();
        let mut same = preferring(studied, spellings.spelled(name));
        if same.is_empty() {
            same = self.genes_meaning(&gene, resolver);
        }
        match &same[..] {
            [only] => Ok(only.clone()),
            [] if gene.facts.is_recognised() => Ok(gene.name),
            [] if name.starts_with("ENS") => {
                refuse!("no vocabulary has the id {name}; add a GTF with --gene-table")
            }
            _ => {
                let alike = spellings.alike(name, |name| self.pair_count(Entity::Lncrna, name));
                let alike = alike.into_iter().filter(|name| self.may_be_candidate(name));
                let near = [same, gene.candidates, resolver.suggest(name)].concat();
                Err(NotFound::new(Entity::Lncrna, name, near.into_iter().chain(alike)).into())
            }
        }
    }

    fn genes_meaning(&self, gene: &ResolvedGene, resolver: &GeneResolver) -> Vec<Text> {
        let same =
            self.gene_spellings().meaning(gene.identity, |name| resolver.resolve(name).identity);
        preferring(self.known.lncrnas(), same)
    }

    /// The data set's name for a gene: the gene's own, unless names are kept as written.
    pub(crate) fn name_in_data(
        &self,
        gene: &ResolvedGene,
        resolver: &GeneResolver,
    ) -> Option<Text> {
        let same = self.genes_meaning(gene, resolver);
        same.iter().find(|name| **name == gene.name).or(same.first()).cloned()
    }

    /// The same for a name that no vocabulary settles. `gene` is what the row resolved to.
    pub(crate) fn unlisted_name_in_data(
        &self,
        name: &str,
        gene: &ResolvedGene,
        resolver: &GeneResolver,
    ) -> Option<Text> {
        let as_lncrna = resolver.resolve(name);
        let is_meant = !as_lncrna.facts.is_recognised()
            && gene.rule != Rule::Date
            && !name.bytes().all(|byte| byte.is_ascii_digit());
        self.name_in_data(&as_lncrna, resolver).filter(|_| is_meant)
    }

    fn disease_spellings(&self) -> &Spellings {
        self.disease_spellings.get_or_init(|| {
            let rows = self.side.data.diseases.iter();
            let ids = rows.clone().filter_map(|row| Some((row.mesh_id.as_ref()?, &row.name)));
            let written = self.evidence().iter().map(|row| (&row.disease_as_written, &row.disease));
            Spellings::new(rows.map(|row| (&row.name, &row.name)).chain(ids).chain(written))
        })
    }

    pub(crate) fn gene_spellings(&self) -> &Spellings {
        self.lncrna_spellings.get_or_init(|| {
            let rows = self.lncrnas.values();
            let ids = rows.clone().filter_map(|row| Some((row.ensembl_id.as_ref()?, &row.name)));
            let written = self.evidence().iter().map(|row| (&row.lncrna_as_written, &row.lncrna));
            Spellings::new(rows.map(|row| (&row.name, &row.name)).chain(ids).chain(written))
        })
    }
}
