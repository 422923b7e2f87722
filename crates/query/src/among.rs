//! Which genes of the user's own list to test first.

use std::collections::hash_map::Entry;

use anyhow::Result;
use foldhash::HashMap;
use lncast_artifact::schema::{Prediction, RankedGene, Standing};
use lncast_core::words::count;
use lncast_core::{Disease, Locus, Names, Pair, Text};
use lncast_features::fold_change_words;
use lncast_gene_list::{GeneList, GeneRow};
use lncast_resolve::{GeneResolver, Rule};
use rayon::prelude::*;

use crate::comparisons::Comparisons;
use crate::fit::{PSEUDOGENE, joined};
use crate::unanswerable::refuse;
use crate::{Knowledge, Predictor, Question};

/// Up to this adjusted p, a change in the user's experiment counts for its gene.
const SIGNIFICANT: f64 = 0.05;
const IN_YOUR_DATA: &str = "in your data";

/// The user's own fold change in words, if it is part of the gene's score.
pub(crate) fn own_change(gene: &RankedGene) -> Option<&str> {
    gene.reasons.as_ref()?.split("; ").next().filter(|first| first.contains(IN_YOUR_DATA))
}

/// How a list was ranked, for a methods section.
pub fn list_in_words(genes: &[RankedGene], question: &Question) -> String {
    let limits = [
        question.max_padj.map(|limit| format!("an adjusted p of at most {limit}")),
        question
            .min_effect
            .map(|limit| format!("an absolute log2 fold change of at least {limit}")),
        question.direction.map(|way| format!("a change {way}")),
        question.max_papers.map(|limit| format!("at most {}", count(limit as usize, "paper"))),
    ];
    let limits = Vec::from_iter(limits.into_iter().flatten());
    let limits =
        if limits.is_empty() { String::new() } else { format!(", with {}", limits.join(" and ")) };
    let ranked = count(genes.iter().filter(|gene| gene.rank.is_some()).count(), "lncRNA");
    let changes = match genes.iter().any(|gene| own_change(gene).is_some()) {
        true => " Its significant fold changes added to the scores.",
        false => "",
    };
    format!(
        "The candidates were {ranked} from our own list of {}{limits}.{changes}",
        count(genes.len(), "row")
    )
}

/// With a `top`, leaves only the genes that rank so high.
pub fn keep_best(genes: &mut Vec<RankedGene>, top: Option<usize>) {
    genes.retain(|gene| top.is_none_or(|top| gene.rank.is_some_and(|rank| rank as usize <= top)));
}

impl Predictor {
    /// Accounts for every row of the list: the ranked candidates first, then the rest by status.
    /// Also says how the list was read.
    pub fn rank_among(
        &self,
        disease: &Disease,
        list: &GeneList,
        question: &Question,
    ) -> Result<(Vec<RankedGene>, Vec<String>)> {
        if let Some(cause) = list.lacks_padj.as_ref().filter(|_| question.max_padj.is_some()) {
            refuse!("a limit on adjusted p needs a column of them, and the list has {cause}");
        }
        if question.limits_effect()
            && list.rows.iter().all(|row| row.entry.log2_fold_change.is_none())
        {
            refuse!(
                "a limit on the effect or its direction needs a column of fold changes; name it with --effect-column"
            );
        }
        let resolver = self.knowledge.vocabulary.genes()?;
        let comparisons = Comparisons::new(list, disease, &self.knowledge)?;
        let unranked = |row| RankedGene {
            disease: disease.name.clone(),
            method: self.name.clone(),
            columns: list.columns.clone(),
            ..self.knowledge.identify(row, list.is_mouse, &comparisons, resolver, question)
        };
        let mut genes: Vec<_> = list.rows.par_iter().map(unranked).collect();

        let comparison = |row: usize| &list.rows[row].entry.comparison;
        let best_rows = best_rows(&genes, |row| comparisons.speaks_for_disease(comparison(row)));
        let significant = question.max_padj.unwrap_or(SIGNIFICANT).max(SIGNIFICANT);
        let change = |lncrna: &Text| {
            let row = best_rows[lncrna];
            let RankedGene { log2_fold_change, adjusted_p, .. } = genes[row];
            let counts =
                list.lacks_padj.is_some() || adjusted_p.is_some_and(|padj| padj <= significant);
            let log2 = log2_fold_change.filter(|&log2| {
                counts && log2 != 0.0 && comparisons.speaks_for_disease(comparison(row))
            })?;
            Some((
                log2,
                format!(
                    "{} {IN_YOUR_DATA}{}",
                    fold_change_words(log2),
                    comparisons.label(comparison(row))
                ),
            ))
        };
        let mut predictions =
            self.rank_listed(disease, best_rows.keys().cloned().collect(), change, question)?;
        let is_ranked = |pair: &Prediction| match pair.known {
            true => question.include_known,
            false => !question.exclude_related || pair.known_for_related.is_none(),
        };
        for (prediction, rank) in predictions.iter_mut().filter(|pair| is_ranked(pair)).zip(1..) {
            prediction.rank = rank;
        }
        let predictions: HashMap<_, _> =
            predictions.iter().map(|pair| (&pair.lncrna, pair)).collect();
        for (row, gene) in
            genes.iter_mut().enumerate().filter(|(_, gene)| gene.status == Standing::New)
        {
            let (pair, best_row) = (predictions[&gene.lncrna], best_rows[&gene.lncrna]);
            if row != best_row && is_ranked(pair) {
                gene.status = Standing::Duplicate;
                gene.note =
                    Some(format!("ranked from line {}", list.rows[best_row].entry.line).into());
                continue;
            }
            gene.rank = is_ranked(pair).then_some(pair.rank);
            (gene.score, gene.chance, gene.specificity) =
                (Some(pair.score), pair.chance, pair.specificity);
            gene.known_for_related = pair.known_for_related.clone();
            let is_said =
                |note: &Text| pair.note.as_ref().is_some_and(|said| said.contains(&**note));
            gene.note = joined(
                gene.note.take().filter(|note| !is_said(note)).into_iter().chain(pair.note.clone()),
            );
            gene.reasons = pair.reasons.clone();
            gene.status = match pair.known_for_related {
                _ if pair.known => Standing::Known,
                Some(_) => Standing::KnownForRelated,
                None => Standing::New,
            };
        }
        genes.sort_by_key(|gene| (gene.rank.unwrap_or(u32::MAX), gene.status));
        Ok((genes, list.remarks.iter().cloned().chain(comparisons.remark()).collect()))
    }

    /// Added lncRNAs change every score of a model that has no weights of its own. So it scores the
    /// studied ones as `rank` does, and the others after them.
    fn rank_listed(
        &self,
        disease: &Disease,
        lncrnas: Names,
        change: impl Fn(&Text) -> Option<(f64, String)>,
        question: &Question,
    ) -> Result<Vec<Prediction>> {
        let studied = self.knowledge.known.lncrnas();
        let comes_first =
            |name: &Text| self.model.has_weights() || studied.index_of(name).is_some();
        let (first, rest): (Vec<_>, Vec<_>) = lncrnas.iter().cloned().partition(comes_first);
        let mut predictions = Vec::new();
        for group in [first, rest].iter().filter(|group| !group.is_empty()) {
            let fit = self.fit_with(std::slice::from_ref(disease), group)?;
            let (index, whole) =
                (fit.disease_index(disease), Question { top: None, ..question.clone() });
            let indices = group.iter().map(|name| fit.lncrna_index(name));
            let (mut own, mut findings) = (Vec::new(), HashMap::default());
            for (name, lncrna) in group.iter().zip(indices.clone()) {
                if let Some((log2, words)) = change(name)
                    && let Some(effect) =
                        fit.fitted.own_effect(Pair { disease: index, lncrna }, log2)
                {
                    own.push((lncrna, effect));
                    findings.insert(name, words);
                }
            }
            let mut ranked =
                fit.ranked_among(index, &fit.scores(&[index])[0], &own, indices, &whole);
            for gene in &mut ranked {
                if let Some(hers) = findings.get(&gene.lncrna) {
                    gene.reasons = joined([&**hers].into_iter().chain(gene.reasons.as_deref()));
                }
            }
            if !self.model.ranks_by_measurements() {
                ranked.sort_by_cached_key(|gene| !fit.knows_lncrna(fit.lncrna_index(&gene.lncrna)));
            }
            predictions.append(&mut ranked);
        }
        Ok(predictions)
    }
}

/// For each candidate, its row that speaks for the disease, with the lowest adjusted p, and then the
/// largest effect.
fn best_rows(
    genes: &[RankedGene],
    speaks_for_disease: impl Fn(usize) -> bool,
) -> HashMap<Text, usize> {
    let weakness = |row: usize| {
        (
            !speaks_for_disease(row),
            genes[row].adjusted_p.unwrap_or(f64::MAX),
            -genes[row].log2_fold_change.map_or(0.0, f64::abs),
        )
    };
    let mut best = HashMap::default();
    for (row, gene) in genes.iter().enumerate().filter(|(_, gene)| gene.status == Standing::New) {
        match best.entry(gene.lncrna.clone()) {
            Entry::Occupied(mut kept) if weakness(row) < weakness(*kept.get()) => {
                _ = kept.insert(row)
            }
            entry => _ = entry.or_insert(row),
        }
    }
    best
}

impl Knowledge {
    /// The row under the data set's name for its gene. A candidate's status is `New` for now.
    fn identify(
        &self,
        row: &GeneRow,
        is_mouse: bool,
        comparisons: &Comparisons,
        resolver: &GeneResolver,
        question: &Question,
    ) -> RankedGene {
        let GeneRow { entry, gene } = row;
        let written = entry.names.first();
        // The evidence knows many lncRNAs by names that no vocabulary has.
        let own_name = match gene.facts.is_recognised() {
            true => self.name_in_data(gene, resolver),
            false if is_mouse => None,
            false => {
                entry.names.iter().find_map(|name| self.unlisted_name_in_data(name, gene, resolver))
            }
        };
        let is_studied =
            own_name.as_ref().is_some_and(|name| self.known.lncrnas().index_of(name).is_some());
        let locus = gene
            .facts
            .locus_of_id
            .or(gene.facts.locus)
            .or(entry.locus.filter(|_| !is_mouse && written.is_some()));
        let status = match locus {
            Some(Locus::Lncrna) => Standing::New,
            Some(Locus::Pseudogene) if is_studied && !is_mouse || question.include_pseudogenes => {
                Standing::New
            }
            Some(Locus::Pseudogene) => Standing::Pseudogene,
            Some(Locus::Other) if is_studied => Standing::New,
            Some(_) => Standing::NotLncrna,
            None if own_name.is_some() => Standing::New,
            None => Standing::Unrecognised,
        };
        let note = match (status, gene.rule) {
            (Standing::New, Rule::MouseSymbol) => {
                Some("the human counterpart of a mouse gene".into())
            }
            (Standing::New, _) if locus == Some(Locus::Pseudogene) => Some(PSEUDOGENE.into()),
            (Standing::Unrecognised, _) => doubt(row, is_mouse, resolver),
            _ => None,
        };
        let lncrna =
            own_name.filter(|_| status == Standing::New).unwrap_or_else(|| gene.name.clone());
        let papers = (status == Standing::New).then(|| self.papers(&lncrna));
        // Another disease's numbers pass no limit.
        let own = |number: Option<f64>| {
            number.filter(|_| comparisons.speaks_for_disease(&entry.comparison))
        };
        let is_filtered = !question.admits(own(entry.log2_fold_change), own(entry.padj))
            || question.max_papers.is_some_and(|most| papers > Some(most));
        RankedGene {
            lncrna,
            papers,
            status: if is_filtered { Standing::Filtered } else { status },
            note: note.map(Text::from),
            line: entry.line,
            cells: entry.cells.clone(),
            as_written: written.cloned(),
            ensembl_id: gene.facts.ensembl_id.clone(),
            log2_fold_change: entry.log2_fold_change.filter(|effect| effect.is_finite()),
            adjusted_p: entry.padj,
            ..RankedGene::default()
        }
    }
}

/// Why a row is not recognised, or what it may have meant.
fn doubt(
    GeneRow { entry, gene }: &GeneRow,
    is_mouse: bool,
    resolver: &GeneResolver,
) -> Option<String> {
    let Some(written) = entry.names.first() else { return Some("the row names no gene".into()) };
    if gene.rule == Rule::Date {
        return Some(
            "a date: a spreadsheet may have changed a symbol such as MARCH1 or SEPT2".into(),
        );
    }
    if is_mouse || resolver.is_of_other_species(written) {
        return Some("a mouse or other animal's gene without a known human counterpart".into());
    }
    if !gene.candidates.is_empty() {
        return Some(format!("may be {}", gene.candidates.join(" or ")));
    }
    let near = resolver.suggest(written);
    (!near.is_empty()).then(|| format!("did you mean {}?", near.join(" or ")))
}
