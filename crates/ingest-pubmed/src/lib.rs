//! Reads the files that PubMed saves. They hold papers and no pairs: `resolve` mines those.

mod csv;
mod medline;
mod xml;

pub use csv::CSV;
pub use medline::MEDLINE;
pub use xml::{XML, parse_xml};

/// Ten times the literature on lncRNAs.
const MOST_PAPERS: usize = 1_500_000;

fn ensure_room(papers: &[lncast_core::Paper]) -> anyhow::Result<()> {
    anyhow::ensure!(
        papers.len() < MOST_PAPERS,
        "it has more than the limit of {MOST_PAPERS} papers"
    );
    Ok(())
}
