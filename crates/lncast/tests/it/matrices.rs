//! The field's data sets as they are published: numbers in one file, and names in two others.

use crate::lab::{Lab, shared};

const NAMES: &str = "--lncrna-names genes.txt --disease-names diseases.txt";

fn known(lab: &Lab, [matrix, lncrnas, diseases]: [&str; 3]) -> Vec<String> {
    let source = format!("{{ source = {matrix}, lncrnas = {lncrnas}, diseases = {diseases} }}");
    lab.write(
        "p.toml",
        format!("sources.associations = {source}\nstages.resolve.names = 'as-written'"),
    );
    lab.run("run p.toml --out out");
    let rows = lab.result::<lncast_core::Evidence>();
    let mut pairs =
        Vec::from_iter(rows.iter().map(|row| format!("{} {}", row.lncrna, row.disease)));
    pairs.sort();
    pairs
}

#[test]
fn a_matrix_either_way_round_and_pairs_of_indices_take_their_names_from_lists() {
    let lab = Lab::new();
    lab.write("genes.txt", "H19\nMEG3\nXIST\nPVT1\n");
    lab.write("diseases.txt", "1\tglioma\n2\tasthma\n3\tgout, acute\n");
    for numbers in [
        "1 0 0\n1 1 0\n0 0 0\n0 0 1\n",
        "1.0,1.0,0,0\n0,1,0,0\n0,0,0,1\n",
        "0\t0\n1\t0\n1\t1\n3\t2\n",
        "1,1\n2,1\n2,2\n4,3\n",
    ] {
        lab.write("data.txt", numbers);
        assert_eq!(
            known(&lab, ["'data.txt'", "'genes.txt'", "'diseases.txt'"]),
            ["H19 glioma", "MEG3 asthma", "MEG3 glioma", "PVT1 gout, acute"],
            "{numbers}"
        );
        lab.fails("rank --associations data.txt", 1, "the names are missing");
        assert_eq!(
            lab.run(&format!("rank --associations data.txt {NAMES} --disease asthma")).rows().len(),
            3
        );
    }
    lab.write("data.txt", "n/a,0\n1,0\n1,1\n3,2\n");
    lab.fails(&format!("rank --associations data.txt {NAMES}"), 1, "cannot read data.txt");
}

#[test]
#[ignore = "needs LNCAST_SHARED"]
fn published_matrices_are_read_whole() {
    let lab = Lab::new();
    let read = |files: [&str; 3]| {
        let [matrix, lncrnas, diseases] =
            files.map(|file| shared(&format!("data/matrices/{file}")));
        known(&lab, [&matrix, &lncrnas, &diseases])
    };
    assert_eq!(read(["tpglda_matrix.txt", "tpglda_lncrnas.txt", "tpglda_diseases.txt"]).len(), 540);
    let [numpy, matlab] = ["dmflda_matrix.npy", "dmflda_interMatrix.mat"]
        .map(|matrix| read([matrix, "dmflda_lncRNA_name.txt", "dmflda_disease_name.txt"]));
    assert!(numpy.len() == 1583 && numpy == matlab, "{}", numpy.len());
}
