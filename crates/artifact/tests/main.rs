use lncast_artifact::{Reader, read, schema, write};
use lncast_core::{Grade, Text, record};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;
use tempfile::NamedTempFile;

record! {
    /// Every type of column.
    pub struct Sample("sample", 1) {
        pub name: Text,
        pub count: Option<u32>,
        pub size: f64,
        pub flag: bool,
        pub grade: Option<Grade>,
        pub names: Vec<Text>,
        pub sizes: Vec<f64>,
    }
}

record! {
    /// A later version of `sample`.
    pub struct Newer("sample", 2) {
        pub name: Text,
        pub extra: Option<f64>,
    }
}

record! {
    /// Another kind.
    pub struct Other("other", 1) {
        pub name: Text,
    }
}

fn sample() -> impl Strategy<Value = Sample> {
    let text = || ".{0,6}".prop_map(Text::from);
    let lists = (prop::collection::vec(text(), 0..3), prop::collection::vec(-1e9..1e9, 0..3));
    (text(), any::<Option<u32>>(), -1e300..1e300, any::<bool>(), 0..5usize, lists).prop_map(
        |(name, count, size, flag, grade, (names, sizes))| Sample {
            name,
            count,
            size,
            flag,
            grade: Grade::VARIANTS.get(grade).copied(),
            names,
            sizes,
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn rows_come_back_as_written(rows in prop::collection::vec(sample(), 0..40)) {
        let file = NamedTempFile::new().unwrap();
        write(file.path(), &rows, &["a notice".into()]).unwrap();
        prop_assert_eq!(read::<Sample>(file.path()).unwrap(), rows);
        let reader = Reader::open(file.path()).unwrap();
        prop_assert_eq!(Vec::from_iter(reader.notices()), ["a notice"]);
    }
}

#[test]
fn an_older_version_opens_and_a_newer_one_or_another_kind_is_refused() {
    let file = NamedTempFile::new().unwrap();
    write(file.path(), &[Sample { name: "H19".into(), ..Sample::default() }], &[]).unwrap();
    assert_eq!(read::<Newer>(file.path()).unwrap(), [Newer { name: "H19".into(), extra: None }]);
    assert!(format!("{:#}", read::<Other>(file.path()).unwrap_err()).contains("it holds `sample`"));
    write(file.path(), &[Newer::default()], &[]).unwrap();
    assert!(format!("{:#}", read::<Sample>(file.path()).unwrap_err()).contains("version is 2"));
}

#[test]
fn no_two_schemas_share_a_kind() {
    let kinds: std::collections::BTreeSet<_> = schema::all().map(|schema| schema.kind).collect();
    assert_eq!(kinds.len(), schema::all().count());
}
