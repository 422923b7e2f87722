//! Reads Retraction Watch, which has a row for each notice: retractions, but also corrections,
//! expressions of concern and reinstatements.

use std::collections::BTreeMap;

use anyhow::Result;
use lncast_core::{Pmid, Retraction};
use lncast_ingest::{Layout, Output, Source, field};
use lncast_table::{MAX_BYTES, Row, Synonyms, Table, header_key, limited};

const PAPER: Synonyms = &["OriginalPaperPubMedID"];
const NATURE: Synonyms = &["RetractionNature"];

pub const RETRACTION_WATCH: Source<Retraction> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "Retraction Watch",
    expects: "the columns `OriginalPaperPubMedID` and `RetractionNature`",
    example: "Record ID\tRetractionDate\tOriginalPaperPubMedID\tRetractionNature\tReason\n\
              1\t3/25/2021 0:00\t1001\tRetraction\t+Paper Mill;+Duplication of Image;\n\
              2\t4/1/2021 0:00\t1002\tCorrection\t+Error in Text;\n",
    layout: Layout::Table { find: |sheet| sheet.table_with(&[PAPER, NATURE]), read },
};

/// The ids that a search of PubMed for the type "Retracted Publication" gives.
pub const JSON_LIST: Source<Retraction> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a JSON list of PubMed IDs",
    expects: "`[\"1001\", \"1002\"]`",
    example: "[\"1001\",\n\"1002\"]\n",
    layout: Layout::Text { recognises: |head| head.trim_start().starts_with('['), read: read_list },
};

fn read_list(input: &mut dyn std::io::BufRead, out: &mut Output<Retraction>) -> Result<()> {
    let ids: Vec<serde_json::Value> = serde_json::from_reader(limited(input, MAX_BYTES))?;
    for (id, number) in ids.iter().map(ToString::to_string).zip(1..) {
        match id.trim_matches('"').parse() {
            Ok(id) => out.push(Retraction { pmid: Pmid(id), reason: None }),
            Err(_) => out.reject(number, "not a PubMed ID", Some(&id)),
        }
    }
    Ok(())
}

struct Notice<'a> {
    row: Row<'a>,
    reinstates: bool,
}

fn read(table: &Table, out: &mut Output<Retraction>) -> Result<()> {
    let (paper, nature) = (table.require(PAPER)?, table.require(NATURE)?);
    let (date, reason) = (table.column(&["RetractionDate"]), table.column(&["Reason"]));
    let mut notices = BTreeMap::<u32, Vec<Notice>>::new();
    for row in table.rows()? {
        let pmid = row.get(paper).and_then(field::pmids).and_then(|ids| ids.first().copied());
        match (pmid, &*header_key(row.cell(nature))) {
            (None, _) => out.reject(row.line, "the paper has no PubMed ID", None),
            (Some(pmid), nature @ ("retraction" | "reinstatement")) => {
                let reinstates = nature == "reinstatement";
                notices.entry(pmid).or_default().push(Notice { row, reinstates });
            }
            _ => out.reject(row.line, "not a retraction", row.get(nature)),
        }
    }

    // The month comes first, unless a spreadsheet has rewritten the dates.
    let numbers = |row: Row| row.get(date).and_then(date_numbers);
    let day_first = table.rows()?.filter_map(numbers).any(|date| (13..=31).contains(&date[0]));
    let day = |notice: &Notice| match numbers(notice.row) {
        Some(date @ [1000..=9999, _, _]) => date,
        Some([day, month, year]) if day_first => [year, month, day],
        Some([month, day, year]) => [year, month, day],
        // Without dates, a reinstatement follows the retraction that it undoes.
        None => [if notice.reinstates { u32::MAX } else { 0 }; 3],
    };
    for (pmid, mut notices) in notices {
        notices.sort_by_key(|notice| (day(notice), notice.reinstates));
        let standing = notices.pop_if(|last| !last.reinstates);
        let why = if standing.is_some() { "followed by a later retraction" } else { "reinstated" };
        for notice in notices {
            out.reject(notice.row.line, why, notice.row.get(paper));
        }
        if let Some(notice) = standing {
            out.push(Retraction {
                pmid: Pmid(pmid),
                reason: notice.row.get(reason).map(|reason| tidy(reason).into()),
            });
        }
    }
    Ok(())
}

fn date_numbers(date: &str) -> Option<[u32; 3]> {
    let mut numbers = date.split(['/', '-', '.', ' ', 'T']).map(|number| number.parse().ok());
    Some([numbers.next()??, numbers.next()??, numbers.next()??])
}

/// `Paper Mill; Error` from `+Paper Mill;+Error;`.
fn tidy(reasons: &str) -> String {
    field::items(reasons, &[';', '+']).collect::<Vec<_>>().join("; ")
}
