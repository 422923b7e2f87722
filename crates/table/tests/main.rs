use std::io::{self, Read, Write};

use lncast_table::{Content, MAX_BYTES, Sheet, parse};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

fn sheet(text: &str) -> Sheet {
    parse(text.as_bytes()).unwrap().remove(0)
}

fn lines(sheet: &Sheet) -> Vec<String> {
    let cells = |row: lncast_table::Row| row.cells().collect::<Vec<_>>().join("|");
    sheet.rows().map(|row| format!("{}:{}", row.line, cells(row))).collect()
}

fn refusal(bytes: &[u8]) -> String {
    format!("{:#}", parse(bytes).unwrap_err())
}

#[test]
fn lines_are_counted_through_empty_rows_and_quoted_breaks() {
    let text = "a\tb\r\n\r\n1\t\"x\r\n\"\"y\"\"\"\r\n\t\n2\tz\r3\tw";
    assert_eq!(lines(&sheet(text)), ["1:a|b", "3:1|x\n\"y\"", "6:2|z", "7:3|w"]);
}

#[test]
fn stray_quotes_swallow_no_row() {
    let text = "a\tb\n1\t\"open\n2\tclosed\"\n3\t\"so\" called\n";
    assert_eq!(lines(&sheet(text)), ["1:a|b", "2:1|\"open", "3:2|closed\"", "4:3|\"so\" called"]);
    assert!(refusal(b"a,b\n1,\"open\n2,x\n").starts_with("line 2: a cell starts with a quote"));
}

#[test]
fn commas_in_names_and_numbers_are_not_the_separator() {
    assert_eq!(lines(&sheet("H19\tCarcinoma, Renal\nX\tA, B"))[1], "2:X|A, B");
    assert_eq!(lines(&sheet("gene;a;b\nH19;1,5;2,5\nX;3,5;4,5"))[2], "3:X|3,5|4,5");
    assert_eq!(lines(&sheet("gastric cancer\nlung cancer"))[1], "2:lung cancer");
}

#[test]
fn row_names_from_r_get_an_empty_header() {
    let quoted = "\"gene\" \"disease\"\n\"1\" \"H19\" \"lung cancer\"\n";
    assert_eq!(sheet(quoted).table_with(&[&["gene"]]).unwrap().header(), ["", "gene", "disease"]);
    let plain = sheet("logFC\tpadj\nH19\t1.5\t0.01\nGAS5\t-2\tNA\n");
    assert_eq!(plain.widest_table().header(), ["", "logFC", "padj"]);
}

#[test]
fn row_names_are_told_by_the_cells_beside_them() {
    for text in [
        "gene\tdisease\n3\tH19\tglioma\n7\tGAS5\tsepsis\n",
        "\"gene\" \"disease\"\n\"H19\" \"H19\" \"glioma\"\n",
        "\"pmid\" \"gene\"\n\"1\" 1001 \"H19\"\n",
        "\"liver\" \"lung\"\n\"H19\" 1.5 NA\n\"GAS5\" 0 2\n",
        "\"baseMean\" \"padj\" \"symbol\"\n\"ENSG1\" 20.5 0.01 \"H19\"\n",
        "\"genes\" \"biotype\" \"logFC\"\n\"ENSG1\" \"H19\" \"lncRNA\" -2\n",
        "genes\tlogFC\tFDR\nENSG1\tH19\t-2\t0.01\n",
    ] {
        let sheet = sheet(text);
        let table = sheet.table_with(&[&["gene", "genes", "liver", "padj"]]).unwrap();
        assert!(table.header()[0].is_empty() && table.rows().is_ok(), "{text}");
    }
    let logical = sheet("\"glioma\" \"sepsis\"\n\"H19\" TRUE FALSE\n");
    assert_eq!(logical.widest_table().header(), ["", "glioma", "sepsis"]);
}

#[test]
fn a_last_column_without_a_header_is_not_taken_for_row_names() {
    for text in [
        "\"gene\",\"disease\"\n\"H19\",\"glioma\",\"see notes\"\n",
        "\"gene\",\"disease\"\n\"H19\",\"glioma\",1001\n",
        "gene,disease,pmid\nH19,glioma,1001,2019\n",
        "pmid,gene,disease\n1001,H19,glioma,see notes\n",
        "gene,liver,lung\nH19,1,2,3\n",
        "gene,logFC,padj\nH19,1.5,0.01,see notes\n",
    ] {
        let error = sheet(text).table_with(&[&["gene"]]).unwrap().rows().err().expect(text);
        assert!(error.to_string().contains("cells and the header has"), "{text}");
    }
}

#[test]
fn stray_quotes_swallow_no_row_that_omits_its_last_cells() {
    for (end, last) in [("\n", ""), ("\r", ""), ("\n", "\t7")] {
        let text = format!("a\tb\tc\td\n1\tx\t\"open\n2\ty\t5\"{last}\n").replace('\n', end);
        let third = format!("3:2|y|5\"{}", last.replace('\t', "|"));
        assert_eq!(lines(&sheet(&text))[1..], ["2:1|x|\"open", &third]);
    }
    let one_cell = sheet("a\tb\tc\td\n1\tx\t\"one\ntwo\tthree\"\t7\n");
    assert_eq!(lines(&one_cell)[1..], ["2:1|x|one\ntwo\tthree|7"]);
}

#[test]
fn an_unquoted_separator_is_refused_with_its_line() {
    let sheet = sheet("gene,disease\nH19,glioma\nGAS5,Carcinoma, Renal\n");
    let error = sheet.table_with(&[&["gene"]]).unwrap().rows().err().unwrap();
    assert!(error.to_string().starts_with("line 3: it has 3 cells"));
}

#[test]
fn the_table_decides_what_a_comma_means() {
    let first = |cells: &str| {
        let sheet = sheet(&format!("a\tb\n{cells}"));
        let table = sheet.table_with(&[&["a"]]).unwrap();
        table.number(table.head().next().unwrap(), 0).map_err(|error| error.to_string())
    };
    assert_eq!(first("1,234\t0,5"), Ok(Some(1.234)));
    assert_eq!(first("1,234\t0.5"), Ok(Some(1234.0)));
    assert_eq!(first("1.234,5\t1"), Ok(Some(1234.5)));
    assert_eq!(first("1.234\t1"), Ok(Some(1.234)));
    assert_eq!(first("NA\t1"), Ok(None));
    assert!(first("1,234\t1").unwrap_err().contains("ambiguous"));
    assert_eq!(first("inf\t1").unwrap_err(), "line 2: `inf` in column `a` is not a number");
}

#[test]
fn a_workbook_keeps_positions_whole_numbers_and_dates() {
    let mut workbook = Workbook::new();
    let date = ExcelDateTime::from_ymd(2024, 3, 1).unwrap();
    let page = workbook.add_worksheet();
    page.write_with_format(4, 1, &date, &Format::new().set_num_format("d-mmm")).unwrap();
    page.write(4, 3, 24_624_135).unwrap();
    let sheets = parse(&workbook.save_to_buffer().unwrap()).unwrap();
    assert_eq!(lines(&sheets[0]), ["5:|2024-03-01||24624135"]);
}

#[test]
fn excels_plain_csv_is_decoded() {
    let sheets = parse(b"NEAT1,Sj\xf6gren's syndrome\nGAS5,Crohn\x92s disease\n").unwrap();
    assert_eq!(lines(&sheets[0]), ["1:NEAT1|Sjögren's syndrome", "2:GAS5|Crohn’s disease"]);
}

#[test]
fn a_merged_cell_is_filled_down_and_a_merged_header_gives_no_row() {
    let (mut workbook, plain) = (Workbook::new(), Format::new());
    let page = workbook.add_worksheet();
    page.merge_range(0, 0, 1, 0, "gene", &plain).unwrap();
    page.merge_range(0, 1, 1, 1, "disease", &plain).unwrap();
    page.merge_range(0, 2, 0, 3, "evidence", &plain).unwrap();
    page.write_row(1, 2, ["paper", "method"]).unwrap();
    page.merge_range(2, 1, 3, 1, "glioma", &plain).unwrap();
    page.write_column(2, 0, ["H19", "MEG3", "GAS5"]).unwrap();
    let sheets = parse(&workbook.save_to_buffer().unwrap()).unwrap();
    let table = sheets[0].table_with(&[&["gene"]]).unwrap();
    let rows: Vec<_> = table.rows().unwrap().map(|row| (row.cell(0), row.cell(1))).collect();
    assert_eq!(rows, [("H19", "glioma"), ("MEG3", "glioma"), ("GAS5", "")]);
}

#[test]
fn an_opendocument_sheet_has_repeats_merges_and_whole_values() {
    let content = r#"<office:document-content>
        <style:style style:name="off"><style:table-properties table:display="false"/></style:style>
        <table:table table:name="old" table:style-name="off"><table:table-row>
          <table:table-cell><text:p>hidden</text:p></table:table-cell></table:table-row></table:table>
        <table:table table:name="new"><table:table-row>
          <table:table-cell table:number-rows-spanned="2"><text:p>A<text:s/>&amp; B</text:p>
            <office:annotation><text:p>a comment</text:p></office:annotation></table:table-cell>
          <table:table-cell office:value="0.00123" table:number-columns-repeated="2">
            <text:p>0.00</text:p></table:table-cell></table:table-row>
          <table:table-row><table:covered-table-cell/><table:table-cell/>
            <table:table-cell><text:p>x</text:p></table:table-cell></table:table-row>
          <table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>
          <table:table-row><table:table-cell><text:p>far</text:p></table:table-cell></table:table-row>
        </table:table></office:document-content>"#;
    let mut archive = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    archive.start_file("mimetype", zip::write::SimpleFileOptions::default()).unwrap();
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(content.as_bytes()).unwrap();
    let [sheet] = &parse(archive.finish().unwrap().get_ref()).unwrap()[..] else { panic!() };
    assert_eq!(lines(sheet), ["1:A & B|0.00123|0.00123", "2:A & B||x", "1000003:far"]);
}

#[test]
fn what_is_no_table_is_named() {
    assert_eq!(refusal(b" \n"), "it is empty");
    assert!(refusal(b"<!DOCTYPE html><html>").contains("web page"));
    assert!(refusal(b"PK\x03\x04....").contains("damaged"));
    assert!(refusal(b"BZh\0\0\x04\0\x02").contains("not text"));
}

#[test]
fn a_table_ends_at_the_limit() {
    let endless = io::repeat(b'x').take(MAX_BYTES + 1);
    let error = Content::new(endless).unwrap().sheets().unwrap_err();
    assert_eq!(error.to_string(), "it holds more than the limit of 512 MB");
}
