use lncast_core::Value;
use lncast_export::{Format, Sheet, brief, workbook};

fn sheet() -> Sheet {
    let row =
        |name: &str, score| vec![Value::Text(name.into()), Value::Real(score), Value::Missing];
    Sheet::new(&["name", "score", "note"], [row("=1+1", 0.1 + 0.2), row("a, \"b\"", -2e-300)])
}

fn written(sheet: &Sheet, format: Format) -> String {
    let mut out = Vec::new();
    sheet.write(&mut out, format).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn machine_formats_are_exact() {
    assert_eq!(
        written(&sheet(), Format::Tsv),
        "name\tscore\tnote\n=1+1\t0.30000000000000004\t\n\"a, \"\"b\"\"\"\t-2e-300\t\n"
    );
    let json: serde_json::Value = serde_json::from_str(&written(&sheet(), Format::Json)).unwrap();
    assert_eq!(json[0], serde_json::json!({ "name": "=1+1", "score": 0.1 + 0.2, "note": null }));
    assert_eq!(written(&Sheet::new(&["name"], []), Format::Json), "[]\n");
}

#[test]
fn spreadsheet_formats_make_no_formula_and_keep_negative_numbers() {
    for format in [Format::Csv, Format::SpreadsheetTsv] {
        let text = written(&sheet(), format);
        assert!(
            text.contains("\n'=1+1") && text.contains("-2e-300") && !text.contains("'-"),
            "{text}"
        );
    }
}

#[test]
fn a_table_is_rounded_and_leaves_out_empty_columns() {
    let table = written(&sheet(), Format::Table);
    assert!(table.contains("0.3000") && !table.contains("note"), "{table}");
    let numbers = [1234.56, 0.0012346, 3.0, -2e-300].map(|number| brief(&Value::Real(number)));
    assert_eq!(numbers, ["1235", "0.001235", "3", "-2.000e-300"]);
}

#[test]
fn a_workbook_has_the_same_bytes_every_time() {
    let first = workbook(&[("genes", &sheet())]).unwrap();
    assert!(first.starts_with(b"PK"));
    assert_eq!(first, workbook(&[("genes", &sheet())]).unwrap());
}
