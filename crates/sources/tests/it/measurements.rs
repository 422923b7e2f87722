use std::io::{Cursor, Write};

use lncast_sources::MEASUREMENTS;

use crate::{assert_refused, dropped, read, shown};

const CATALOG: &str = "PUBMEDID\tSTUDY\tCHR_ID\tCHR_POS\tP-VALUE\tMAPPED_TRAIT\n\
    1\t\"An odd quote\t1;1\t10;20\t1E-400\tasthma, eosinophil count\n\
    2\t\t2 x X\t30 x 40\t5E-8\tgout\n3\t\t\t\t1E-9\tgout\n4\t\t1\t5\t6E-8\tgout\n\
    5\t\t1\t5\t1E-9\tresponse to statin, gout\n";

#[test]
fn the_gwas_catalog_comes_zipped_and_with_several_hits_in_a_row() {
    let mut zipped = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zipped.start_file("associations.tsv", zip::write::SimpleFileOptions::default()).unwrap();
    zipped.write_all(CATALOG.as_bytes()).unwrap();
    let out = read(MEASUREMENTS, zipped.finish().unwrap().into_inner());
    assert_eq!(
        shown(&out, "near disease pmid"),
        ["1:10/asthma/1", "1:20/asthma/1", "2:30/gout/2", "X:40/gout/2"]
    );
    assert_eq!(
        dropped(&out),
        [(4, "no position"), (5, "not genome-wide significant"), (6, "not a disease")]
    );
}

#[test]
fn a_table_without_genes_is_refused() {
    assert_refused(
        MEASUREMENTS,
        "gene\tdisease\tscore\n\tglioma\t1\n\tsepsis\t2\n",
        "no column names a gene",
    );
}
