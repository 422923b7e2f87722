//! Reads HGNC, GTF annotations and other gene tables.

mod gtf;

pub use gtf::GTF;

use anyhow::Result;
use lncast_core::{Gene, Locus, Text};
use lncast_ingest::{GeneColumns, Layout, Output, Source, field};
use lncast_table::{Row, Sheet, Synonyms, Table, header_key};

// HGNC's complete set and its custom downloads name their columns differently.
const HGNC_ID: Synonyms = &["hgnc id"];
const SYMBOL: Synonyms = &["symbol", "approved symbol"];
const LOCUS: Synonyms = &["locus type", "biotype", "gene biotype", "gene type", "locus group"];
const GENE: Synonyms = &["symbol", "gene symbol", "hgnc symbol", "gene name", "gene", "name"];
const ENSEMBL_ID: Synonyms =
    &["ensembl gene id", "ensgene", "ensembl id", "ensembl", "gene stable id", "gene id"];

const ENTREZ_ID: Synonyms = &["entrez id", "entrez", "entrezgene id", "ncbi gene id"];

pub const HGNC: Source<Gene> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "HGNC",
    expects: "the columns `hgnc_id` and `symbol`",
    example: "hgnc_id\tsymbol\tlocus_type\tstatus\talias_symbol\tprev_symbol\n\
              HGNC:29665\tMALAT1\tRNA, long non-coding\tApproved\tNEAT2|HCN\t\n\
              HGNC:11364\tSTAT3\tgene with protein product\tApproved\tAPRF\t\n",
    layout: Layout::Table { find: |sheet| sheet.table_with(&[HGNC_ID, SYMBOL]), read: read_hgnc },
};

pub const GENE_TABLE: Source<Gene> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "a gene table",
    expects: "a column `symbol`, and `ensembl_gene_id` or `aliases`",
    example: "ensgene\tsymbol\tbiotype\nENSG00000251562.8\tMALAT1\tlncRNA\nENSG00000000001\t\tTEC\n",
    layout: Layout::Table { find: find_table, read: read_table },
};

fn read_hgnc(table: &Table, out: &mut Output<Gene>) -> Result<()> {
    let names = [table.require(HGNC_ID)?, table.require(SYMBOL)?];
    let status = table.column(&["status"]);
    let full_name = table.column(&["name", "approved name"]);
    let (ensembl_id, locus_type) = (table.column(ENSEMBL_ID), table.column(LOCUS));
    let previous = table.column(&["prev symbol", "previous symbols", "previous symbol"]);
    let aliases = table.column(&["alias symbol", "alias symbols", "aliases", "synonyms"]);
    let entrez_id = table.column(ENTREZ_ID);
    let refseq = table.column(&["refseq accession", "refseq ids"]);
    let list =
        |row: Row, column| field::items(row.get(column).unwrap_or(""), &['|', ',']).collect();
    for row in table.rows()? {
        let Some([id, symbol]) = out.pair(row, names) else { continue };
        if row.get(status).is_some_and(|status| header_key(status).ends_with("withdrawn")) {
            out.reject(row.line, "withdrawn", Some(&symbol));
            continue;
        }
        out.push(Gene {
            symbol,
            hgnc_id: Some(if id.parse::<u32>().is_ok() { format!("HGNC:{id}").into() } else { id }),
            ensembl_id: row.get(ensembl_id).and_then(field::ensembl_id),
            full_name: row.get(full_name).map(Text::from),
            locus: row.get(locus_type).map_or(Locus::Other, Locus::of_biotype),
            previous_symbols: list(row, previous),
            aliases: list(row, aliases),
            entrez_id: row.get(entrez_id).and_then(field::whole_number),
            other_ids: row.get(refseq).map(|_| list(row, refseq)),
            ..Gene::default()
        });
    }
    Ok(())
}

fn find_table(sheet: &Sheet) -> Option<Table<'_>> {
    const ALIASES: Synonyms = &["aliases", "alias", "synonyms", "synonym"];
    sheet.table_with(&[GENE, ENSEMBL_ID]).or_else(|| sheet.table_with(&[GENE, ALIASES]))
}

fn read_table(table: &Table, out: &mut Output<Gene>) -> Result<()> {
    let (genes, entrez_id) = (GeneColumns::of(table), table.column(ENTREZ_ID));
    let (full_name, biotype) = (table.column(&["description", "full name"]), table.column(LOCUS));
    for row in table.rows()? {
        let Some(gene) = genes.names(row) else {
            out.reject(row.line, "a name is missing", None);
            continue;
        };
        out.push(Gene {
            symbol: gene.name,
            ensembl_id: gene.ensembl_id,
            aliases: gene.aliases,
            full_name: row.get(full_name).map(Text::from),
            locus: row.get(biotype).map_or(Locus::Other, Locus::of_biotype),
            entrez_id: row.get(entrez_id).and_then(field::whole_number),
            ..Gene::default()
        });
    }
    Ok(())
}
