//! Reads gene-by-tissue tables, and GCT files such as GTEx's median TPM.

use anyhow::{Result, ensure};
use lncast_core::{Expression, Text};
use lncast_ingest::{GeneColumns, Layout, Output, Source, field};
use lncast_table::{Sheet, Synonyms, Table, is_one_of};

const DESCRIPTION: Synonyms = &["Description"];

pub const GCT: Source<Expression> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "GCT",
    expects: "`#1.2`, a size line, and the columns `Name` and `Description` before the tissues",
    example: "#1.2\n2\t3\nName\tDescription\tLiver\tLung\tTestis\n\
              ENSG00000130600.18\tH19\t12.5\t3.25\t0\nENSG00000234741.7\tGAS5\t80\t95.5\t61\n",
    layout: Layout::Table { find: find_gct, read: read_gct },
};

pub const TABLE: Source<Expression> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a gene-by-tissue table",
    expects: "a column of genes, and a column of numbers for each tissue",
    example: "gene\tliver\tlung\ttestis\nH19\t12.5\t3.25\t0\nGAS5\t80\t95.5\t61\n",
    layout: Layout::Table {
        find: |sheet| {
            let has_genes = |table: &Table| !GeneColumns::of(table).is_empty();
            Some(sheet.widest_table()).filter(|table| tissues(table).len() > 1 && has_genes(table))
        },
        read: |table, out| read(table, &GeneColumns::of(table), out),
    },
};

/// People cut the two lines above the header, so the header alone decides.
fn find_gct(sheet: &Sheet) -> Option<Table<'_>> {
    let table = sheet.table_with(&[&["Name"], DESCRIPTION]);
    table.filter(|table| tissues(table).len() > 1)
}

fn read_gct(table: &Table, out: &mut Output<Expression>) -> Result<()> {
    let above = table.sheet().rows().take_while(|row| row.line < table.header_line());
    if let Some(size) = above.last()
        && size.cell(0).parse().is_ok_and(|genes: usize| genes != table.row_count())
    {
        out.note(size.line, "size lines that differ from the number of genes", size.cell(0));
    }
    // Beside an Ensembl id, the description is the symbol.
    let has_ids = table.head().any(|row| row.cells().any(|cell| cell.starts_with("ENS")));
    read(table, &GeneColumns::of(table).with(table.column(DESCRIPTION).filter(|_| has_ids)), out)
}

fn tissues(table: &Table) -> Vec<usize> {
    let is_tissue = |&column: &usize| {
        !field::is_annotation(table.header()[column])
            && !is_one_of(table.header()[column], &["length", "gene length", "mean", "median"])
            && table.is_numeric(column)
    };
    (0..table.header().len()).filter(is_tissue).collect()
}

fn read(table: &Table, genes: &GeneColumns, out: &mut Output<Expression>) -> Result<()> {
    ensure!(
        !table
            .columns(&["tissue", "tissues", "sample", "organ"])
            .any(|column| table.is_text(column)),
        "line {}: the rows are tissues; lncast needs a row for each gene and a column for each tissue",
        table.header_line()
    );
    ensure!(
        table.column(&["padj", "FDR", "adj.P.Val", "log2FoldChange", "logFC"]).is_none(),
        "this is a differential expression result, not levels by tissue; rank it with --among"
    );
    let columns = tissues(table);
    let tissues: Vec<Text> = columns.iter().map(|&column| table.header()[column].into()).collect();
    for row in table.rows()? {
        let mut levels = Vec::with_capacity(columns.len());
        for &column in &columns {
            levels.extend(table.number(row, column)?);
        }
        let Some(gene) = genes.names(row) else {
            out.reject(row.line, "a name is missing", None);
            continue;
        };
        if row.cells().any(|cell| cell.ends_with("_PAR_Y")) {
            out.reject(row.line, "the masked copy of a gene on the Y chromosome", Some(&gene.name));
        } else if levels.len() < columns.len() {
            out.reject(row.line, "a tissue has no value", Some(&gene.name));
        } else {
            out.push(Expression {
                gene: gene.name,
                ensembl_id: gene.ensembl_id,
                aliases: gene.aliases,
                tissues: tissues.clone(),
                levels,
                source: out.source(),
                line: row.line,
            });
        }
    }
    Ok(())
}
