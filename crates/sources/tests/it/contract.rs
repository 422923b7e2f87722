//! What every registered source must do with its own example.

use std::io::Write;

use flate2::write::GzEncoder;
use lncast_core::Record;
use lncast_ingest::{Layout, Output, Source};
use lncast_sources as sources;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{artifact, read, shown, try_read, workbook};

macro_rules! contracts {
    ($($test:ident: $sources:ident),+) => {$(
        #[test]
        fn $test() {
            for source in sources::$sources {
                reads_every_ordinary_form(source, sources::$sources);
                survives_damage(source, sources::$sources);
            }
        }
    )+};
}

contracts! {
    associations: ASSOCIATIONS, mesh: MESH, genes: GENES, ontology: ONTOLOGY, overrides: OVERRIDES,
    retractions: RETRACTIONS, expression: EXPRESSION, lncrna_mirna: LNCRNA_MIRNA,
    mirna_disease: MIRNA_DISEASE, measurements: MEASUREMENTS, sample_diseases: SAMPLE_DISEASES, disease_similarity: DISEASE_SIMILARITY
}

fn reads_every_ordinary_form<R: Record>(source: &Source<R>, all: &[Source<R>]) {
    let clean = read(all, source.example);
    assert_eq!(clean.format, source.name, "another source took the example");
    assert!(clean.records.len() + clean.papers.len() > 0, "{} read nothing", source.name);
    let columns = R::SCHEMA.columns.iter().map(|column| column.name).filter(|&name| name != "line");
    let columns = columns.collect::<Vec<_>>().join(" ");
    let mut forms = forms(source);
    forms.push((
        "as an artifact",
        if clean.papers.is_empty() { artifact(&clean.records) } else { artifact(&clean.papers) },
    ));
    let titles = |out: &Output<R>| {
        Vec::from_iter(
            out.papers
                .iter()
                .map(|paper| (paper.pmid, paper.title.clone(), paper.headings.clone())),
        )
    };
    for (form, file) in forms {
        let case = format!("{}, {form}", source.name);
        let out = try_read(all, file).unwrap_or_else(|error| panic!("{case}: {error:#}"));
        assert_eq!(shown(&out, &columns), shown(&clean, &columns), "{case}");
        assert_eq!(titles(&out), titles(&clean), "{case}");
    }
}

fn survives_damage<R: Record>(source: &Source<R>, all: &[Source<R>]) {
    let files: Vec<_> = forms(source).into_iter().map(|(_, file)| file).collect();
    let byte = prop_oneof![any::<u8>(), select(b"\t\n\r\",;<>&\\.-0 ".as_slice())];
    let edits = prop::collection::vec((any::<Index>(), byte), 0..8);
    let damage = (select(files), edits, prop::option::weighted(0.2, any::<Index>()));
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&damage, |(mut file, edits, cut)| {
        for (at, byte) in edits {
            *at.get_mut(&mut file) = byte;
        }
        file.truncate(cut.map_or(file.len(), |at| at.index(file.len())));
        if let Err(error) = try_read(all, &file) {
            prop_assert!(!error.to_string().is_empty());
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{}: {failure}", source.name));
}

/// The example as people and their programs save it.
fn forms<R>(source: &Source<R>) -> Vec<(&'static str, Vec<u8>)> {
    let text = source.example;
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(text.as_bytes()).unwrap();
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut forms = vec![
        ("gzipped", packed.finish().unwrap()),
        ("UTF-16", utf16),
        ("with a byte-order mark", format!("\u{feff}{text}").into()),
        ("with CRLF", text.replace('\n', "\r\n").into()),
        ("with CR", text.replace('\n', "\r").into()),
        ("with empty lines", text.replace('\n', "\n\n").into()),
        ("indented", format!(" {}", text.replace('\n', "\n ")).into()),
        ("without a last line end", text.trim_end_matches('\n').into()),
    ];
    if let Layout::Table { .. } = source.layout {
        let quoted = |separator| {
            let line = |line: &str| format!("\"{}\"\n", line.replace('\t', separator));
            text.lines().map(line).collect::<String>().into()
        };
        forms.extend([
            ("with commas", quoted("\",\"")),
            ("with semicolons", quoted("\";\"")),
            ("with spaces around cells", text.replace('\t', " \t\u{a0}").into()),
            ("with an empty last column", text.replace('\n', "\t\n").into()),
            ("with a title", format!("Table S1, revised\n\n{text}").into()),
            ("with export details", format!("Exported:\t2024-05-01\nBy:\tlab\n\n{text}").into()),
            ("in a workbook", workbook(&[text])),
            ("on a second sheet", workbook(&["Notes\nSee the next sheet.", text])),
        ]);
    }
    forms
}
