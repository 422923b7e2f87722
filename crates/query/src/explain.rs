//! Why a pair has its score, and the evidence that lies near it.

use std::collections::BTreeSet;

use anyhow::Result;
use lncast_artifact::schema::{RankedGene, Reason, Section};
use lncast_core::words::{count, grouped};
use lncast_core::{Disease, DiseaseIndex, Evidence, Grade, LncrnaIndex, Pair, Pmid, Text};

use crate::among::own_change;
use crate::fit::{Fit, says_general};
use crate::{Knowledge, Predictor, Question};

/// How many similar diseases, miRNAs and co-expressed lncRNAs are given.
const MOST_ITEMS: usize = 8;
const LEAST_CORRELATION: f64 = 0.5;
const NOT_CAUSATION: &str = "A score predicts what will be reported, not what causes the disease.";

const NOT_PROOF: &str =
    "Measurements point to an lncRNA. They do not show that it causes the disease.";

impl Predictor {
    /// The rank is that which the pair has in the answer to `question`.
    pub fn explain(
        &self,
        disease: &Disease,
        lncrna: &Text,
        question: &Question,
    ) -> Result<Vec<Reason>> {
        let fit = self.fit_with(
            std::slice::from_ref(disease),
            &[self.further_candidates(question), vec![lncrna.clone()]].concat(),
        )?;
        let pair = Pair { disease: fit.disease_index(disease), lncrna: fit.lncrna_index(lncrna) };
        let knowledge = &*self.knowledge;
        let reported = knowledge.evidence_of_pair(&disease.name, lncrna).iter().map(|row| Reason {
            detail: row.sentence.clone(),
            ..supported(Section::Known, &row.source, None, std::slice::from_ref(row))
        });
        let (figures, mut cautions) = figures(&fit, pair, question, self.horizon());
        cautions.extend(self.untested_in(disease).map(Text::from));
        let in_animals =
            knowledge.in_other_species(&disease.name, lncrna).iter().map(|row| Reason {
                pmids: newest_first(row.pmid.into_iter()),
                detail: row.sentence.clone(),
                text_mined: Some(row.text_mined),
                ..line(Section::OtherSpecies, &row.species, None)
            });
        let mut reasons: Vec<_> = reported.chain(in_animals).chain(figures).collect();
        reasons.extend(similar_diseases(knowledge, &fit, pair));
        reasons.extend(shared_mirnas(knowledge, disease, lncrna));
        reasons.extend(coexpressed(knowledge, &fit, pair));
        reasons.extend(knowledge.facts(lncrna)?);
        reasons.extend(
            cautions.into_iter().map(|caution| worded(Section::Caution, "caution", None, &caution)),
        );
        for reason in &mut reasons {
            (reason.disease, reason.lncrna) = (disease.name.clone(), lncrna.clone());
            reason.method = self.name.clone();
        }
        Ok(reasons)
    }
}

/// Gives an explanation the score and the rank that its lncRNA has in the user's own list.
pub fn place_in_list(reasons: &mut Vec<Reason>, list: &[RankedGene]) -> Option<()> {
    let position = reasons.iter().position(|reason| reason.section == Section::Score)?;
    let score = reasons[position].clone();
    let gene = list.iter().find(|gene| {
        gene.rank.is_some()
            && (&gene.disease, &gene.lncrna, &gene.method)
                == (&score.disease, &score.lncrna, &score.method)
    })?;
    let figure = |section, item: &str, value: Option<f64>, detail: Option<String>| Reason {
        section,
        item: item.into(),
        value,
        detail: detail.map(Text::from),
        ..score.clone()
    };
    let ranked = count(list.iter().filter(|gene| gene.rank.is_some()).count(), "candidate");
    let mut figures = vec![
        figure(Section::Score, "score", gene.score, None),
        figure(
            Section::Score,
            "rank",
            gene.rank.map(f64::from),
            Some(format!("of {ranked} in your list")),
        ),
    ];
    let chance =
        reasons.iter().find(|reason| reason.section == Section::Score && &*reason.item == "chance");
    figures.extend(chance.map(|chance| Reason { value: gene.chance, ..chance.clone() }));
    if let Some(finding) = own_change(gene) {
        figures.push(figure(
            Section::Contribution,
            "your experiment",
            Some(gene.score? - score.value?),
            Some(finding.into()),
        ));
        // Her experiment ties it to the disease.
        reasons.retain(|reason| {
            reason.section != Section::Caution || !says_general(reason.detail.as_deref())
        });
    }
    reasons.retain(|reason| reason.section != Section::Score);
    reasons.splice(position..position, figures);
    Some(())
}

pub(crate) fn line(section: Section, item: &str, value: Option<f64>) -> Reason {
    Reason { section, item: item.into(), value, ..Reason::default() }
}

fn worded(section: Section, item: &str, value: Option<f64>, detail: &str) -> Reason {
    Reason { detail: Some(detail.into()), ..line(section, item, value) }
}

pub(crate) fn supported(
    section: Section,
    item: &str,
    value: Option<f64>,
    rows: &[Evidence],
) -> Reason {
    let directions: BTreeSet<_> = rows.iter().filter_map(|row| row.direction).collect();
    Reason {
        pmids: newest_first(rows.iter().filter_map(|row| row.pmid)),
        grade: rows.iter().map(|row| row.grade).max().filter(|&grade| grade != Grade::Ungraded),
        text_mined: (!rows.is_empty()).then(|| rows.iter().all(Evidence::is_text_mined)),
        direction: directions.first().copied().filter(|_| directions.len() == 1),
        ..line(section, item, value)
    }
}

fn newest_first(pmids: impl Iterator<Item = Pmid>) -> Vec<Text> {
    BTreeSet::from_iter(pmids).iter().rev().map(|pmid| pmid.to_string().into()).collect()
}

/// The score with its rank, chance and parts; and the cautions that go with them.
fn figures(
    fit: &Fit,
    pair: Pair,
    question: &Question,
    horizon: Option<&str>,
) -> (Vec<Reason>, Vec<Text>) {
    let (row, candidates, ties) = fit.ranked_pair(pair, question);
    let mut reasons = vec![line(Section::Score, "score", Some(row.score))];
    if !row.known {
        let ties = if ties > 0 { format!(", tied with {}", grouped(ties)) } else { String::new() };
        let among = format!("of {}{ties}", count(candidates, "candidate"));
        reasons.push(worded(Section::Score, "rank", Some(row.rank.into()), &among));
    }
    if let Some(horizon) = horizon.filter(|_| row.chance.is_some()) {
        reasons.push(worded(Section::Score, "chance", row.chance, horizon));
    }
    let parts = fit.fitted.contributions(pair);
    for part in &parts {
        reasons.push(Reason {
            detail: part.finding.clone(),
            ..line(Section::Contribution, &part.name, Some(part.value))
        });
    }
    if parts.is_empty() {
        let whole = "this method does not split its score";
        reasons.push(worded(Section::Contribution, &fit.method.label(), Some(row.score), whole));
    }
    let caution = if fit.specific(pair.disease).is_some() { NOT_PROOF } else { NOT_CAUSATION };
    let related = row.known_for_related.filter(|_| !row.known).map(|diseases| {
        format!("Already known for a broader or narrower disease: {diseases}").into()
    });
    (reasons, row.note.into_iter().chain(related).chain([caution.into()]).collect())
}

/// The strongest of `items`, which come in the order of their names.
fn strongest<T>(items: impl Iterator<Item = (f64, T)>) -> Vec<(f64, T)> {
    let mut items: Vec<_> = items.collect();
    items.sort_by(|a, b| b.0.total_cmp(&a.0));
    items.truncate(MOST_ITEMS);
    items
}

/// The lncRNA's known diseases that are most like this one.
fn similar_diseases(
    knowledge: &Knowledge,
    fit: &Fit,
    Pair { disease, lncrna }: Pair,
) -> Vec<Reason> {
    let mut wang = vec![0.0; fit.known.diseases().len()];
    fit.features.wang_rows().write_row(disease.row(), &mut wang);
    let others =
        fit.known.diseases_of(lncrna).filter(|&other| other != disease && wang[other.row()] > 0.0);
    let reason = |(similarity, other): (f64, DiseaseIndex)| {
        let name = &fit.known.diseases()[other.row()];
        let rows = knowledge.evidence_of_pair(name, &fit.known.lncrnas()[lncrna.column()]);
        Reason {
            detail: fit.hierarchy.are_related(disease, other).then(|| "broader or narrower".into()),
            ..supported(Section::SimilarDisease, name, Some(similarity), rows)
        }
    };
    strongest(others.map(|other| (wang[other.row()], other))).into_iter().map(reason).collect()
}

/// The lncRNA's miRNA partners that most papers report in the disease.
fn shared_mirnas(knowledge: &Knowledge, disease: &Disease, lncrna: &Text) -> Vec<Reason> {
    let side = &knowledge.side.data;
    let reports: Vec<_> =
        side.mirna_disease.iter().filter(|row| row.disease == disease.name).collect();
    let partners =
        side.lncrna_mirna.iter().filter(|row| row.lncrna == *lncrna).map(|row| &row.mirna);
    let shared = BTreeSet::from_iter(partners).into_iter().filter_map(|mirna| {
        let rows = reports.iter().filter(|row| row.mirna == *mirna);
        let pmids = newest_first(rows.clone().filter_map(|report| report.pmid));
        let weight = pmids.len() as f64;
        (rows.count() > 0)
            .then(|| (weight, Reason { pmids, ..line(Section::SharedMirna, mirna, None) }))
    });
    strongest(shared).into_iter().map(|(_, reason)| reason).collect()
}

/// The disease's known lncRNAs whose expression across tissues is most like this one's.
fn coexpressed(knowledge: &Knowledge, fit: &Fit, Pair { disease, lncrna }: Pair) -> Vec<Reason> {
    let expression = fit.features.expression();
    let correlated =
        fit.known.lncrnas_of(disease).filter(|&other| other != lncrna).filter_map(|other| {
            let products = expression
                .of(lncrna.column())?
                .iter()
                .zip(expression.of(other.column())?)
                .map(|(a, b)| a * b);
            Some((products.sum::<f64>(), other))
        });
    let reason = |(correlation, other): (f64, LncrnaIndex)| {
        let name = &fit.known.lncrnas()[other.column()];
        let rows = knowledge.evidence_of_pair(&fit.known.diseases()[disease.row()], name);
        supported(Section::Coexpressed, name, Some(correlation), rows)
    };
    strongest(correlated.filter(|entry| entry.0 >= LEAST_CORRELATION))
        .into_iter()
        .map(reason)
        .collect()
}
