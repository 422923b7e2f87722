use lncast_artifact::schema::RetractedPair;
use lncast_core::{Disease, Evidence};

use crate::lab::{Lab, shared};

#[test]
fn a_pipeline_takes_overrides_and_retractions() {
    let lab = Lab::new();
    lab.write(
        "mine.csv",
        "gene,disease,pmid\nour-lnc,prostate,11\nNEAT2,prostate cancer,12\nH19,glioma,13\n",
    );
    lab.write(
        "fixes.tsv",
        "kind\tname\tresolved\nlncrna\tour-lnc\tMALAT1\ndisease\tprostate\tD011471\n",
    );
    lab.write(
        "watch.csv",
        "OriginalPaperPubMedID,RetractionNature\n13,Retraction\n12,Correction\n",
    );
    lab.write(
        "mine.toml",
        "[sources]\nassociations = 'mine.csv'\noverrides = 'fixes.tsv'\nretractions = 'watch.csv'\n\
         [stages.resolve]\n[stages.merge]\nfrom = 'resolve'\n",
    );
    let run = lab.run("run mine.toml --out out");
    assert!(run.err.contains("1 pair, 1 lncRNA, 1 disease"), "{}", run.err);
    let lost: Vec<RetractedPair> = lab.result();
    assert_eq!(lost.iter().map(|pair| &*pair.lncrna).collect::<Vec<_>>(), ["H19"]);
}

#[test]
#[ignore = "reads the shared data"]
fn the_real_sources_have_their_place_in_mesh() {
    let lab = Lab::new();
    let run = lab.run(&format!("run lncrnadisease --out out --mirror {}", shared("data")));
    assert!(run.column("disease").contains(&"Stomach Neoplasms".into()));
    let (evidence, diseases) = (lab.result::<Evidence>(), lab.result::<Disease>());
    let outside: Vec<_> =
        diseases.iter().filter(|row| row.ancestors.is_empty()).map(|row| &row.name).collect();
    for (source, least) in
        [("lncrnadisease-2017", 0.93), ("lncrnadisease-v2", 0.97), ("lnc2cancer-v3", 0.97)]
    {
        let rows = evidence.iter().filter(|row| &*row.source == source);
        let placed = rows.clone().filter(|row| !outside.contains(&&row.disease));
        let share = placed.count() as f64 / rows.count() as f64;
        println!("{source}: {:.1}% of rows have a place in MeSH", 100.0 * share);
        assert!(share >= least, "{source}: {share}");
    }
}
