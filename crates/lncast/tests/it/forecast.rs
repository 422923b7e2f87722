//! The default model on real data.

use lncast_artifact::read;
use lncast_artifact::schema::{Metric, Pool, Reliability};

use crate::lab::{Lab, Row, fault, shared};

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// It ends where the first forward benchmark begins, so that no guard is tuned to a benchmark.
const EARLY_PAPERS: &str = r#"
print = "metrics"

[sources]
associations = ["lncrnadisease-2017", "lncrnadisease-v2", "lnc2cancer-v3"]
lncrna-mirna = "starbase-v2"
mirna-disease = "hmdd-v2"
expression = "uhlen-32"

[stages.resolve]

[stages.merge]
from = "resolve"

[stages.evaluate]
from = "merge"
protocol = "forward"
cutoff = 26400000
until = 27797375
each.method = ["forecast", "iclrbbn", "katzlda", "nblda", "literature"]

[stages.metrics]
from = "evaluate"
"#;

#[test]
#[ignore = "reads the shared data"]
fn it_keeps_its_lead_on_the_early_papers() {
    let lab = Lab::new();
    lab.write("early.toml", EARLY_PAPERS);
    let rows = lab.run(&format!("run early.toml --mirror {}", shared("data"))).rows();
    let (ours, others): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row["method"] == "forecast");
    assert!(ours.len() == 1 && others.len() >= 4);
    for other in others {
        let errors = [ours[0], other].map(|row| 1.0 - number(row, "auc_local"));
        assert!(errors[1] > 1.2 * errors[0], "{ours:?} {other:?}");
        assert!(number(ours[0], "hits_at_20") > number(other, "hits_at_20"), "{other:?}");
    }
}

#[test]
#[ignore = "reads the shared data"]
fn a_stored_similarity_gives_a_forward_split_nothing_of_later_diseases() {
    let run =
        format!("run {} --out out --mirror {}", fault("similarity-leak.toml"), shared("data"));
    let lab = Lab::new();
    lab.run(&run);
    let figures = |dataset: &str| {
        let metrics = lab
            .result::<Metric>()
            .into_iter()
            .filter(|row| row.dataset.as_deref() == Some(dataset));
        Vec::from_iter(metrics.map(|row| (row.method, row.metric, row.value)))
    };
    assert!(!figures("evidence").is_empty() && figures("evidence") == figures("similarity"));
}

#[test]
#[ignore = "reads the shared data"]
fn its_chances_came_true_within_their_horizon() {
    let lab = Lab::new();
    lab.run(&format!("run forecast-parts --out out --mirror {}", shared("data")));
    let mut bins: Vec<Reliability> =
        read(&lab.path("out/stages/calibration/reliability.parquet")).unwrap();
    bins.retain(|bin| bin.pool == Pool::Warm && bin.predicted > 0.01 && bin.pairs > 100);
    assert!(bins.len() >= 10);
    for bin in bins {
        assert!((0.67..1.5).contains(&(bin.observed / bin.predicted)), "{bin:?}");
    }
}

#[test]
#[ignore = "reads the shared data"]
fn without_dates_it_is_no_worse_than_its_closest_rivals() {
    let lab = Lab::new();
    for set in ["ds1", "ds2", "medium"] {
        for protocol in ["kfold --repeats 2", "new-disease"] {
            let rows = lab.run(&format!(
                "evaluate --associations {} --names as-written --protocol {protocol} \
                 --method forecast --method iclrbbn --method nblda",
                shared(&format!("data/benchmarks/{set}.tsv"))
            ));
            let mut rows = rows.rows();
            rows.retain(|row| row["metric"] == "auc_local");
            let ours = rows.iter().find(|row| row["method"] == "forecast").unwrap();
            assert!(
                rows.iter().all(|row| number(row, "value") <= number(ours, "high")),
                "{rows:?}"
            );
        }
    }
}
