//! What is timed. In a command, `{NAME}` is a benchmark table or a generated file.

use lncast_models::{Role, methods};

const AS_WRITTEN: &str = "--names as-written --associations";
const SIDE_DATA: &str = "--expression uhlen-32 --lncrna-mirna starbase-v2 --mirna-disease hmdd-v2";
const REAL: &str = "--pipeline lncrnadisease";
const NOT_IN_REFERENCE: [&str; 4] = ["simclda", "pmfilda", "forecast", "discover"];

#[derive(Default)]
pub struct Case {
    pub name: String,
    pub threads: u8,
    /// Run first, untimed, on the same cache. Without it the cache is empty.
    pub before: Option<String>,
    pub command: String,
    /// The arguments of reference.py for the same job.
    pub reference: Option<String>,
}

fn cold(name: impl Into<String>, command: impl Into<String>) -> Case {
    Case { name: name.into(), threads: 2, command: command.into(), ..Case::default() }
}

fn after(before: &str, name: &str, command: &str) -> Case {
    Case { before: Some(before.into()), ..cold(name, command) }
}

fn evaluation(protocol: &str, table: &str, method: &str, threads: u8) -> Case {
    // Like the reference, leave out every pair: the warm pool would spare a third of the fits.
    let design = if protocol == "kfold" { "--repeats 10" } else { "--pool all" };
    let command = format!("evaluate --protocol {protocol} {design} --method {method}");
    let reference = format!("{protocol} {method} {{{table}}}");
    Case {
        threads,
        reference: (!NOT_IN_REFERENCE.contains(&method)).then_some(reference),
        ..cold(
            format!("{protocol} {table} {method}"),
            format!("{command} {AS_WRITTEN} {{{table}}}"),
        )
    }
}

pub fn all() -> Vec<Case> {
    let models =
        || methods().iter().filter(|method| method.role != Role::Control).map(|method| method.name);
    let papers = ["iclrbbn", "katzlda"];
    let mut cases = Vec::new();

    let referenced = models().filter(|name| !NOT_IN_REFERENCE.contains(name));
    cases.extend(referenced.map(|method| evaluation("loocv", "ds1", method, 1)));
    cases.extend(papers.map(|method| evaluation("loocv", "ds1", method, 2)));
    cases.extend(papers.map(|method| evaluation("loocv", "ds2", method, 1)));
    cases.extend(NOT_IN_REFERENCE[..3].iter().map(|method| evaluation("kfold", "ds1", method, 1)));
    for threads in [1, 2] {
        cases.extend(papers.map(|method| evaluation("kfold", "medium", method, threads)));
    }

    let large = |method| format!("rank --top 100 --method {method} {AS_WRITTEN} {{large}}");
    cases.push(Case {
        threads: 1,
        // One fit: its `scores` would spend most of its time printing.
        reference: Some("loocv iclrbbn {large} --limit 1".into()),
        ..cold("rank large iclrbbn, no side data", large("iclrbbn"))
    });
    cases.extend(models().map(|method| {
        cold(format!("rank large {method}"), format!("{} {SIDE_DATA}", large(method)))
    }));

    let (run, rank) = ("run lncrnadisease", format!("rank {REAL} --disease glioma"));
    cases.extend([
        cold("run example", "run"),
        after("run", "run example, cached", "run"),
        cold("run lncrnadisease", run),
        cold("run lncrnadisease, to evidence", format!("{run} --until evidence")),
        after(run, "run lncrnadisease, cached", run),
        after(run, "run lncrnadisease, report alone", &format!("{run} --force report")),
        after(&rank, "rank, cached", &rank),
        after(&rank, "rank, another disease", &format!("rank {REAL} --disease osteosarcoma")),
        after(&rank, "rank, a new disease", &format!("rank {REAL} --disease scurvy")),
        after(&rank, "rank, an lncRNA", &format!("rank {REAL} --lncrna TINCR")),
        after(&rank, "rank, 60,000 genes", &format!("{rank} --among {{genes}}")),
        after(&rank, "explain", &format!("explain {REAL} --disease glioma --lncrna SNX10-AS1")),
        after(
            &rank,
            "rank, all of MeSH by discover",
            &format!("rank {REAL} --all-diseases --top 100"),
        ),
        after(
            &rank,
            "rank, unstudied by lrlslda",
            &format!("{rank} --method lrlslda --include-unstudied"),
        ),
        after(
            &rank,
            "rank, unstudied by lrlslda, every disease",
            &format!("rank {REAL} --method lrlslda --include-unstudied"),
        ),
        after(run, "diff", "diff results/lncrnadisease results/lncrnadisease"),
        cold("run benchmark", "run benchmark"),
        cold("run iclrbbn-paper", "run iclrbbn-paper"),
    ]);

    cases.extend(generated());
    cases
}

/// Inputs of up to a genome and a literature.
fn generated() -> Vec<Case> {
    let usual = "rank --associations {evidence-1x}";
    let genome = format!("{usual} --include-unstudied --expression");
    let lrlslda = format!("{genome} {{expression-60000}} --method lrlslda --disease");
    let million = "--associations {evidence-million}";
    let simclda = "rank --method simclda --disease glioma --associations {evidence-wide}";
    let cases = [
        ("evidence", format!("{usual} --top 100")),
        ("evidence, ten times", "rank --top 100 --associations {evidence-10x}".into()),
        ("evidence, a million", format!("rank --top 100 {million}")),
        ("evidence, a million, evaluate", format!("evaluate --cutoff 29000000 {million}")),
        ("evidence, a million, kfold", format!("evaluate {million}")),
        ("repeats of three pairs", "rank --associations {three-pairs}".into()),
        ("diseases, simclda", simclda.into()),
        ("genome, lrlslda", format!("{lrlslda} cryptococcosis")),
        ("genome, lrlslda, a new disease", format!("{lrlslda} glioma")),
        ("measurements", format!("{usual} --measurements {{measurements-1x}}")),
        ("measurements, ten times", format!("{usual} --measurements {{measurements-10x}}")),
        ("papers", "rank --associations {papers-1x}".into()),
        ("papers, ten times", "rank --associations {papers-10x}".into()),
        ("genome, all of MeSH", format!("{genome} {{expression}} --top 100 --all-diseases")),
        ("MeSH XML, 313 MB", "run --until mesh {mesh}".into()),
    ];
    cases.map(|(name, command)| cold(format!("generated {name}"), command)).into()
}
