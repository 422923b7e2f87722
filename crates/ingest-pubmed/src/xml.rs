//! PubMed's XML, as EFetch and the annual baseline give it, streamed one record at a time.

use std::io::BufRead;
use std::mem::take;

use anyhow::{Context, Result, bail, ensure};
use lncast_core::{Mention, Paper, Pmid, Text};
use lncast_ingest::{Layout, Output, Source};
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event;

/// Formulas in abstracts nest deepest.
const MAX_DEPTH: usize = 64;

pub const XML: Source<Mention> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "PubMed's XML",
    expects: "a `PubmedArticleSet`",
    example: "<PubmedArticleSet>\n<PubmedArticle><MedlineCitation><PMID Version=\"1\">1001</PMID>\n\
        <Article><ArticleTitle><i>H19</i> is raised in glioma &amp; sepsis.</ArticleTitle></Article>\n\
        </MedlineCitation></PubmedArticle>\n</PubmedArticleSet>\n",
    layout: Layout::Text { recognises: |head| head.contains("<PubmedArticleSet"), read },
};

/// An element, known by its whole path: a record also holds the ids of the papers that it cites.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Set,
    Record,
    Citation,
    /// Any element on the way from a citation to its fields.
    Group,
    Id,
    Title,
    AbstractText,
    Type,
    Heading,
    Elsewhere,
}

impl Place {
    fn of(parent: Option<Self>, element: &str) -> Self {
        match (parent, element) {
            (None, "PubmedArticleSet") => Self::Set,
            (Some(Self::Set), "PubmedArticle" | "PubmedBookArticle") => Self::Record,
            (Some(Self::Record), "MedlineCitation" | "BookDocument") => Self::Citation,
            (Some(Self::Citation), "PMID") => Self::Id,
            (Some(Self::Citation | Self::Group), element) => match element {
                "Article"
                | "Abstract"
                | "PublicationTypeList"
                | "MeshHeadingList"
                | "MeshHeading" => Self::Group,
                "ArticleTitle" => Self::Title,
                "AbstractText" => Self::AbstractText,
                "PublicationType" => Self::Type,
                "DescriptorName" => Self::Heading,
                _ => Self::Elsewhere,
            },
            _ => Self::Elsewhere,
        }
    }

    fn is_field(self) -> bool {
        matches!(self, Self::Id | Self::Title | Self::AbstractText | Self::Type | Self::Heading)
    }
}

fn read(input: &mut dyn BufRead, out: &mut Output<Mention>) -> Result<()> {
    out.papers = parse_xml(input, &out.source())?;
    Ok(())
}

/// Fails unless the set is whole.
pub fn parse_xml(input: &mut dyn BufRead, source: &Text) -> Result<Vec<Paper>> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(input), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut papers, mut path, mut paper, mut text) =
        (Vec::new(), Vec::new(), Paper::default(), String::new());
    loop {
        buffer.clear();
        let event = reader
            .read_event_into(&mut buffer)
            .with_context(|| format!("record {}", papers.len() + 1))?;
        let is_in_field = || path.iter().any(|place: &Place| place.is_field());
        match event {
            Event::Start(element) => {
                ensure!(path.len() < MAX_DEPTH, "it nests deeper than the limit of {MAX_DEPTH}");
                path.push(Place::of(path.last().copied(), element.name().as_ref()));
            }
            Event::Text(part) if is_in_field() => text.push_str(&part),
            Event::CData(part) if is_in_field() => text.push_str(&part),
            Event::GeneralRef(entity) if is_in_field() => match entity.resolve_char_ref()? {
                Some(letter) => text.push(letter),
                None => text.push_str(resolve_predefined_entity(&entity).unwrap_or(" ")),
            },
            Event::End(_) => match path.pop() {
                Some(Place::Set) => return Ok(papers),
                Some(Place::Record) => {
                    crate::ensure_room(&papers)?;
                    papers.push(Paper {
                        source: source.clone(),
                        line: papers.len() as u32 + 1,
                        ..take(&mut paper)
                    });
                }
                Some(field) if field.is_field() => {
                    add_field(field, take(&mut text).trim(), &mut paper)?
                }
                _ => {}
            },
            Event::Eof => bail!("it is cut off in record {}", papers.len() + 1),
            _ => {}
        }
    }
}

fn add_field(field: Place, text: &str, paper: &mut Paper) -> Result<()> {
    match field {
        Place::Id => {
            paper.pmid =
                Pmid(text.parse().ok().with_context(|| format!("`{text}` is no PubMed ID"))?)
        }
        Place::Title => paper.title = text.into(),
        Place::Type => paper.types.push(text.into()),
        Place::Heading => paper.headings.push(text.into()),
        _ => {
            paper.summary = Some(
                paper
                    .summary
                    .as_ref()
                    .map_or(text.into(), |before| format!("{before} {text}").into()),
            )
        }
    }
    Ok(())
}
