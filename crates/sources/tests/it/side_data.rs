use lncast_sources::{DISEASE_SIMILARITY, EXPRESSION, MIRNA_DISEASE, RETRACTIONS};

use crate::{assert_refused, dropped, read, shown};

#[test]
fn gtex_ids_lose_their_version() {
    let out = read(
        EXPRESSION,
        "#1.2\n3\t2\nName\tDescription\tAdipose - Subcutaneous\tLiver\n\
         ENSG00000000001.5\tAAA\t0.5\t1e-3\nENSG00000000001.5_PAR_Y\tAAA\t0\t0\n\
         ENSG00000000002.1\tBBB\tNA\t2\n",
    );
    assert_eq!(
        shown(&out, "gene ensembl_id tissues levels"),
        ["AAA/ENSG00000000001/Adipose - Subcutaneous|Liver/0.5|0.001"]
    );
    assert_eq!(dropped(&out)[1], (6, "a tissue has no value"));
}

#[test]
fn annotations_are_no_tissues() {
    let table = "gene_id;symbol;old_name;biotype;start;liver;lung\n\
                 ENSG00000000001;;RP11-1.1;lncRNA;100;1,5;2\nENSG00000000002;AAA;C1orf1;lncRNA;200;0;3";
    let out = read(EXPRESSION, table);
    assert_eq!(shown(&out, "gene aliases levels"), ["RP11-1.1//1.5|2", "AAA/C1orf1/0|3"]);
    assert_refused(EXPRESSION, "tissue,H19,GAS5\nliver,1,2", "the rows are tissues");
    assert_refused(
        EXPRESSION,
        "gene,a,b\nH19,1,2\nX,1,2\nY,1,high",
        "line 4: `high` in column `b`",
    );
}

#[test]
fn hmdd_v4() {
    let file =
        "\u{feff}code\tPMID\tmiRNA\tdisease\tdescription\nother\t7\thsa-mir-21\tGlioma\t\"A\" b";
    assert_eq!(shown(&read(MIRNA_DISEASE, file), "mirna disease pmid"), ["hsa-mir-21/Glioma/7"]);
}

#[test]
fn a_paper_is_retracted_until_it_is_reinstated() {
    let file: &[u8] =
        b"Title,RetractionDate,RetractionPubMedID,OriginalPaperPubMedID,RetractionNature,Reason,\n\
        \"A, \xe9\",3/25/2021 0:00,91,1,Retraction,+Paper Mill;+Error;,\n\
        A,4/1/2022 0:00,92,1,Correction,,\n\
        B,1/2/2022 0:00,93,2,Reinstatement,,\nB,12/1/2021 0:00,94,2,Retraction,,\n\
        C,2/1/2020 0:00,95,3,Retraction,Again;,\nC,1/5/2020 0:00,96,3,Reinstatement,,\n\
        D,1/1/2020 0:00,97,4,Expression of concern,,\nE,1/1/2020 0:00,0,0,Retraction,,\n";
    let out = read(RETRACTIONS, file);
    assert_eq!(shown(&out, "pmid reason"), ["1/Paper Mill; Error", "3/Again"]);
    assert_eq!(out.dropped.len(), 6);
}

#[test]
fn a_similarity_is_symmetric_and_from_0_to_1() {
    let out = read(DISEASE_SIMILARITY, ",a.b,c\na b,1,\nc,0.5,1\n");
    let columns = "disease_a disease_b similarity";
    assert_eq!(shown(&out, columns), ["a b/a b/1.0", "a b/c/0.5", "c/c/1.0"]);
    assert_refused(DISEASE_SIMILARITY, ",a,b\na,1,0.2\nb,0.3,1", "but was 0.2 before");
    assert_refused(DISEASE_SIMILARITY, "disease1,disease2,score\na,b,7", "from 0 to 1");
}
