//! Reads a user's corrections to the shipped tables. A row that cannot be followed is an error,
//! since its author expects it to apply.

mod samples;

use std::collections::BTreeMap;

use anyhow::Result;
use lncast_core::{Entity, Override, Text};
use lncast_ingest::{Layout, Output, Source, columns, field};
use lncast_table::{Row, Synonyms, Table, is_one_of};

pub use samples::SAMPLES;

const KIND: Synonyms = &["kind", "type", "entity"];
const NAME: Synonyms = &["name", "as written"];

pub const TABLE: Source<Override> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a table of overrides",
    expects: "the columns `kind` and `name`, and `resolved` or `under`",
    example: "kind\tname\tresolved\tunder\nlncrna\tANCR\tDANCR\t\n\
              disease\tlung squamous cell carcinoma\t\tLung Neoplasms|Carcinoma, Squamous Cell\n",
    layout: Layout::Table { find: |sheet| sheet.table_with(&[KIND, NAME]), read },
};

fn read(table: &Table, out: &mut Output<Override>) -> Result<()> {
    let (kind, name) = (table.require(KIND)?, table.require(NAME)?);
    let resolved = table.column(&["resolved", "resolved name", "resolves to"]);
    let under = table.column(&["under", "parent", "parents"]);
    let mut seen = BTreeMap::new();
    for row in table.rows()? {
        let new = Override {
            kind: entity(row, kind)?,
            name: row.name(name).ok_or_else(|| row.error("`name` is empty"))?.into(),
            resolved: row.name(resolved).map(Text::from),
            // Headings hold commas.
            under: field::items(row.name(under).unwrap_or(""), &['|', ';']).collect(),
            source: out.source(),
            line: row.line,
        };
        if new.resolved.is_none() && new.under.is_empty() {
            return Err(row.error(format!("`{}` needs `resolved` or `under`", new.name)));
        }
        if new.kind == Entity::Lncrna && !new.under.is_empty() {
            return Err(row.error("only a disease can be placed `under` a heading"));
        }
        let first = seen.entry((new.kind, new.name.clone())).or_insert_with(|| new.clone());
        if (&first.resolved, &first.under) != (&new.resolved, &new.under) {
            return Err(row.error(format!("line {} resolves `{}` otherwise", first.line, new.name)));
        }
        out.push(new);
    }
    Ok(())
}

fn entity(row: Row, column: usize) -> Result<Entity> {
    match row.cell(column) {
        kind if is_one_of(kind, columns::LNCRNA) => Ok(Entity::Lncrna),
        kind if is_one_of(kind, columns::DISEASE) => Ok(Entity::Disease),
        kind => Err(row.error(format!("the kind `{kind}` is neither `lncrna` nor `disease`"))),
    }
}
