//! What an lncRNA's place in the genome says of it, and which lncRNAs lie near a finding.

mod nearby;
mod structure;

use std::collections::BTreeMap;

use lncast_core::{Gene, Locus, Text};

pub use nearby::Anchor;

pub const SOURCE: &str = "genome";

/// A stretch of a chromosome, with both ends.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// 0 where the two overlap.
    fn distance(self, other: Self) -> u32 {
        self.start.saturating_sub(other.end).max(other.start.saturating_sub(self.end))
    }

    fn length(self) -> u32 {
        self.end.saturating_sub(self.start) + 1
    }
}

struct Located<'a> {
    gene: &'a Gene,
    id: &'a Text,
    span: Span,
}

/// The genes of one biotype on one chromosome, by their starts.
#[derive(Default)]
struct Track<'a> {
    genes: Vec<Located<'a>>,
    /// For each gene, the last base that it or any before it covers.
    covered: Vec<u32>,
}

impl<'a> Track<'a> {
    /// The genes within `reach` of a span, each with its distance.
    fn around(&self, span: Span, reach: u32) -> impl Iterator<Item = (&Located<'a>, u32)> {
        let first = self.covered.partition_point(|&end| end.saturating_add(reach) < span.start);
        let genes = self.genes[first..]
            .iter()
            .take_while(move |other| other.span.start <= span.end.saturating_add(reach));
        genes
            .map(move |other| (other, other.span.distance(span)))
            .filter(move |&(_, distance)| distance <= reach)
    }
}

/// The genes that have an Ensembl id and coordinates.
pub struct Genome<'a> {
    tracks: BTreeMap<(Locus, &'a str), Track<'a>>,
    coding: BTreeMap<&'a str, (&'a str, Span)>,
}

impl<'a> Genome<'a> {
    pub fn new(genes: &'a [Gene]) -> Self {
        let (mut tracks, mut coding) = (BTreeMap::<_, Track>::new(), BTreeMap::new());
        for gene in genes {
            let (Some(id), Some(chromosome), Some(start), Some(end)) =
                (&gene.ensembl_id, &gene.chromosome, gene.start, gene.end)
            else {
                continue;
            };
            let span = Span { start, end };
            tracks.entry((gene.locus, &**chromosome)).or_default().genes.push(Located {
                gene,
                id,
                span,
            });
            if gene.locus == Locus::ProteinCoding {
                coding.insert(&*gene.symbol, (&**chromosome, span));
            }
        }
        for Track { genes, covered } in tracks.values_mut() {
            genes.sort_by_key(|located| (located.span.start, located.id));
            covered.extend(genes.iter().scan(0, |last, located| {
                *last = located.span.end.max(*last);
                Some(*last)
            }));
        }
        Self { tracks, coding }
    }

    fn around(
        &self,
        locus: Locus,
        chromosome: &'a str,
        span: Span,
        reach: u32,
    ) -> impl Iterator<Item = (&Located<'a>, u32)> {
        self.tracks
            .get(&(locus, chromosome))
            .into_iter()
            .flat_map(move |track| track.around(span, reach))
    }
}
