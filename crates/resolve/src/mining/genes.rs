//! The lncRNAs that a sentence names.

use lncast_core::{Locus, circrna_stem};

use super::text::{Token, is_among, tokens};
use crate::spelling::strip_prefix_in_any_case;
use crate::{Context, GeneResolver, ResolvedGene, Rule};

const LABELS: &str = "lncRNA lncRNAs lincRNA lincRNAs lnc linc lncR ncRNA lnRNA pseudogene";
/// What comes after one of these is what an lncRNA acts on.
const MECHANISMS: &str = "via through by targeting";
/// Before "RNA" or "transcript", these make a label.
const KINDS: &str = "noncoding non-coding coding long intergenic lnc antisense non-protein-coding nonprotein-coding non-code long-noncoding long-non-coding noncode non-encoding";
/// A name has at most this many parts between hyphens, as in `LINC-ROR-AS1`.
const MOST_PARTS: usize = 4;
/// A label may be followed by the gene's full name, and then by its symbol in brackets.
const LONGEST_FULL_NAME: usize = 9;
/// What is written in capitals after a label without being its name.
const NO_NAMES: &str = "RNA RNAs DNA mRNA mRNAs miRNA miRNAs ceRNA ceRNAs SNP SNPs TCGA EMT circRNA microRNA AND IN OF AS LNCaP";

/// How sure it is that a word means an lncRNA.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// It is one of its other names, which may as well mean a protein or anything else.
    Alias,
    Symbol,
    /// The text says so.
    Labelled,
}

pub struct Found {
    pub written: String,
    pub gene: ResolvedGene,
    claim: Claim,
}

/// `on_lncrnas` is whether the paper speaks of them anywhere. `is_disease` tells an abbreviation.
pub fn find(
    text: &str,
    on_lncrnas: bool,
    resolver: &GeneResolver,
    is_disease: impl Fn(&str) -> bool,
) -> Vec<Found> {
    let (tokens, mut found) = (tokens(text, &['-', '.', '_']), Vec::<Found>::new());
    let (mut label, mut is_mechanism) = (None::<usize>, false);
    for (position, &token) in tokens.iter().enumerate() {
        is_mechanism |= !found.is_empty() && token.is_among(MECHANISMS);
        let (head, rest) = token.text.split_once('-').unwrap_or((token.text, ""));
        let follows_kind = position > 0 && tokens[position - 1].is_among(KINDS);
        let is_label =
            |word| is_among(word, LABELS) || follows_kind && is_among(word, "RNA RNAs transcript");
        if is_label(token.text) {
            label = Some(position);
            continue;
        }
        let since_label = label.map(|label| position - label);
        let is_labelled = match since_label {
            Some(1) => ![':', ';', '/'].contains(&token.after),
            Some(..=LONGEST_FULL_NAME) => token.after == '(' && !is_disease(token.text),
            _ => false,
        };
        let before = found.len();
        if is_label(head) && !rest.is_empty() {
            // `lncRNA-ATB` and `lnc-DC` are names as a whole.
            let whole = known(
                if is_among(head, LABELS) {
                    token.text.to_owned()
                } else {
                    format!("lncRNA-{rest}")
                }
                .as_str(),
                true,
                resolver,
            );
            found.extend(whole.or_else(|| labelled(rest, head, resolver)));
        } else if is_labelled && !is_disease(token.text) {
            let label = label.map_or("", |label| tokens[label].text);
            found.extend(
                numbered(token, &tokens[..position], resolver)
                    .or_else(|| labelled(token.text, label, resolver)),
            );
        } else {
            found.extend(numbered(token, &tokens[..position], resolver));
        }
        let next = |steps: usize, words| {
            tokens.get(position + steps).is_some_and(|token| token.is_among(words))
        };
        // As in "LNRRIL6, a novel long non-coding RNA".
        let is_described = next(1, "a an")
            && tokens[position + 1].after == ','
            && (2..6).any(|steps| next(steps, "lncRNA noncoding non-coding lincRNA"));
        if found.len() == before && is_described && !is_disease(token.text) {
            found.extend(labelled(token.text, "", resolver));
        }
        if found.len() == before && !is_mechanism && !is_disease(token.text) {
            found.extend(unlabelled(token.text, on_lncrnas, resolver));
        }
        if found.len() > before {
            label = None;
        }
    }
    // Beside an lncRNA that is sure, a mere alias is more often the gene that it acts on.
    let surest = found.iter().map(|found| found.claim).max();
    found.retain(|found| found.claim > Claim::Alias || surest == Some(Claim::Alias));
    let mut seen = Vec::new();
    found.retain(|found| {
        !seen.contains(&found.gene.identity) && {
            seen.push(found.gene.identity);
            true
        }
    });
    found
}

/// Such as "long intergenic non-protein coding RNA 152", or "LINC 00152".
fn numbered(token: Token, before: &[Token], resolver: &GeneResolver) -> Option<Found> {
    let number = token.text.split('-').next()?;
    let is_intergenic =
        before.iter().rev().take(5).any(|token| token.is_among("intergenic linc lincRNA"));
    let value = number.parse::<u32>().ok().filter(|_| is_intergenic || number.starts_with('0'))?;
    before.last().filter(|last| last.is_among(LABELS) || last.is_among("RNA"))?;
    known(&format!("LINC{value:05}"), true, resolver)
}

/// The beginnings of a token up to each hyphen, the longest first.
fn beginnings(token: &str) -> impl Iterator<Item = &str> {
    // "RP11-119F7.4" and "HOXA12-AS" do not begin with the name of another gene.
    let goes_on = |rest: &str| {
        rest.starts_with(|letter: char| letter.is_ascii_digit())
            || ["AS", "IT", "OT", "DT"].contains(
                &rest
                    .split('-')
                    .next()
                    .unwrap_or(rest)
                    .trim_end_matches(|letter: char| letter.is_ascii_digit()),
            )
    };
    let ends =
        token.match_indices('-').map(|(end, _)| end).filter(|&end| !goes_on(&token[end + 1..]));
    let ends = Vec::from_iter(ends.chain([token.len()]).take(MOST_PARTS));
    ends.into_iter().rev().map(|end| &token[..end])
}

fn looks_like_symbol(word: &str) -> bool {
    let has_letter = word.contains(char::is_alphabetic);
    let is_mirna = word.get(..3).is_some_and(|start| is_among(start, "mir hsa") || start == "let")
        && !word.contains("HG");
    let is_marked = word.contains(|letter: char| letter.is_ascii_digit())
        || word.chars().skip(1).any(char::is_uppercase);
    has_letter
        && is_marked
        && word.len() > 1
        && !is_mirna
        && !is_among(word, NO_NAMES)
        && circrna_stem(word).is_none()
}

fn is_lncrna(gene: &ResolvedGene) -> bool {
    gene.facts.locus == Some(Locus::Lncrna)
}

fn known(name: &str, is_labelled: bool, resolver: &GeneResolver) -> Option<Found> {
    let gene =
        resolver.resolve_in(name, if is_labelled { Context::Lncrna } else { Context::AnyGene });
    let fits =
        is_lncrna(&gene) || is_labelled && gene.facts.is_recognised() && gene.facts.may_be_lncrna();
    let claim = match gene.rule {
        _ if is_labelled => Claim::Labelled,
        Rule::ApprovedSymbol | Rule::Id | Rule::CloneName | Rule::ContigName => Claim::Symbol,
        _ if name.get(..3).is_some_and(|start| is_among(start, "lin lnc"))
            || name.contains("-AS") =>
        {
            Claim::Symbol
        }
        _ => Claim::Alias,
    };
    fits.then(|| Found { written: name.into(), gene, claim })
}

/// After a label, even a name that no table has is an lncRNA's.
fn labelled(token: &str, label: &str, resolver: &GeneResolver) -> Option<Found> {
    let is_word = |name: &str| name.chars().all(|letter| letter.is_lowercase() || letter == '-');
    let is_name = |found: &Found| {
        looks_like_symbol(&found.written) || found.gene.rule == Rule::ApprovedSymbol
    };
    let names = beginnings(token).filter(|name| !is_word(name));
    let mut recognised = names.filter_map(|name| known(name, true, resolver)).filter(is_name);
    // "HOTAIR-mediated" names HOTAIR, but "FOXP4-AS9" not FOXP4.
    let parts = token.split('-').enumerate().take_while(|&(position, part)| {
        position == 0 || part == "AS" || looks_like_symbol(part) || part.parse::<u32>().is_ok()
    });
    let name = Vec::from_iter(parts.map(|(_, part)| part)).join("-");
    recognised.next().or_else(|| {
        let written =
            if is_among(label, "lnc linc") { format!("{label}-{name}") } else { name.clone() };
        let gene = resolver.resolve(&written);
        looks_like_symbol(&name).then_some(Found { written, gene, claim: Claim::Labelled })
    })
}

/// The lncRNAs among a token's parts, as in "MALAT1-miR-101-SOX9".
fn unlabelled(token: &str, on_lncrnas: bool, resolver: &GeneResolver) -> Vec<Found> {
    let (mut found, mut rest) = (Vec::new(), token);
    while !rest.is_empty() {
        let is_distinct = |name: &str| {
            name.len() > 3
                || name.len() == 3 && name.contains(|letter: char| letter.is_ascii_digit())
        };
        let names = beginnings(rest).filter(|name| looks_like_symbol(name) && is_distinct(name));
        let mut length = rest.find('-').unwrap_or(rest.len());
        for name in names {
            let is_sure = |found: &Found| {
                on_lncrnas
                    || found.claim == Claim::Symbol
                    || name.len() > 4 && !name.contains(char::is_lowercase)
            };
            if let Some(gene) = known(name, false, resolver)
                .filter(is_sure)
                .or_else(|| by_form(name, on_lncrnas, resolver))
            {
                found.push(gene);
                length = name.len();
                break;
            }
        }
        rest = rest.get(length + 1..).unwrap_or_default();
    }
    found
}

/// Such as `lncTCF7` or `LINC00483`, whose form makes them lncRNAs' names whatever the tables say.
fn by_form(name: &str, on_lncrnas: bool, resolver: &GeneResolver) -> Option<Found> {
    let after = |prefix: &str| strip_prefix_in_any_case(name, prefix).unwrap_or_default();
    let is_numbered = |prefix| {
        after(prefix).len() > 3
            && after(prefix).chars().all(|letter| letter.is_ascii_digit() || letter == '.')
    };
    let is_prefixed = !name.starts_with("LNC")
        && after("lnc").starts_with(char::is_uppercase)
        && !after("lnc").starts_with("RNA")
        && !name.contains('-');
    let is_name = is_prefixed
        || ["LINC", "NONHSAT", "TCONS_", "XLOC_"].into_iter().any(is_numbered)
        || on_lncrnas && is_numbered("LOC");
    is_name.then(|| Found {
        written: name.into(),
        gene: resolver.resolve(name),
        claim: Claim::Symbol,
    })
}
