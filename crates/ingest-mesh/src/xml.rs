//! NLM's descriptor XML, streamed one record at a time.

use std::io::BufRead;
use std::mem::take;

use anyhow::{Context, Result, bail, ensure};
use lncast_core::{Descriptor, Text};
use lncast_ingest::{Layout, Output, Source};
use lncast_table::{MAX_BYTES, limited};
use quick_xml::events::{BytesStart, Event};

use crate::NOT_A_DISEASE;

/// Far deeper than NLM's files nest.
const MAX_DEPTH: usize = 64;

pub const XML: Source<Descriptor> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "MeSH descriptor XML",
    expects: "a `DescriptorRecordSet`",
    example: "<DescriptorRecordSet>\n<DescriptorRecord><DescriptorUI>D009369</DescriptorUI>\n\
              <DescriptorName><String>Neoplasms</String></DescriptorName>\n\
              <TreeNumberList><TreeNumber>C04</TreeNumber></TreeNumberList>\n\
              </DescriptorRecord>\n</DescriptorRecordSet>\n",
    layout: Layout::Text { recognises: |head| head.contains("<DescriptorRecordSet"), read },
};

/// An element, known by its whole path: a record also holds the ids and names of other records.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Set,
    Record,
    Id,
    Name,
    Heading,
    TreeNumbers,
    TreeNumber,
    Concepts,
    Concept,
    Terms,
    Term,
    TermText,
    Elsewhere,
}

impl Place {
    fn of(parent: Option<Self>, element: &str) -> Self {
        match (parent, element) {
            (None, "DescriptorRecordSet") => Self::Set,
            (Some(Self::Set), "DescriptorRecord") => Self::Record,
            (Some(Self::Record), "DescriptorUI") => Self::Id,
            (Some(Self::Record), "DescriptorName") => Self::Name,
            (Some(Self::Name), "String") => Self::Heading,
            (Some(Self::Record), "TreeNumberList") => Self::TreeNumbers,
            (Some(Self::TreeNumbers), "TreeNumber") => Self::TreeNumber,
            (Some(Self::Record), "ConceptList") => Self::Concepts,
            (Some(Self::Concepts), "Concept") => Self::Concept,
            (Some(Self::Concept), "TermList") => Self::Terms,
            (Some(Self::Terms), "Term") => Self::Term,
            (Some(Self::Term), "String") => Self::TermText,
            _ => Self::Elsewhere,
        }
    }
}

#[derive(Default)]
struct Parser {
    line: u32,
    path: Vec<Place>,
    text: String,
    record: Descriptor,
    record_line: u32,
    in_preferred_concept: bool,
}

fn read(input: &mut dyn BufRead, out: &mut Output<Descriptor>) -> Result<()> {
    let mut parser = Parser { line: 1, ..Parser::default() };
    parser.run(input, out).with_context(|| format!("line {}", parser.line))
}

impl Parser {
    fn run(&mut self, input: &mut dyn BufRead, out: &mut Output<Descriptor>) -> Result<()> {
        // A buffer of a known type saves a dynamic call for each tag.
        let mut reader =
            quick_xml::Reader::from_reader(std::io::BufReader::new(limited(input, MAX_BYTES)));
        let mut buffer = Vec::new();
        loop {
            let place = self.path.last();
            let wants_text = matches!(
                place,
                Some(Place::Id | Place::Heading | Place::TreeNumber | Place::TermText)
            );
            match reader.read_event_into(&mut buffer)? {
                Event::Start(element) => self.open(&element)?,
                Event::End(_) => self.close(out)?,
                Event::Text(text) if wants_text => self.text.push_str(&text),
                Event::CData(text) if wants_text => self.text.push_str(&text),
                Event::GeneralRef(name) if wants_text => {
                    self.text.push_str(&quick_xml::escape::unescape(&format!("&{};", &*name))?);
                }
                Event::Eof if self.path.is_empty() => return Ok(()),
                Event::Eof => bail!("the file is cut off before `</DescriptorRecordSet>`"),
                _ => {}
            }
            self.line += buffer.iter().filter(|&&byte| byte == b'\n').count() as u32;
            buffer.clear();
        }
    }

    fn open(&mut self, element: &BytesStart) -> Result<()> {
        ensure!(self.path.len() < MAX_DEPTH, "elements nest deeper than the limit of {MAX_DEPTH}");
        let place = Place::of(self.path.last().copied(), element.name().0);
        match place {
            Place::Record => self.record_line = self.line,
            Place::Concept => {
                let preferred = element.try_get_attribute("PreferredConceptYN")?;
                self.in_preferred_concept =
                    preferred.is_none_or(|attribute| attribute.value == "Y");
            }
            _ => {}
        }
        self.path.push(place);
        Ok(())
    }

    fn close(&mut self, out: &mut Output<Descriptor>) -> Result<()> {
        let (record, text) = (&mut self.record, self.text.trim());
        match self.path.pop() {
            Some(Place::Id) => record.id = text.into(),
            Some(Place::Heading) => record.heading = text.into(),
            Some(Place::TreeNumber) if Descriptor::is_disease_branch(text) => {
                record.tree_numbers.push(text.into());
            }
            Some(Place::TermText) if self.in_preferred_concept => record.terms.push(text.into()),
            Some(Place::TermText) => record.other_terms.push(Text::from(text)),
            Some(Place::Record) => finish(take(record), self.record_line, out)?,
            _ => {}
        }
        self.text.clear();
        Ok(())
    }
}

fn finish(mut record: Descriptor, line: u32, out: &mut Output<Descriptor>) -> Result<()> {
    ensure!(!record.id.is_empty(), "the record has no `DescriptorUI`");
    ensure!(!record.heading.is_empty(), "the record has no `DescriptorName`");
    if record.tree_numbers.is_empty() {
        out.reject(line, NOT_A_DISEASE, Some(&record.id));
    } else {
        record.terms.retain(|term| *term != record.heading);
        out.push(record);
    }
    Ok(())
}
