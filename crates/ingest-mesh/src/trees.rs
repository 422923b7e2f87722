//! Files with one tree number in each row. They have no entry terms.

use std::collections::BTreeMap;

use anyhow::Result;
use lncast_core::{Descriptor, Text};
use lncast_ingest::{Layout, Output, Source};
use lncast_table::{Sheet, Synonyms, Table};

use crate::NOT_A_DISEASE;

const ID: Synonyms = &["mesh id", "descriptor ui", "id"];
const TREE_NUMBER: Synonyms = &["tree number"];

pub const MTREES: Source<Descriptor> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "MeSH mtrees",
    expects: "lines of `Heading;TreeNumber`",
    example: "Breast\tA01.236\nNeoplasms\tC04\nCysts\tC04.182\nCysts\tC23.300.306\n",
    layout: Layout::Table { find: find_mtrees, read: |table, out| read(table, [0, 1], None, out) },
};

pub const TREE_TABLE: Source<Descriptor> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a table of tree numbers",
    expects: "the columns `mesh_id` and `tree_number`",
    example: "mesh_id\theading\ttree_number\nD009369\tNeoplasms\tC04\nD003560\tCysts\tC04.182\n",
    layout: Layout::Table {
        find: |sheet| sheet.table_with(&[ID, TREE_NUMBER]),
        read: |table, out| {
            let heading = table.column(&["heading", "descriptor name", "name"]);
            read(table, [table.require(ID)?, table.require(TREE_NUMBER)?], heading, out)
        },
    },
};

fn find_mtrees(sheet: &Sheet) -> Option<Table<'_>> {
    let table = sheet.headless_table();
    let first = table.head().find(|row| row.extent() > 1)?;
    is_tree_number(first.cell(1)).then_some(table)
}

fn is_tree_number(text: &str) -> bool {
    let digits = text.strip_prefix(|letter: char| letter.is_ascii_uppercase()).unwrap_or_default();
    digits.split('.').all(|part| part.len() <= 3 && part.parse::<u32>().is_ok())
}

/// Without a column of headings, a descriptor's id is its heading too.
fn read(
    table: &Table,
    id_and_number: [usize; 2],
    heading: Option<usize>,
    out: &mut Output<Descriptor>,
) -> Result<()> {
    let mut descriptors = BTreeMap::new();
    for row in table.rows()? {
        let Some([id, number]) = out.pair(row, id_and_number) else { continue };
        if !is_tree_number(&number) {
            return Err(row.error(format!("`{number}` is not a tree number")));
        }
        if !Descriptor::is_disease_branch(&number) {
            out.reject(row.line, NOT_A_DISEASE, Some(&number));
            continue;
        }
        let heading = row.name(heading).map_or_else(|| id.clone(), Text::from);
        let new = Descriptor { id: id.clone(), heading, ..Descriptor::default() };
        descriptors.entry(id).or_insert(new).tree_numbers.push(number);
    }
    out.records.extend(descriptors.into_values());
    Ok(())
}
