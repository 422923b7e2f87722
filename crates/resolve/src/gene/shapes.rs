//! Names that no table has as they stand: labelled, numbered, or several in one cell.

use lncast_core::{Locus, Names};

use super::{Context, GeneResolver, ResolvedGene, apart, shared_locus, symbol};
use crate::spelling::{LIST_SEPARATORS, is_number, parts, strip_prefix_in_any_case};
use crate::{Resolved, Rule};

impl GeneResolver {
    /// `whole` is the answer if no shape fits.
    pub(super) fn by_shape(
        &self,
        name: &str,
        context: Context,
        whole: ResolvedGene,
    ) -> ResolvedGene {
        if let Some(rest) =
            symbol::after_prefix(name).filter(|rest| !rest.starts_with(char::is_numeric))
        {
            return self.without_prefix(rest, whole);
        }
        let numbered = || {
            let has_second =
                self.catalog.bearers(&format!("{name}2")).any(|bearer| bearer.rule <= Rule::Alias);
            let unnumbered = name.to_ascii_uppercase().ends_with("AS") && !has_second;
            let first = self.only_lncrna(&format!("{name}1"), Rule::Unnumbered);
            first.filter(|first| unnumbered && first.name.ends_with("-AS1"))
        };
        let separators = ["///"].into_iter().chain(LIST_SEPARATORS);
        (self.only_lncrna(&format!("lnc-{name}"), Rule::Prefix))
            .or_else(numbered)
            .or_else(|| self.only_lncrna(&symbol::with_five_digits(name)?, Rule::Prefix))
            .or_else(|| self.only_lncrna(symbol::before_transcript(name)?, Rule::Transcript))
            .or_else(|| self.beside_its_id(name, context))
            .or_else(|| {
                separators.into_iter().find_map(|separator| self.listed(name, separator, context))
            })
            .or_else(|| self.compound(name))
            .or_else(|| self.only_lncrna(symbol::after_label(name)?, Rule::Prefix))
            .unwrap_or(whole)
    }

    /// R calls the second row of VIM `VIM.1`, which must not be taken for a gene `VIM1`. It also
    /// writes `NKX2.1` for NKX2-1, so a name that differs only in its separator wins.
    pub(super) fn repeated(&self, name: &str) -> Option<ResolvedGene> {
        let stem = symbol::before_repeat_number(name)?;
        let is_known_whole = match stem.ends_with(char::is_numeric) {
            true => self.catalog.bearers(name).next().is_some(),
            false => self.catalog.approved(&name.replace('.', "-")).is_some(),
        };
        let clone = || match self.catalog.best(stem, Context::AnyGene)[..] {
            [only] if stem.contains('.') && only.rule != Rule::Id => Some(only),
            _ => None,
        };
        let approved =
            self.catalog.approved(stem).or_else(|| self.catalog.approved(&stem.replace('.', "-")));
        let bearer = approved.or_else(clone).filter(|_| !is_known_whole)?;
        Some(self.found(bearer).by(Rule::Transcript))
    }

    fn without_prefix(&self, rest: &str, whole: ResolvedGene) -> ResolvedGene {
        let bare = self.resolve(rest);
        if !bare.facts.may_be_lncrna() {
            let protein = Resolved { candidates: vec![bare.name], ..whole.by(Rule::NotTheProtein) };
            return self.only_lncrna(rest, Rule::Prefix).unwrap_or(protein);
        }
        // `lncRNA-` only says what kind of gene follows, while `lnc-` is part of many names.
        let is_label = ["lncRNA", "long"].map(|label| strip_prefix_in_any_case(&whole.name, label));
        match bare.facts.is_recognised() {
            true => bare.by(Rule::Prefix),
            false if is_label.iter().any(Option::is_some) && !rest.contains(' ') => bare,
            false => Resolved { identity: bare.identity, ..whole },
        }
    }

    /// Such as `ENSG00000225783_MIAT`, `MIAT:ENSG00000225783` or TCGA's `SNHG7|84973`.
    fn beside_its_id(&self, name: &str, context: Context) -> Option<ResolvedGene> {
        let entrez = name.split_once('|').filter(|(_, id)| is_number(id));
        let ensembl = || {
            let id = name
                .split(['_', ':', '|', ' ', '-', '(', ')'])
                .find(|part| symbol::is_ensembl_id(part))?;
            let (before, after) = name.split_once(id)?;
            let other = if before.is_empty() { after } else { before };
            let other = other.trim_matches(|letter: char| !letter.is_alphanumeric());
            (!other.is_empty() && !other.contains("ENSG")).then_some((other, id))
        };
        let (symbol, id) = entrez.or_else(ensembl)?;
        let genes = [self.resolve_in(id, Context::AnyGene), self.resolve_in(symbol, context)];
        Some(genes.into_iter().find(|gene| gene.facts.is_recognised())?.by(Rule::Compound))
    }

    /// Such as `H19/MEG3`, whose parts name different genes. An array's probe for `MIR612///NEAT1`
    /// measures the lncRNA that hosts the small RNA.
    fn listed(&self, name: &str, separator: &str, context: Context) -> Option<ResolvedGene> {
        if !name.contains(&separator[..1]) {
            return None;
        }
        let parts: Vec<_> =
            parts(name, separator).into_iter().filter(|part| part.len() > 2).collect();
        if parts.len() < 2 {
            return None;
        }
        let genes: Vec<_> = parts.iter().map(|part| self.resolve_in(part, context)).collect();
        let is_lncrna = |gene: &ResolvedGene| gene.facts.locus == Some(Locus::Lncrna);
        let host = genes.iter().find(|gene| is_lncrna(gene));
        let first = host.unwrap_or(&genes[0]);
        let is_hosted =
            |gene: &ResolvedGene| host.is_some() && gene.facts.locus == Some(Locus::SmallRna);
        if genes.iter().all(|gene| gene.identity == first.identity || is_hosted(gene)) {
            return first.facts.is_recognised().then(|| first.clone().by(Rule::Compound));
        }
        let is_known =
            |gene: &ResolvedGene| gene.facts.is_recognised() || gene.rule == Rule::Ambiguous;
        let candidates = genes.iter().map(|gene| gene.name.clone()).collect::<Names>().to_vec();
        let mut several = Resolved { candidates, ..apart(name, Rule::Ambiguous) };
        if context == Context::AnyGene {
            several.facts.locus = shared_locus(genes.iter().map(|gene| gene.facts.locus));
        }
        (host.is_some() || genes.iter().all(is_known)).then_some(several)
    }

    /// Such as `HOX transcript (HOTAIR)`: the one lncRNA that the parts name.
    fn compound(&self, name: &str) -> Option<ResolvedGene> {
        let parts = name.split(['/', '(', ')', ';', '|']).map(str::trim);
        let parts = parts.filter(|part| part.len() > 2 && part.len() < name.len());
        let mut genes = parts.filter(|part| !is_number(part)).map(|part| self.resolve(part));
        let is_lncrna = |gene: &ResolvedGene| gene.facts.locus == Some(Locus::Lncrna);
        let first = genes.find(is_lncrna)?;
        let agree = genes.filter(is_lncrna).all(|other| other.identity == first.identity);
        agree.then(|| first.by(Rule::Compound))
    }

    fn only_lncrna(&self, name: &str, rule: Rule) -> Option<ResolvedGene> {
        let mut lncrnas =
            self.catalog.bearers(name).filter(|&bearer| self.catalog.is_lncrna(bearer));
        let first = lncrnas.next()?;
        lncrnas.all(|other| other.gene == first.gene).then(|| self.found(first).by(rule))
    }
}
