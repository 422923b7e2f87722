//! The columns in which programs give the results of a test: DESeq2, edgeR, limma, GEO2R, Seurat,
//! scanpy, sleuth, Cuffdiff and GEPIA.

use anyhow::Result;
use lncast_table::{Row, Synonyms, Table, header_key, is_one_of};

/// A statistic, by the headers that it goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statistic {
    Effect,
    AdjustedP,
    P,
}

#[rustfmt::skip]
const LOG2_EFFECTS: Synonyms = &[
    "log2FoldChange", "logFC", "log2FC", "avg_log2FC", "logfoldchanges", "logfoldchange", "lfc",
    "l2fc", "log2 ratio",
];
/// Seurat up to version 3, and sleuth. `B` in capitals is limma's log-odds, and no effect.
const NATURAL_LOG_EFFECTS: [&str; 2] = ["avg_logFC", "b"];
const RATIO_EFFECTS: Synonyms = &["fold change", "fc"];
#[rustfmt::skip]
const ADJUSTED_P: Synonyms = &[
    "padj", "FDR", "adj.P.Val", "p_val_adj", "pvals_adj", "adjp", "qvalue", "qval", "adjusted p",
    "adjusted p value", "adj p value", "p adjust", "p adjusted", "p value adj", "fdr p value",
    "corrected p value",
];
const P: Synonyms = &["pvalue", "pval", "pvals", "pvalues", "p"];

impl Statistic {
    pub const ALL: [Self; 3] = [Self::Effect, Self::AdjustedP, Self::P];

    /// The lower, the surer that the header means this statistic. A header that only holds one of
    /// its names, as `KO_vs_WT_padj` does, comes last.
    pub fn fit(self, header: &str) -> Option<usize> {
        let names = match self {
            Self::Effect => [LOG2_EFFECTS, RATIO_EFFECTS].concat(),
            Self::AdjustedP => ADJUSTED_P.to_vec(),
            Self::P if Self::AdjustedP.fit(header).is_some() => return None,
            Self::P => P.to_vec(),
        };
        if self == Self::Effect && NATURAL_LOG_EFFECTS.contains(&header) {
            return Some(names.len());
        }
        let words: Vec<_> = header.split(|letter: char| !letter.is_alphanumeric()).collect();
        let mut runs = (1..words.len().min(5)).flat_map(|length| words.windows(length));
        let is_name = |run: &[&str]| run.concat().len() > 2 && is_one_of(&run.concat(), &names);
        let is_error = ["se", "stderr"].iter().any(|end| header_key(header).ends_with(end));
        let exact = names.iter().position(|name| is_one_of(header, &[name]));
        exact.or_else(|| (!is_error && runs.any(is_name)).then_some(usize::MAX))
    }

    /// The columns that fit best: one, or several if the table has several comparisons.
    pub fn columns(self, table: &Table) -> Vec<usize> {
        let fit = |column: usize| self.fit(table.header()[column]);
        let columns = (0..table.header().len()).filter(|&column| fit(column).is_some());
        // `b` is an effect only beside sleuth's p values.
        let is_stray = |column: usize| {
            table.header()[column] == "b" && table.column(&["pval", "qval"]).is_none()
        };
        let columns: Vec<_> =
            columns.filter(|&column| holds_numbers(table, column) && !is_stray(column)).collect();
        let best = columns.iter().filter_map(|&column| fit(column)).min();
        columns.into_iter().filter(|&column| fit(column) == best).collect()
    }
}

fn holds_numbers(table: &Table, column: usize) -> bool {
    let mut rows = table.head().filter(|row| row.get(column).is_some()).peekable();
    rows.peek().is_none() || rows.any(|row| number(table, row, column).is_ok())
}

/// Takes a bound such as `<2.2e-16` for its value, and Cuffdiff's `inf` and `-nan`.
pub fn number(table: &Table, row: Row, column: usize) -> Result<Option<f64>> {
    let cell = row.cell(column);
    match cell.trim_start_matches(['<', ' ']).parse::<f64>() {
        Ok(number) if cell.starts_with('<') || !number.is_finite() => {
            Ok(Some(number).filter(|number| !number.is_nan()))
        }
        _ => table.number(row, column),
    }
}

/// How a column of effects becomes log2 fold changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectScale {
    Log2,
    NaturalLog,
    /// A negative ratio is a fall by that factor, as microarray software writes it.
    Ratio,
}

impl EffectScale {
    pub fn of(header: &str) -> Self {
        let key = header_key(header);
        if NATURAL_LOG_EFFECTS.contains(&header) {
            Self::NaturalLog
        } else if !key.contains("log") && (key.contains("foldchange") || key == "fc") {
            Self::Ratio
        } else {
            Self::Log2
        }
    }

    pub fn to_log2(self, effect: f64) -> f64 {
        match self {
            Self::Log2 => effect,
            Self::NaturalLog => effect / std::f64::consts::LN_2,
            Self::Ratio => effect.signum() * effect.abs().log2(),
        }
    }
}
