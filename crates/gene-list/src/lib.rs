//! The user's own genes: a bare list, or the table of a differential expression analysis.
//!
//! Headers are only hints. A column holds genes if its cells resolve as genes.

mod bare;
mod columns;
mod naming;
mod table;

use anyhow::{Result, bail, ensure};
use lncast_core::{Locus, Text};
use lncast_resolve::{GeneResolver, ResolvedGene};
use lncast_table::Sheet;

/// Three times the genes of a human annotation.
const MOST_GENES: usize = 250_000;
const MOST_CELLS: usize = 20_000_000;

/// The headers of columns that the user names, and that are otherwise found by their content.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChosenColumns {
    pub gene_column: Option<String>,
    pub effect_column: Option<String>,
    pub padj_column: Option<String>,
}

pub struct GeneList {
    /// The list's own header.
    pub columns: Vec<Text>,
    pub rows: Vec<GeneRow>,
    /// How the list was read, in sentences for its author.
    pub remarks: Vec<String>,
    /// Whether its genes are a mouse's, and stand for their human counterparts.
    pub is_mouse: bool,
    /// Why its rows have no adjusted p, if they have none.
    pub lacks_padj: Option<String>,
}

pub struct GeneRow {
    pub entry: Entry,
    /// By the first of the row's names that a vocabulary has, or else by its first.
    pub gene: ResolvedGene,
}

/// A row as it was written.
#[derive(Default)]
pub struct Entry {
    pub line: u32,
    pub cells: Vec<Text>,
    /// What the row calls its gene, the surest first. A row without a name has none.
    pub names: Vec<Text>,
    /// From the table's own column of biotypes.
    pub locus: Option<Locus>,
    /// It is infinite where one group has no expression.
    pub log2_fold_change: Option<f64>,
    pub padj: Option<f64>,
    /// In a list of several comparisons, what names this row's: its sheet, cluster or cohort.
    pub comparison: Vec<Text>,
}

/// One sheet, before its names are resolved.
struct Entries {
    columns: Vec<Text>,
    entries: Vec<Entry>,
    remarks: Vec<String>,
    lacks_padj: Option<String>,
}

impl GeneList {
    /// Sheets that hold genes are read as one list.
    pub fn read(sheets: &[Sheet], chosen: &ChosenColumns, genes: &GeneResolver) -> Result<Self> {
        let has_genes = |sheet: &&Sheet| columns::has_genes(sheet, genes);
        let (mut wanted, mut skipped): (Vec<_>, Vec<_>) = sheets.iter().partition(has_genes);
        if wanted.is_empty() {
            std::mem::swap(&mut wanted, &mut skipped);
        }
        let mut read = wanted.iter().map(|sheet| {
            let mut read = match columns::find_table(sheet, genes) {
                Some(table) => table::read(&table, chosen, genes),
                None => bare::read(sheet, chosen, genes),
            }?;
            if let Some(name) = sheet.name().filter(|_| wanted.len() > 1).map(Text::from) {
                read.entries.iter_mut().for_each(|entry| entry.comparison.insert(0, name.clone()));
            }
            anyhow::Ok(read)
        });
        let Some(mut all) = read.next().transpose()? else { bail!("it is empty") };
        for (more, sheet) in read.zip(&wanted[1..]) {
            let (mut more, name) = (more?, sheet.name().unwrap_or_default());
            ensure!(more.columns == all.columns, "sheet `{name}` has genes under other columns");
            all.entries.append(&mut more.entries);
            ensure_within_limits(all.entries.len(), all.columns.len())?;
        }
        let Entries { columns, mut entries, mut remarks, lacks_padj } = all;
        ensure!(!entries.is_empty(), "it lists no gene");
        keep_telling_labels(&mut entries);
        let names = skipped.iter().filter_map(|sheet| sheet.name());
        remarks
            .extend(names.map(|name| format!("The sheet `{name}` has no gene, and was skipped.")));
        let naming = naming::Naming::of(&entries, genes);
        let rows = naming.resolve(entries);
        remarks.extend(naming.remark(&rows));
        Ok(Self { columns, rows, remarks, is_mouse: naming.is_mouse, lacks_padj })
    }
}

/// A list holds several comparisons only if some gene stands in two. Otherwise its labels are
/// annotation. A label that every row has tells nothing either.
fn keep_telling_labels(entries: &mut [Entry]) {
    let mut first = foldhash::HashMap::default();
    let is_several = entries.iter().filter(|entry| !entry.comparison.is_empty()).any(|entry| {
        entry.names.first().is_some_and(|name| {
            *first.entry(name).or_insert(&entry.comparison) != &entry.comparison
        })
    });
    let mut common = entries[0].comparison.clone();
    common.retain(|label| entries.iter().all(|entry| entry.comparison.contains(label)));
    for entry in entries {
        entry.comparison.retain(|label| is_several && !common.contains(label));
    }
}

fn ensure_within_limits(genes: usize, columns: usize) -> Result<()> {
    ensure!(genes <= MOST_GENES, "it has more than the limit of {MOST_GENES} genes");
    ensure!(genes * columns <= MOST_CELLS, "it has more than the limit of {MOST_CELLS} cells");
    Ok(())
}
