//! From a finding at a position or a coding gene to the lncRNAs around it.

use lncast_core::{Locus, Measurement};

use crate::{Genome, Span};

/// Over this many bases a finding fades to 1/e: about a block of linkage, or a shared promoter.
const POSITION_SCALE: f64 = 50_000.0;
const GENE_SCALE: f64 = 20_000.0;
const SCALES_REACHED: f64 = 3.0;
/// Linkage runs across the whole MHC, so nearness there singles out no gene.
const MHC: (&str, Span) = ("6", Span { start: 25_000_000, end: 34_000_000 });

/// What a finding is at.
pub enum Anchor<'a> {
    Position(&'a str, u32),
    /// By its approved symbol.
    Gene(&'a str),
}

impl<'a> Anchor<'a> {
    /// Such as `13:43883789` or `chr13:43883789`.
    pub fn position(text: &'a str) -> Option<Self> {
        let (chromosome, position) = text.split_once(':')?;
        let chromosome = match chromosome.trim_start_matches("chr") {
            "23" => "X",
            other => other,
        };
        Some(Self::Position(chromosome, position.parse().ok()?))
    }
}

impl Genome<'_> {
    /// The row once for each lncRNA near its anchor, or the reason why there is none.
    pub fn spread(
        &self,
        row: &Measurement,
        anchor: Anchor,
    ) -> Result<Vec<Measurement>, &'static str> {
        let what = row.words.as_ref().unwrap_or(&row.name);
        let (chromosome, span, scale, [at, what]) = match anchor {
            Anchor::Position(chromosome, at) => (
                chromosome,
                Span { start: at, end: at },
                POSITION_SCALE,
                ["holds".into(), what.to_string()],
            ),
            Anchor::Gene(symbol) => {
                let &(chromosome, span) = self.coding.get(symbol).ok_or("not a coding gene")?;
                (
                    chromosome,
                    span,
                    GENE_SCALE,
                    [String::from("overlaps"), format!("{symbol}, {what}")],
                )
            }
        };
        if chromosome == MHC.0 && span.distance(MHC.1) == 0 {
            return Err("in the MHC");
        }
        let nearby = Vec::from_iter(self.around(
            Locus::Lncrna,
            chromosome,
            span,
            (SCALES_REACHED * scale) as u32,
        ));
        let nearness = |distance: u32| (-f64::from(distance) / scale).exp();
        // A finding says less of each where many lncRNAs crowd, or one locus would fill a list.
        let crowding =
            nearby.iter().map(|&(_, distance)| nearness(distance)).sum::<f64>().max(1.0).sqrt();
        let rows = nearby.into_iter().map(|(lncrna, distance)| {
            let words = match distance {
                0 => format!("{at} {what}"),
                _ => format!("{} kb from {what}", distance.div_ceil(1000)),
            };
            Measurement {
                lncrna: Some(lncrna.id.clone()),
                value: row.value * nearness(distance) / crowding,
                words: Some(words.into()),
                ..row.clone()
            }
        });
        Some(Vec::from_iter(rows)).filter(|rows| !rows.is_empty()).ok_or("no lncRNA is near")
    }
}
