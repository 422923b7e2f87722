//! A table with one gene in each row.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use lncast_core::{Locus, Text};
use lncast_ingest::statistics::{self, EffectScale, Statistic};
use lncast_resolve::GeneResolver;
use lncast_table::{Row, Synonyms, Table, is_numeral};

use crate::columns::Sample;
use crate::{ChosenColumns, Entries, Entry, ensure_within_limits};

const BIOTYPE: Synonyms = &["gene_biotype", "gene_type", "biotype", "type_of_gene"];

/// Columns that tell the comparisons of a long table apart.
#[rustfmt::skip]
const COMPARISON: Synonyms = &[
    "comparison", "contrast", "coef", "analysis", "cancer_type", "cancer", "tumor_type", "tumour_type",
    "disease", "cohort", "project", "dataset", "study", "condition", "treatment", "tissue", "cell_type",
    "cell_line", "cluster", "group", "timepoint",
];

pub(crate) fn read(table: &Table, chosen: &ChosenColumns, genes: &GeneResolver) -> Result<Entries> {
    let named = table.header().iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let width = table.rows()?.map(Row::extent).fold(named, usize::max);
    ensure_within_limits(table.row_count(), width)?;

    let sample = Sample::of(table, genes);
    let gene = match &chosen.gene_column {
        Some(name) => named_column(table, name)?,
        None => {
            sample.best_column().context("no column holds genes; name it with --gene-column")?
        }
    };
    let naming_columns = sample.naming_columns(gene);
    let effect = StatisticColumn::find(table, Statistic::Effect, &chosen.effect_column)?;
    let padj = StatisticColumn::find(table, Statistic::AdjustedP, &chosen.padj_column)?;
    let scale = EffectScale::of(
        effect.column().and_then(|column| table.header().get(column)).unwrap_or(&""),
    );
    let biotype = table.column(BIOTYPE);
    let comparisons: BTreeSet<_> = table.columns(COMPARISON).collect();
    // A bare number says nothing without its header.
    let comparison = |row: Row, column: usize| match row.name(column)? {
        number if is_numeral(number) => Some(format!("{} {number}", table.header()[column]).into()),
        name => Some(Text::from(name)),
    };

    let (mut effect_fault, mut padj_fault) = (None, None);
    let entry = |row: Row| {
        let number = |column: Option<usize>, first_fault: &mut Option<String>| {
            let read = statistics::number(table, row, column?);
            read.map_err(|fault| _ = first_fault.get_or_insert_with(|| fault.to_string())).ok()?
        };
        Entry {
            line: row.line,
            cells: (0..width).map(|column| row.cell(column).into()).collect(),
            names: naming_columns
                .iter()
                .filter_map(|&column| row.name(column))
                .map(Text::from)
                .collect(),
            locus: row.get(biotype).map(Locus::of_biotype).filter(|&locus| locus != Locus::Other),
            log2_fold_change: number(effect.column(), &mut effect_fault)
                .map(|effect| scale.to_log2(effect)),
            padj: number(padj.column(), &mut padj_fault),
            comparison: comparisons.iter().filter_map(|&column| comparison(row, column)).collect(),
        }
    };
    let entries = table.rows()?.map(entry).collect();
    let title = |column: usize| match table.header().get(column) {
        Some(&name) if !name.is_empty() => name.into(),
        _ if column == gene => "gene".into(),
        _ => format!("column {}", column + 1).into(),
    };
    let [effect_words, padj_words] =
        [effect.describe(table, "--effect-column"), padj.describe(table, "--padj-column")];
    let scale_words = match scale {
        EffectScale::Log2 => "",
        EffectScale::NaturalLog => ", as a natural logarithm",
        EffectScale::Ratio => ", as a ratio",
    };
    let mut remarks = vec![format!(
        "Genes: {}. Effect: {effect_words}{scale_words}. Adjusted p: {padj_words}.",
        describe(table, gene)
    )];
    if effect.column().is_some() && padj.column().is_none() {
        remarks.push("Without an adjusted p, every change is taken for significant.".into());
    }
    let faults = effect_fault.iter().chain(&padj_fault);
    remarks
        .extend(faults.map(|fault| format!("Cells that are no numbers count as empty; {fault}.")));
    let lacks_padj = padj
        .column()
        .is_none()
        .then_some(padj_words)
        .or(padj_fault.map(|fault| format!("a fault in {fault}")));
    Ok(Entries { columns: (0..width).map(title).collect(), entries, remarks, lacks_padj })
}

/// By its header, or by its number from 1.
fn named_column(table: &Table, name: &str) -> Result<usize> {
    let header = table.header();
    let spelled: Vec<_> = (0..header.len()).filter(|&column| header[column] == name).collect();
    let numbered = name
        .parse::<usize>()
        .ok()
        .filter(|&number| table.head().any(|row| (1..=row.width()).contains(&number)));
    match (&spelled[..], numbered) {
        (&[only], _) => Ok(only),
        (_, Some(number)) => Ok(number - 1),
        _ if table.column(&[name]).is_some() => table.require(&[name]),
        _ => bail!("it has no column `{name}`, only `{}`", header.join("`, `")),
    }
}

fn describe(table: &Table, column: usize) -> String {
    match table.header().get(column) {
        Some(name) if !name.is_empty() => format!("column `{name}`"),
        Some(_) if column == 0 => "the row names".into(),
        _ => format!("column {}", column + 1),
    }
}

/// The columns that may hold a statistic. It is read only if there is just one.
struct StatisticColumn(Vec<usize>);

impl StatisticColumn {
    fn find(table: &Table, statistic: Statistic, chosen: &Option<String>) -> Result<Self> {
        Ok(Self(match chosen {
            Some(name) => vec![named_column(table, name)?],
            None => statistic.columns(table),
        }))
    }

    fn column(&self) -> Option<usize> {
        self.0.first().copied().filter(|_| self.0.len() == 1)
    }

    fn describe(&self, table: &Table, flag: &str) -> String {
        match self.0[..] {
            [] => format!("none found (name one with {flag})"),
            [only] => describe(table, only),
            [first, second, ..] => {
                let [first, second] = [first, second].map(|column| table.header()[column]);
                format!("none, as two columns fit, `{first}` and `{second}` (choose with {flag})")
            }
        }
    }
}
