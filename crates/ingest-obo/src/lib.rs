//! Reads ontologies in the OBO flat file format, such as the Disease Ontology and MONDO.

use std::io::{BufRead, Read};

use anyhow::{Context, Result, ensure};
use lncast_core::{OntologyTerm, Text};
use lncast_ingest::{Layout, Output, Source};
use lncast_table::{MAX_BYTES, limited};

pub const OBO: Source<OntologyTerm> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "an OBO ontology",
    expects: "a `format-version` header or `[Term]` stanzas",
    example: "format-version: 1.2\n\n[Term]\nid: DOID:1612\nname: breast cancer\n\
              synonym: \"mammary cancer\" EXACT []\nxref: MESH:D001943\nis_a: DOID:162 ! cancer\n",
    layout: Layout::Text {
        recognises: |head| head.contains("format-version:") || head.contains("[Term]"),
        read,
    },
};

#[derive(Default)]
struct Stanza {
    line: u32,
    term: OntologyTerm,
    obsolete: bool,
}

fn read(input: &mut dyn BufRead, out: &mut Output<OntologyTerm>) -> Result<()> {
    let mut stanza: Option<Stanza> = None;
    let mut bytes = Vec::new();
    limited(input, MAX_BYTES).read_to_end(&mut bytes)?;
    let file = String::from_utf8_lossy(&bytes);
    for (line, text) in (1..).zip(file.lines().flat_map(|line| line.split('\r')).map(str::trim)) {
        if text.starts_with('[') {
            stanza.take().map_or(Ok(()), |stanza| stanza.finish(out))?;
            stanza = text.starts_with("[Term]").then(|| Stanza { line, ..Stanza::default() });
        } else if let Some(stanza) = &mut stanza
            && let Some((tag, value)) = text.split_once(':')
        {
            stanza.add(tag, value.trim()).with_context(|| format!("line {line}"))?;
        }
    }
    stanza.map_or(Ok(()), |stanza| stanza.finish(out))
}

impl Stanza {
    fn add(&mut self, tag: &str, value: &str) -> Result<()> {
        let term = &mut self.term;
        let word = value.split_whitespace().next().unwrap_or_default();
        match tag {
            "id" => term.id = word.into(),
            "alt_id" => term.other_ids.push(word.into()),
            "name" => term.name = unescape(value, &['!', '{']).0,
            "is_a" => term.parents.push(word.into()),
            "is_obsolete" => self.obsolete = word == "true",
            "synonym" | "exact_synonym" => {
                let (synonym, rest) = unescape(value.strip_prefix('"').unwrap_or(value), &['"']);
                let scope = rest.context("the synonym is not in quotes")?.trim_start();
                if tag == "exact_synonym" || scope.starts_with("EXACT") {
                    term.synonyms.push(synonym);
                }
            }
            "xref" => {
                // MONDO says of each cross-reference whether it is an equivalent.
                let is_same = !value.contains("\"MONDO:") || value.contains("MONDO:equivalentTo");
                if is_same && let Some(("MESH" | "MeSH" | "MSH", id)) = word.split_once(':') {
                    term.mesh_ids.push(id.into());
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self, out: &mut Output<OntologyTerm>) -> Result<()> {
        ensure!(!self.term.id.is_empty(), "line {}: the term has no `id`", self.line);
        if self.obsolete {
            out.reject(self.line, "obsolete", Some(&self.term.id));
        } else if self.term.name.is_empty() {
            out.reject(self.line, "a name is missing", Some(&self.term.id));
        } else {
            out.push(self.term);
        }
        Ok(())
    }
}

/// The text up to the first of `ends` that has no backslash before it, and what follows that.
fn unescape<'a>(value: &'a str, ends: &[char]) -> (Text, Option<&'a str>) {
    let (mut text, mut rest) = (String::new(), value.chars());
    while let Some(character) = rest.next() {
        match character {
            '\\' => text.extend(
                rest.next().map(|escaped| if "nWt".contains(escaped) { ' ' } else { escaped }),
            ),
            end if ends.contains(&end) => return (text.trim().into(), Some(rest.as_str())),
            plain => text.push(plain),
        }
    }
    (text.trim().into(), None)
}
