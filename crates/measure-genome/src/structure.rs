//! An lncRNA's build and its neighbours, which are the same for every disease.

use lncast_core::{Locus, Measurement, MeasurementKind, Text};

use crate::{Genome, Located, SOURCE};

/// A gene this much longer than its transcripts has introns.
const SPLICED: f64 = 1.05;
/// Beyond this many bases, one gene desert is like another.
const FARTHEST_CODING_GENE: u32 = 200_000;

impl Genome<'_> {
    /// Rows for every lncRNA of the annotation, under its Ensembl id.
    pub fn measurements(&self) -> Vec<Measurement> {
        use MeasurementKind::{Level, Score};
        let source = Text::from(SOURCE);
        let names = [
            ("gene span in kb", Level),
            ("transcript length in kb", Level),
            ("kb to the next coding gene", Level),
            ("spliced", Score),
            ("host of a small RNA", Score),
            ("within a coding gene, on its strand", Score),
        ]
        .map(|(name, kind)| (Text::from(name), kind));
        let mut rows = Vec::new();
        for ((_, chromosome), track) in
            self.tracks.iter().filter(|((locus, _), _)| *locus == Locus::Lncrna)
        {
            for &Located { gene, id, span } in &track.genes {
                let shares_strand = |locus| {
                    f64::from(
                        self.around(locus, chromosome, span, 0)
                            .any(|(other, _)| other.gene.strand == gene.strand),
                    )
                };
                let coding =
                    self.around(Locus::ProteinCoding, chromosome, span, FARTHEST_CODING_GENE);
                let to_coding =
                    coding.map(|(_, distance)| distance).min().unwrap_or(FARTHEST_CODING_GENE);
                let (bases, transcript) =
                    (f64::from(span.length()), gene.transcript_length.map(f64::from));
                let values = [
                    Some(bases / 1e3),
                    transcript.map(|length| length / 1e3),
                    Some(f64::from(to_coding) / 1e3),
                    transcript.map(|length| f64::from(bases > SPLICED * length)),
                    Some(shares_strand(Locus::SmallRna)),
                    Some(shares_strand(Locus::ProteinCoding)),
                ];
                rows.extend(names.iter().zip(values).filter_map(|((name, kind), value)| {
                    Some(Measurement {
                        name: name.clone(),
                        kind: *kind,
                        lncrna: Some(id.clone()),
                        value: value?,
                        source: source.clone(),
                        ..Measurement::default()
                    })
                }));
            }
        }
        rows
    }
}
