//! A source is a format that knows itself by its content and reads itself into records.

use std::io::BufRead;

use anyhow::{Context, Result, anyhow, bail, ensure};
use lncast_artifact::Reader;
use lncast_core::{Evidence, Mention, Paper, Record};
use lncast_table::{Content, Sheet, Table};

use crate::{Options, Output};

/// A format that lncast reads.
///
/// ```
/// use lncast_core::LncrnaMirna;
/// use lncast_ingest::{Layout, Options, Output, Source};
/// use lncast_table::{Content, Table};
///
/// const SPONGES: Source<LncrnaMirna> = Source {
///     code: env!("LNCAST_FINGERPRINT"),
///     name: "a table of sponges",
///     expects: "the columns `sponge` and `bound`",
///     example: "sponge\tbound\nH19\tlet-7a\n",
///     layout: Layout::Table { find: |sheet| sheet.table_with(&[&["sponge"], &["bound"]]), read },
/// };
///
/// fn read(table: &Table, out: &mut Output<LncrnaMirna>) -> anyhow::Result<()> {
///     let columns = [table.require(&["sponge"])?, table.require(&["bound"])?];
///     for row in table.rows()? {
///         if let Some([lncrna, mirna]) = out.pair(row, columns) {
///             out.push(LncrnaMirna { lncrna, mirna, source: out.source(), line: row.line });
///         }
///     }
///     Ok(())
/// }
///
/// let file = Content::new("Bound;Sponge\nlet-7a;H19\nmiR-21;?\n".as_bytes())?;
/// let out = lncast_ingest::read(file, &[SPONGES], &Options::default())?;
/// assert_eq!((&*out.records[0].lncrna, out.dropped[0].line), ("H19", 3));
/// # anyhow::Ok(())
/// ```
pub struct Source<R> {
    /// The fingerprint of its crate, `env!("LNCAST_FINGERPRINT")`, by which the cache sees an edit.
    pub code: &'static str,
    /// What a run calls the format.
    pub name: &'static str,
    /// What it is recognised by, for the message when no source fits.
    pub expects: &'static str,
    /// A small made-up file, tab-separated if it is a table. The contract suite varies it.
    pub example: &'static str,
    pub layout: Layout<R>,
}

pub enum Layout<R> {
    /// Rows and columns, however they were saved.
    Table { find: fn(&Sheet) -> Option<Table<'_>>, read: fn(&Table, &mut Output<R>) -> Result<()> },
    /// Text with a syntax of its own, recognised by its start.
    Text { recognises: fn(&str) -> bool, read: ReadText<R> },
}

type ReadText<R> = fn(&mut dyn BufRead, &mut Output<R>) -> Result<()>;

/// Reads a file with the first of `sources` that recognises it.
pub fn read<R: Record>(
    content: Content,
    sources: &[Source<R>],
    options: &Options,
) -> Result<Output<R>> {
    let mut out = Output::new(options);
    match content {
        Content::Parquet(reader) if holds_papers::<R>(&reader) => {
            out.format = "records of PubMed".into();
            out.papers = reader.records()?;
            out.papers.iter_mut().for_each(|paper| paper.source = options.source.clone());
        }
        Content::Parquet(reader) if is_artifact::<R>(&reader)? && !options.check_artifact => {
            out.format = "an lncast artifact".into();
            out.records = reader.records()?;
        }
        Content::Text { head, mut stream } => {
            if let Some((source, read)) = text_source(sources, &head) {
                out.format = source.name.into();
                read(&mut stream, &mut out)?;
            } else {
                read_table(&Content::Text { head, stream }.sheets()?, sources, &mut out)?;
            }
        }
        content => read_table(&content.sheets()?, sources, &mut out)?,
    }
    Ok(out)
}

/// The source that [`read`] would use, if any.
pub fn recognise<'a, R: Record>(
    content: Content,
    sources: &'a [Source<R>],
    options: &Options,
) -> Result<Option<&'a Source<R>>> {
    match &content {
        Content::Parquet(reader)
            if holds_papers::<R>(reader)
                || is_artifact::<R>(reader)? && !options.check_artifact =>
        {
            return Ok(None);
        }
        Content::Text { head, .. } if let Some((source, _)) = text_source(sources, head) => {
            return Ok(Some(source));
        }
        _ => {}
    }
    let sheets = content.sheets()?;
    let sheets = chosen_sheets(&sheets, options)?;
    Ok(sources.iter().find(|source| match source.layout {
        Layout::Table { find, .. } => sheets.iter().any(|sheet| find(sheet).is_some()),
        Layout::Text { .. } => false,
    }))
}

fn text_source<'a, R>(
    sources: &'a [Source<R>],
    head: &str,
) -> Option<(&'a Source<R>, ReadText<R>)> {
    sources.iter().find_map(|source| match source.layout {
        Layout::Text { recognises, read } if recognises(head) => Some((source, read)),
        _ => None,
    })
}

fn chosen_sheets<'a>(sheets: &'a [Sheet], options: &Options) -> Result<Vec<&'a Sheet>> {
    let wanted = options.sheet.as_deref();
    let chosen: Vec<_> =
        sheets.iter().filter(|sheet| wanted.is_none() || sheet.name() == wanted).collect();
    ensure!(!chosen.is_empty(), "it has no sheet `{}`", wanted.unwrap_or_default());
    Ok(chosen)
}

fn holds_papers<R: Record>(reader: &Reader) -> bool {
    R::SCHEMA.kind == Mention::SCHEMA.kind && reader.kind() == Some(Paper::SCHEMA.kind)
}

/// Programs that rewrite an artifact lose its kind, so its columns count too.
fn is_artifact<R: Record>(reader: &Reader) -> Result<bool> {
    let has = |name| reader.columns().iter().any(|column| column == name);
    match reader.kind() {
        // Version 1 of a schema may lack the optional columns at its end.
        None => {
            let columns = R::SCHEMA.columns;
            let last_required = columns.iter().rposition(|column| !column.optional).unwrap_or(0);
            Ok(columns[..=last_required].iter().all(|column| has(column.name)))
        }
        Some(kind) if kind == R::SCHEMA.kind => Ok(true),
        Some(kind) if kind == Evidence::SCHEMA.kind => Ok(false),
        Some(kind) => bail!("it is an artifact of `{kind}`, not of `{}`", R::SCHEMA.kind),
    }
}

fn read_table<R>(sheets: &[Sheet], sources: &[Source<R>], out: &mut Output<R>) -> Result<()> {
    let chosen = chosen_sheets(sheets, &out.options)?;
    for source in sources {
        let Layout::Table { find, read } = source.layout else { continue };
        let tables: Vec<_> = chosen.iter().filter_map(|sheet| find(sheet)).collect();
        let Some(table) = tables.first() else { continue };
        let names: Vec<_> = tables.iter().filter_map(|table| table.sheet().name()).collect();
        ensure!(
            tables.len() == 1,
            "the sheets `{}` each hold {}; save one alone, or name it with the source's `sheet` key",
            names.join("`, `"),
            source.name
        );
        out.format = source.name.into();
        return match names.first().filter(|_| sheets.len() > 1) {
            Some(name) => {
                out.format += &format!(", sheet `{name}`");
                read(table, out).with_context(|| format!("sheet `{name}`"))
            }
            None => read(table, out),
        };
    }
    Err(unrecognised(chosen[0], sources))
}

fn unrecognised<R>(sheet: &Sheet, sources: &[Source<R>]) -> anyhow::Error {
    let table = sheet.widest_table();
    let header: String = table.header().join("`, `").chars().take(200).collect();
    let expected = sources.iter().map(|source| format!("\n  {}: {}", source.name, source.expects));
    anyhow!(
        "line {}: the columns `{header}` fit none of these formats:{}",
        table.header_line(),
        expected.collect::<String>()
    )
}
