//! `rank --among`, on lists and tables as programs and people write them.

use std::collections::HashMap;

use crate::lab::{Lab, Outcome, fault, shared, shared_path};

fn among(lab: &Lab, arguments: &str) -> Outcome {
    lab.run(&format!("rank --associations pairs.tsv --disease sepsis --among {arguments}"))
}

/// Each row's gene and status, in the list's order.
fn read(outcome: &Outcome) -> String {
    let mut rows = outcome.rows();
    rows.sort_by_key(|row| row["line"].parse::<u32>().unwrap());
    Vec::from_iter(rows.iter().map(|row| format!("{} {}", row["lncrna"], row["status"]))).join(", ")
}

#[test]
fn each_kind_of_table_gives_its_genes() {
    let lab = Lab::new();
    for (file, genes, columns) in [
        ("blank-symbol.csv", "MALAT1 new,  unrecognised,  unrecognised", "`symbol`"),
        (
            "seurat.csv",
            "VIM not-lncrna, VIM not-lncrna, SNHG7 new, SNHG7 duplicate",
            "Genes: column `gene`. Effect: column `avg_log2FC`. Adjusted p: column `p_val_adj`",
        ),
        (
            "probe-table.tsv",
            "ID3 not-lncrna, AK4 not-lncrna, COX2 not-lncrna, SNHG7 new",
            "`GENE_SYMBOL`",
        ),
        ("scanpy.csv", "SNHG7 new, NORAD new", "`names`. Effect: column `logfoldchanges`"),
        (
            "sleuth.csv",
            "SNHG7 new, NORAD new",
            "`b`, as a natural logarithm. Adjusted p: column `qval`",
        ),
        ("no-symbol.tsv", "ENSG00000289474 new, SNHG7 new", "`gene_id`"),
        ("entrez.csv", "SNHG7 new, NORAD new, TP53 not-lncrna", "`GeneID`"),
        (
            "two-headings.txt",
            "TP53 not-lncrna, MYC not-lncrna, EGFR not-lncrna, MALAT1 new, PCAT6 new",
            "`mRNAs`, `lncRNAs`",
        ),
    ] {
        let outcome = among(&lab, &fault(file));
        assert_eq!(read(&outcome), genes, "{file}");
        assert!(outcome.err.contains(columns), "{file}: {}", outcome.err);
    }
    let limited = among(&lab, &format!("{} --max-padj 0.05", fault("scanpy.csv")));
    assert_eq!(read(&limited), "SNHG7 new, NORAD filtered");
    assert_eq!(among(&lab, &fault("lowercase-list.txt")).column("status"), ["new"; 6]);
}

#[test]
fn no_protein_is_ranked_and_a_mouse_table_is_named() {
    let lab = Lab::new();
    lab.write("more.csv", "lncrna,disease\nCAR10,glioma\nCOX2,glioma\nENST00000486541,glioma\n");
    for file in ["proteins.tsv", "mouse.tsv", "probe-table.tsv"] {
        let outcome = among(&lab, &format!("{} --associations more.csv --top 9", fault(file)));
        assert_eq!(outcome.column("lncrna"), ["SNHG7"], "{file}");
        assert_eq!(outcome.err.contains("a mouse table"), file == "mouse.tsv");
    }
    lab.write("capitals.txt", "Malat1\nPcat6\nAnril\n");
    assert_eq!(read(&among(&lab, "capitals.txt")), "MALAT1 new, PCAT6 new, CDKN2B-AS1 new");
}

#[test]
fn every_spelling_stands_beside_our_name_and_a_gtf_adds_transcripts() {
    let lab = Lab::new();
    lab.write(
        "new.gtf",
        "chr11\tHAVANA\texon\t1\t9\t.\t+\t.\tgene_id \"ENSG00000251562.13\"; transcript_id \"ENST00000534336.3\";\n\
         chr1\tHAVANA\texon\t1\t9\t.\t+\t.\tgene_id \"ENSG00000999001.1\"; transcript_id \"ENST00000999002.1\"; gene_type \"lncRNA\";\n",
    );
    let mut rows = among(&lab, &format!("{} --gene-table new.gtf", fault("spellings.tsv"))).rows();
    rows.sort_by_key(|row| row["line"].parse::<u32>().unwrap());
    let names = Vec::from_iter(rows.iter().map(|row| &*row["lncrna"])).join(" ");
    assert_eq!(names, "SNHG7 MIAT MIAT NEAT1 PVT1 SNHG7 NORAD MALAT1 MALAT1 LINC00963 NEAT1 UCA1");
    assert!(rows.iter().all(|row| row["as_written"] == row["gene"]));
    assert_eq!(rows.iter().filter(|row| !row["rank"].is_empty()).count(), 8);

    lab.write("list.txt", "ENST00000999002\n");
    assert_eq!(read(&among(&lab, "list.txt")), "ENST00000999002 unrecognised");
    assert_eq!(read(&among(&lab, "list.txt --gene-table new.gtf")), "ENSG00000999001 new");
}

#[test]
fn a_typo_or_a_date_gets_a_note() {
    let lab = Lab::new();
    lab.write("list.txt", "H19\nHOTIAR\n1-Mar\n45352\n");
    let notes = among(&lab, "list.txt").column("note");
    assert_eq!(notes[1], "did you mean HOTAIR?");
    assert!(notes[2..].iter().all(|note| note.starts_with("a date")) && notes.len() == 4);
}

#[test]
fn a_pseudogene_is_a_candidate_only_if_reported_or_asked_for() {
    let lab = Lab::new();
    lab.write("list.txt", "PTENP1\nWASH7P\n");
    lab.write("more.csv", "lncrna,disease\nPTENP1,glioma\n");
    assert_eq!(read(&among(&lab, "list.txt")), "PTENP1 pseudogene, WASH7P pseudogene");
    assert_eq!(
        read(&among(&lab, "list.txt --associations more.csv")),
        "PTENP1 new, WASH7P pseudogene"
    );
    assert_eq!(read(&among(&lab, "list.txt --include-pseudogenes")), "PTENP1 new, WASH7P new");
}

#[test]
fn a_flag_overrides_each_column() {
    let lab = Lab::new();
    lab.write("two.csv", "one,other,a_log2FC,a_padj,b_log2FC,b_padj\nH19,MEG3,1,0.9,-2,<0.001\n");
    lab.fails("rank --disease glioma --among two.csv --max-padj 0.05", 1, "`a_padj` and `b_padj`");
    let flags = "--gene-column other --effect-column b_log2FC --padj-column 6 --max-padj 0.05";
    let row = &among(&lab, &format!("two.csv {flags}")).rows()[0];
    let cells = ["lncrna", "rank", "log2_fold_change", "adjusted_p"].map(|name| &*row[name]);
    assert_eq!(cells, ["MEG3", "1", "-2.0", "0.001"]);
    lab.fails("rank --disease glioma --among two.csv --gene-column genes", 1, "no column `genes`");
}

#[test]
fn the_column_of_lncrnas_wins_over_row_numbers_groups_and_neighbours() {
    let lab = Lab::new();
    for table in [
        ",id,nearest,logFC\n1,H19,IGF2,1\n2,MEG3,DLK1,2\n",
        "cluster,count,feature\nCD4,7157,H19\nCD4,1956,MEG3\n",
        "1. H19\n2. MEG3\n",
        "up\tdown\nH19\tMEG3\n",
        "Upregulated lncRNAs: H19 and MEG3\n",
    ] {
        lab.write("list.txt", table);
        assert_eq!(read(&among(&lab, "list.txt")), "H19 new, MEG3 new", "{table}");
    }
}

#[test]
fn an_expression_table_changes_no_name() {
    let lab = Lab::new();
    lab.write("more.csv", "lncrna,disease\nOURS-1,glioma\n");
    lab.write("levels.csv", "gene_id,symbol,a,b\nENSG00000251562,OURS-1,1,2\n");
    let ranked = lab.run("rank --associations more.csv --expression levels.csv --include-known");
    assert_eq!(ranked.column("lncrna"), ["OURS-1"]);
}

#[test]
#[ignore = "reads the shared data"]
fn real_tables_are_read_without_a_flag() {
    let lab = Lab::new();
    for (file, columns, most_unrecognised) in [
        (
            "cuffdiff_trisomy.diff",
            "`log2(fold_change)`. Adjusted p: column `q_value`.\nrank: This is a mouse",
            0.35,
        ),
        (
            "degs_luad2.csv",
            "`gene_id`. Effect: column `log2FoldChange`. Adjusted p: column `padj`",
            0.01,
        ),
        ("deseq2_luad.csv", "the row names. Effect: column `log2FoldChange`", 0.01),
        ("deseq2_nsclc.csv", "`GeneID`. Effect: column `log2FoldChange`", 0.05),
        (
            "geo2r_GSE116280.tsv",
            "`GENE_SYMBOL`. Effect: column `logFC`. Adjusted p: column `adj.P.Val`",
            0.05,
        ),
        (
            "gepia_lihc.txt",
            "`GeneID`. Effect: column `Log2Foldchange`. Adjusted p: column `adjp`",
            0.01,
        ),
        (
            "limma_stavzok.csv",
            "`gene`. Effect: column `logFC`. Adjusted p: column `adj.P.Val`",
            0.05,
        ),
        ("seurat_findallmarkers.csv", "`gene`. Effect: column `avg_log2FC`", 0.01),
        (
            "sleuth_lfercer.tsv",
            "`log2FC`. Adjusted p: column `qval`.\nrank: An assembler's own ids",
            1.0,
        ),
    ] {
        let path = format!("data/gene-lists/{file}.gz");
        let outcome = among(&lab, &shared(&path));
        assert!(outcome.err.contains(columns), "{file}: {}", outcome.err);
        let statuses = outcome.column("status");
        assert_eq!(
            statuses.len() + 1,
            lncast_table::read(&shared_path(&path)).unwrap()[0].rows().len()
        );
        let unrecognised = statuses.iter().filter(|status| *status == "unrecognised").count();
        assert!(
            unrecognised as f64 <= most_unrecognised * statuses.len() as f64,
            "{file}: {unrecognised}"
        );
    }
}

/// Against Ensembl 109, from which nothing that is built in comes.
#[test]
#[ignore = "reads the shared data"]
fn a_real_tables_lncrnas_are_recognised_and_its_other_genes_are_not_ranked() {
    let sheets = lncast_table::read(&shared_path("data/hgnc/grch38_ens109_genes.tsv.gz")).unwrap();
    let biotypes: HashMap<_, _> = sheets[0].rows().map(|row| (row.cell(0), row.cell(7))).collect();
    let rows = among(&Lab::new(), &shared("data/gene-lists/deseq2_luad.csv.gz")).rows();
    let biotype = |row: &crate::lab::Row| biotypes.get(&*row["gene"]).copied().unwrap_or("");
    let lncrnas: Vec<_> = rows.iter().filter(|row| biotype(row) == "lncRNA").collect();
    let recognised =
        lncrnas.iter().filter(|row| ["new", "duplicate"].contains(&&*row["status"])).count();
    println!("{recognised} of {} lncRNAs", lncrnas.len());
    assert!(lncrnas.len() == 6194 && recognised * 100 >= 99 * lncrnas.len());

    let is_other = |biotype: &str| {
        biotype == "protein_coding"
            || biotype.ends_with("_gene")
            || biotype.ends_with("RNA") && biotype != "lncRNA"
    };
    let ranked = rows.iter().filter(|row| !row["rank"].is_empty() && is_other(biotype(row)));
    let mut ranked: Vec<_> = ranked.map(|row| &*row["lncrna"]).collect();
    ranked.sort_unstable();
    // HGNC or GENCODE has since made lncRNAs of three, and the literature treats the others as such.
    assert_eq!(ranked, ["BCL6-AS1", "BCYRN1", "BLACAT1", "HCG22", "SRA1", "TINCR", "TUG1"]);
}

#[test]
fn a_ranking_is_saved_under_a_new_name_only() {
    let lab = Lab::new();
    let table = "gene,log2FoldChange,padj\nNEAT1,2.5,0.01\nTP53,1,0.2\n";
    lab.write("mine.csv", table);
    let printed = among(&lab, "mine.csv --format csv").out;
    assert_eq!(among(&lab, "mine.csv --out ranked.csv").out, "");
    assert_eq!(lab.read("ranked.csv"), printed.as_bytes());

    among(&lab, "mine.csv --out ranked.XLSX");
    lab.run("rank --associations pairs.tsv --disease sepsis --top 2 --out top.xlsx");
    for (file, cell) in [("ranked.XLSX", "NEAT1"), ("top.xlsx", "Sepsis")] {
        let sheets = lncast_table::read(&lab.path(file)).unwrap();
        assert_eq!(sheets[0].rows().len(), 3);
        assert!(sheets[0].rows().nth(1).unwrap().cells().any(|other| other == cell), "{file}");
    }
    lab.fails("rank --disease sepsis --among mine.csv --out mine.csv", 1, "mine.csv exists");
    assert_eq!(lab.read("mine.csv"), table.as_bytes());
    lab.fails("rank --disease sepsis --out top.pdf", 2, "ends in .xlsx");
    lab.fails("rank --disease kidney cancer", 2, "in quotes");
}
