//! What a stage has stored is used: by later stages, and by later releases.

use std::path::{Path, PathBuf};

use lncast_artifact::schema::{self, Learned, Prediction};
use lncast_artifact::{Reader, read};
use lncast_core::{DiseaseSimilarity, Value};

use crate::lab::{Lab, shared};

fn version_1(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1").join(path)
}

fn artifacts(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { artifacts(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "parquet")).collect()
}

#[test]
fn every_artifact_of_version_1_opens_whole() {
    let paths = artifacts(&version_1("own/results"));
    assert!(paths.len() > 40);
    for path in paths {
        let reader = Reader::open(&path).unwrap();
        let (schema, stored) =
            (schema::find(reader.kind().unwrap()).unwrap(), reader.columns().to_vec());
        let mut required = schema.columns.iter().filter(|column| !column.optional);
        assert!(required.all(|column| stored.iter().any(|name| name == column.name)), "{path:?}");
        let today =
            |name: &String| schema.columns.iter().find(|column| column.name == name).expect(name);
        let keywords = Vec::from_iter(stored.iter().map(|name| today(name).keywords));
        let is_allowed = |(value, keywords): (&Value, &&[&str])| {
            keywords.is_empty()
                || *value == Value::Missing
                || keywords.contains(&&*value.to_string())
        };
        let check = |row: &[Value]| {
            assert!(row.iter().zip(&keywords).all(is_allowed), "{path:?}: {row:?}");
            Ok(true)
        };
        reader.for_each_row(check).unwrap();
    }
}

#[test]
fn a_pipeline_of_version_1_gives_a_published_model_the_same_scores() {
    let lab = Lab::new();
    lab.run(&format!("run '{}' --out out", version_1("own/pipeline.toml").display()));
    let scores = |rows: Vec<Prediction>| {
        Vec::from_iter(
            rows.into_iter().map(|row| (row.disease, row.lncrna, row.rank, row.score as f32)),
        )
    };
    let stored = read(&version_1("own/results/predictions.parquet")).unwrap();
    assert_eq!(scores(lab.result()), scores(stored));
}

#[test]
#[ignore = "reads the shared data"]
fn the_built_in_pipelines_of_version_1_run() {
    let lab = Lab::new();
    for name in ["benchmark", "forecast-parts", "katzlda-paper", "lncrnadisease"] {
        let file = version_1(&format!("pipelines/{name}.toml"));
        lab.run(&format!("run '{}' --out {name} --mirror {}", file.display(), shared("data")));
        assert!(!artifacts(&lab.path(name)).is_empty());
    }
}

const LEARN: &str = r#"
[sources]
associations = "pairs.tsv"

[stages.resolve]

[stages.merge]
from = "resolve"

[stages.similarity]
from = "merge"

[stages.learn]
from = "similarity"
method = "katzlda"

[stages.predict]
from = "learn"
method = "katzlda"
"#;

#[test]
fn parameters_that_disagree_with_the_stored_model_are_an_error() {
    let lab = Lab::new();
    lab.write("pipeline.toml", format!("{LEARN}parameters = {{ beta = 0.001 }}\n"));
    let outcome = lab.attempt("run pipeline.toml");
    assert!(outcome.code != Some(0) && outcome.err.contains("beta"), "{}", outcome.err);
}

#[test]
fn a_published_model_and_the_similarity_are_stored() {
    let lab = Lab::new();
    lab.write("pipeline.toml", LEARN);
    lab.run("run pipeline.toml --out out");
    assert!(!lab.result::<Learned>().is_empty() && !lab.result::<DiseaseSimilarity>().is_empty());
}
