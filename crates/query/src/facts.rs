//! What is known of an lncRNA whatever the model: its locus, levels, fold changes and papers.

use std::collections::BTreeMap;

use anyhow::Result;
use lncast_artifact::schema::{Reason, Section};
use lncast_core::{Evidence, Feature, Gene, Locus, MeasurementKind, Names, Text};

use crate::Knowledge;
use crate::explain::{line, supported};

/// How far to each side a locus is shown, in bases.
const FLANK: u32 = 100_000;

impl Knowledge {
    pub fn facts(&self, lncrna: &Text) -> Result<Vec<Reason>> {
        let mut facts = self.locus(lncrna)?;
        let profiles = self.side.data.expression.iter().filter(|row| row.gene == *lncrna);
        for row in profiles {
            let level = |(tissue, &level): (&Text, _)| Reason {
                detail: Some(row.source.clone()),
                ..line(Section::Level, tissue, Some(level))
            };
            facts.extend(row.tissues.iter().zip(&row.levels).map(level));
        }
        let changes = self
            .measured(lncrna)
            .filter(|(feature, _)| feature.kind == MeasurementKind::FoldChange);
        facts.extend(changes.map(|(feature, position)| Reason {
            detail: Some(feature.source.clone()),
            ..line(Section::FoldChange, self.site(feature), Some(feature.measured[position]))
        }));
        facts.extend(self.papers_on(lncrna));
        facts.iter_mut().for_each(|fact| fact.lncrna = lncrna.clone());
        Ok(facts)
    }

    /// Each feature that has the lncRNA, with its position there.
    fn measured(&self, lncrna: &Text) -> impl Iterator<Item = (&Feature, usize)> {
        self.side
            .features()
            .iter()
            .filter_map(move |feature| Some((feature, feature.lncrnas.binary_search(lncrna).ok()?)))
    }

    /// The disease or the sample in which a feature was measured.
    fn site<'a>(&'a self, feature: &'a Feature) -> &'a Text {
        let sample =
            self.side.data.samples.iter().find(|row| Some(&row.sample) == feature.sample.as_ref());
        let words = sample.and_then(|row| row.words.as_ref());
        words
            .or(feature.sample.as_ref())
            .or(feature.disease.as_ref())
            .unwrap_or(&feature.measurement)
    }

    fn locus(&self, lncrna: &Text) -> Result<Vec<Reason>> {
        let resolver = self.vocabulary.genes()?;
        let id = resolver.resolve(lncrna).facts.ensembl_id;
        let own = resolver.genes().iter().find(|gene| id.is_some() && gene.ensembl_id == id);
        let Some(
            own @ Gene { chromosome: Some(chromosome), start: Some(start), end: Some(end), .. },
        ) = own
        else {
            return Ok(Vec::new());
        };
        let placed = |section, gene: &Gene, detail: String| Reason {
            start: gene.start,
            end: gene.end,
            detail: Some(detail.into()),
            ..line(
                section,
                &gene.symbol,
                Some(if gene.strand.as_deref() == Some("-") { -1.0 } else { 1.0 }),
            )
        };
        let (first, last) = (start.saturating_sub(FLANK), end + FLANK);
        let is_neighbour = |gene: &&Gene| {
            gene.start.is_some_and(|start| start <= last)
                && gene.end >= Some(first)
                && gene.chromosome == own.chromosome
                && gene.ensembl_id != id
                && matches!(gene.locus, Locus::ProteinCoding | Locus::Lncrna)
        };
        let mut neighbours = Vec::from_iter(resolver.genes().iter().filter(is_neighbour));
        neighbours.sort_by_key(|gene| (gene.start, &gene.symbol));
        let neighbours = neighbours
            .into_iter()
            .map(|gene| placed(Section::Neighbour, gene, gene.locus.to_string()));
        let hits = self.measured(lncrna).filter_map(|(feature, position)| {
            let at = feature.near.get(position)?.split_once(':')?.1.parse().ok();
            Some(Reason {
                start: at,
                end: at,
                detail: feature.words.get(position).cloned(),
                ..line(Section::GwasHit, self.site(feature), None)
            })
        });
        Ok([placed(Section::Locus, own, format!("chromosome {chromosome}"))]
            .into_iter()
            .chain(neighbours)
            .chain(hits)
            .collect())
    }

    /// Each once, the newest first.
    fn papers_on(&self, lncrna: &Text) -> Vec<Reason> {
        let mut papers = BTreeMap::<_, Vec<Evidence>>::new();
        for row in self.evidence_of_lncrna(lncrna).flatten() {
            row.pmid.into_iter().for_each(|pmid| papers.entry(pmid).or_default().push(row.clone()));
        }
        let paper = |(pmid, rows): (lncast_core::Pmid, Vec<Evidence>)| Reason {
            year: Some(pmid.year() as u32),
            detail: rows
                .iter()
                .find_map(|row| row.title.clone())
                .or_else(|| rows.iter().find_map(|row| row.sentence.clone())),
            ..supported(
                Section::Paper,
                &Names::from_iter(rows.iter().map(|row| row.disease.clone())).join("; "),
                None,
                &rows,
            )
        };
        papers.into_iter().rev().map(paper).collect()
    }
}
