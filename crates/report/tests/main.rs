use std::collections::BTreeMap;

use lncast_artifact::schema::{
    Comparison, Metric, Overview, Pool, Prediction, Similarity, Statistic,
};
use lncast_report::{Contents, MethodInfo, Ranking};

fn files(contents: &Contents) -> BTreeMap<String, String> {
    let files = lncast_report::render(contents).unwrap().into_iter();
    files.map(|(name, bytes)| (name, String::from_utf8_lossy(&bytes).into())).collect()
}

fn report(contents: &Contents) -> String {
    files(contents).remove("report.html").unwrap()
}

fn ranking(diseases: usize, name_length: usize) -> Ranking {
    let rows = (0..diseases * 20).map(|row| Prediction {
        disease: format!("disease {}", row / 20).into(),
        lncrna: format!("{row:0name_length$}").into(),
        rank: row as u32 % 20 + 1,
        method: "model".into(),
        ..Prediction::default()
    });
    let (stage, parameters, remarks) = Default::default();
    Ranking { label: "model".into(), stage, parameters, remarks, rows: rows.collect() }
}

/// A model against one control for each interval of its gain.
fn compared(gains: &[(f64, f64)]) -> Contents {
    let overview =
        |method: &str| Overview { method: method.into(), pairs: 10, ..Overview::default() };
    let mut contents = Contents {
        rankings: vec![ranking(1, 1)],
        overview: vec![overview("model")],
        ..Contents::default()
    };
    for (index, &(low, high)) in gains.iter().enumerate() {
        let name = format!("control {index}");
        contents.overview.push(overview(&name));
        contents.comparisons.extend([Statistic::AucLocal, Statistic::HitsAt20].map(|metric| {
            Comparison {
                method: "model".into(),
                control: name.as_str().into(),
                metric,
                low: Some(low),
                high: Some(high),
                ..Comparison::default()
            }
        }));
        contents.methods.push(MethodInfo { name, role: "control".into(), ..MethodInfo::default() });
    }
    contents
}

fn verdicts(contents: &Contents) -> Vec<&'static str> {
    let report = report(contents);
    let words = ["beats the controls", "no clear gain", "behind a control", "Untested here"];
    words.into_iter().filter(|word| report.contains(word)).collect()
}

#[test]
fn a_method_is_better_only_if_it_clears_every_control() {
    assert_eq!(verdicts(&compared(&[(0.1, 0.2), (0.01, 0.1)])), ["beats the controls"]);
    assert_eq!(verdicts(&compared(&[(0.1, 0.2), (-0.01, 0.1)])), ["no clear gain"]);
    assert_eq!(verdicts(&compared(&[(0.1, 0.2), (-0.2, -0.1)])), ["behind a control"]);
    assert_eq!(verdicts(&compared(&[])), ["Untested here"]);
}

#[test]
fn only_a_fair_test_of_the_same_model_vouches_for_it() {
    let mut leaking = compared(&[(0.1, 0.2)]);
    leaking.overview[0].similarity = Similarity::Once;
    leaking.comparisons.iter_mut().for_each(|row| row.similarity = Similarity::Once);
    assert!(report(&leaking).contains("are too high"));

    let mut whole_pool = compared(&[(0.1, 0.2)]);
    whole_pool.overview.iter_mut().for_each(|row| row.pool = Pool::All);
    whole_pool.comparisons.iter_mut().for_each(|row| row.pool = Pool::All);

    let mut other_setting = compared(&[(0.1, 0.2)]);
    other_setting.rankings[0].parameters.insert("chums".into(), 5.0);
    for contents in [leaking, whole_pool, other_setting] {
        assert_eq!(verdicts(&contents), ["Untested here"]);
    }
}

#[test]
fn a_section_needs_its_artifacts() {
    let sections = |contents: &Contents| {
        let report = report(contents);
        ["candidates", "trust", "evaluation", "papers"]
            .map(|section| report.contains(&format!("id=\"{section}\"")))
    };
    assert_eq!(sections(&Contents::default()), [false; 4]);
    assert_eq!(sections(&compared(&[])), [true, true, true, false]);
    assert_eq!(
        sections(&Contents { rankings: Vec::new(), ..compared(&[]) }),
        [false, false, true, false]
    );
}

#[test]
fn a_grid_is_a_heat_map_in_numeric_order_with_its_caveat() {
    let mut contents = Contents::default();
    for (chums, overlap, value) in [(10, 0.4, 0.9), (10, 0.2, 0.8), (5, 0.4, 0.7), (5, 0.2, 0.6)] {
        let (method, parameters) =
            ("model", Some(format!("chums={chums} overlap={overlap}").into()));
        let (method, metric, caveat) = (method.into(), Statistic::AucLocal, Some("leaking".into()));
        let metric = Metric { method, parameters, metric, value, ..Metric::default() };
        let Metric { method, parameters, .. } = metric.clone();
        contents.overview.push(Overview {
            method,
            parameters,
            caveat,
            pairs: 1,
            ..Overview::default()
        });
        contents.metrics.push(metric);
    }
    let map = &files(&contents)["figures/kfold-warm-pool-model-leaking-grid-auc-local.svg"];
    let place = |text: &str| {
        let line = map.lines().find(|line| line.ends_with(&format!(">{text}</text>"))).unwrap();
        [1, 3].map(|position| line.split('"').nth(position).unwrap().parse::<f64>().unwrap())
    };
    assert_eq!(place("0.900"), [place("0.4")[0], place("10")[1]]);
    assert!(place("5")[1] < place("10")[1] && place("0.2")[0] < place("0.4")[0]);
    assert!(map.contains("Local AUC of model (leaking)"));
}

#[test]
fn long_lists_are_shortened_until_the_report_can_be_mailed() {
    let report = report(&Contents { rankings: vec![ranking(300, 2000)], ..Contents::default() });
    assert!(report.len() < 10_000_000);
    assert!(report.contains("Up to 5 are shown"));
}
