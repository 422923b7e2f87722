use lncast_sources::{GENES, MESH, ONTOLOGY, OVERRIDES};

use crate::{assert_refused, dropped, read, shown};

const DESCRIPTORS: &str = r#"<DescriptorRecordSet>
<DescriptorRecord><DescriptorUI>D1</DescriptorUI>
<DescriptorName><String>Head &amp; Neck Cyst&#115;</String></DescriptorName>
<SeeRelatedList><DescriptorReferredTo><DescriptorUI>D2</DescriptorUI>
<DescriptorName><String>Other</String></DescriptorName></DescriptorReferredTo></SeeRelatedList>
<TreeNumberList><TreeNumber>A01</TreeNumber><TreeNumber>C04.1</TreeNumber></TreeNumberList>
<ConceptList>
<Concept PreferredConceptYN="Y"><TermList><Term><String>Same</String></Term></TermList></Concept>
<Concept PreferredConceptYN="N"><TermList><Term><String>Less</String></Term></TermList></Concept>
</ConceptList></DescriptorRecord>
</DescriptorRecordSet>"#;

#[test]
fn a_descriptor_is_not_confused_with_those_it_refers_to() {
    let out = read(MESH, DESCRIPTORS);
    let columns = "id heading tree_numbers terms other_terms";
    assert_eq!(shown(&out, columns), ["D1/Head & Neck Cysts/C04.1/Same/Less"]);
}

#[test]
fn cut_or_bottomless_xml_is_refused() {
    let cut = DESCRIPTORS.trim_end_matches("</DescriptorRecordSet>");
    assert_refused(MESH, cut, "line 11: the file is cut off");
    assert_refused(MESH, format!("<DescriptorRecordSet>{}", "<a>".repeat(99)), "limit of 64");
}

#[test]
fn hgnc_custom_downloads_have_other_headers() {
    let out = read(
        GENES,
        "HGNC ID\tApproved symbol\tStatus\tLocus type\tPrevious symbols\tAlias symbols\n\
         HGNC:1\tAAA\tApproved\tRNA, long non-coding\tBBB, CCC\tDDD\n\
         HGNC:2\tEEE\tEntry Withdrawn\t\t\t\n",
    );
    let columns = "hgnc_id symbol locus previous_symbols aliases";
    assert_eq!(shown(&out, columns), ["HGNC:1/AAA/lncrna/BBB|CCC/DDD"]);
    assert_eq!(dropped(&out), [(3, "withdrawn")]);
}

#[test]
fn an_ontology_gives_only_what_is_exact() {
    let out = read(
        ONTOLOGY,
        r#"[Term]
id: MONDO:1
name: a\, b ! comment
synonym: "the \"same\"" EXACT []
synonym: "less" NARROW []
xref: MESH:D1 {source="MONDO:equivalentTo"}
xref: MESH:D2 {source="MONDO:relatedTo"}
xref: MSH:D3
is_a: MONDO:0 {source="DOID:4"} ! disease
[Term]
id: MONDO:2
is_obsolete: true
[Typedef]
id: part_of"#,
    );
    let columns = "id name synonyms mesh_ids parents";
    assert_eq!(shown(&out, columns), ["MONDO:1/a, b/the \"same\"/D1|D3/MONDO:0"]);
    assert_eq!(dropped(&out), [(10, "obsolete")]);
}

#[test]
fn an_override_that_cannot_apply_is_an_error() {
    let table = |rows| format!("kind,name,resolved,under\n{rows}");
    assert_refused(OVERRIDES, table("protein,A,B,"), "line 2: the kind `protein`");
    assert_refused(OVERRIDES, table("gene,A,,"), "needs `resolved` or `under`");
    assert_refused(OVERRIDES, table("gene,A,B,\ngene,A,C,"), "line 3: line 2 resolves `A`");
}

#[test]
fn mtrees_headings_keep_their_commas() {
    let out = read(MESH, " Cysts, Odd;C04.1\n Cysts, Odd;C23.2\n Breast, Left;A01\n");
    assert_eq!(shown(&out, "id tree_numbers"), ["Cysts, Odd/C04.1|C23.2"]);
    assert_eq!(dropped(&out), [(3, "outside the disease branches")]);
}
