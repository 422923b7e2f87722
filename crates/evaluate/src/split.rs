use std::sync::Arc;

use lncast_artifact::schema::{Pool, Protocol};
use lncast_core::{Associations, Dataset, Names, Pair, SideData, Text};
use lncast_features::Groups;

/// The folds of one data set, on one list of diseases and lncRNAs.
pub struct Split {
    pub protocol: Protocol,
    pub pools: Vec<Pool>,
    /// The reports that are trained on or hidden.
    pub data: Associations,
    /// The side data that a model may see: in `forward`, without the rows of later papers.
    pub side: Arc<SideData>,
    /// Each fold's hidden pairs, in order.
    pub folds: Vec<Vec<Pair>>,
    /// How many folds make one repeat.
    pub per_repeat: usize,
    /// What a reader should know of the rows that the split could not use.
    pub remarks: Vec<String>,
    /// The pairs that are no candidates: those of `data`, and in `forward` those of other sources.
    pub(crate) reported: Associations,
    /// Later pairs with a name that the fit does not have.
    pub(crate) unseen: usize,
    pub(crate) cancer: Vec<bool>,
    /// The genes that are candidates in no pool.
    pub(crate) ruled_out: Vec<bool>,
    pub(crate) in_side_data: Vec<bool>,
}

impl Split {
    pub(crate) fn new(
        dataset: &Dataset,
        side: SideData,
        protocol: Protocol,
        pools: Vec<Pool>,
        data: Associations,
        folds: Vec<Vec<Pair>>,
    ) -> Self {
        let cancers = dataset.side.diseases.iter().filter(|row| row.cancer);
        let coding = dataset.lncrnas.iter().filter(|row| !row.may_be_candidate());
        let pseudogenes: Names = dataset
            .lncrnas
            .iter()
            .filter(|row| !row.is_candidate_unstudied())
            .map(|row| row.name.clone())
            .collect();
        Self {
            cancer: marked(data.diseases(), cancers.map(|row| row.name.clone())),
            ruled_out: marked(data.lncrnas(), coding.map(|row| row.name.clone())),
            in_side_data: marked(
                data.lncrnas(),
                side.lncrnas().filter(|name| pseudogenes.index_of(name).is_none()),
            ),
            reported: data.clone(),
            per_repeat: folds.len(),
            unseen: 0,
            remarks: Vec::new(),
            side: Arc::new(side),
            protocol,
            pools,
            data,
            folds,
        }
    }

    /// All that a model may know of pairs in this fold.
    pub fn training(&self, fold: usize) -> Associations {
        let hidden = &self.folds[fold];
        self.data.keeping(|report| hidden.binary_search(&report.pair).is_err())
    }

    /// For each fold, the first that is the same but for names. Leaving out a disease's pair with one
    /// lncRNA is like leaving out that with another that has the same diseases, unless one of them has
    /// expression or miRNAs.
    pub(crate) fn stand_ins(&self) -> Vec<usize> {
        let expressed = self.side.expression.iter().map(|row| row.gene.clone());
        let bound = self.side.lncrna_mirna.iter().map(|row| row.lncrna.clone());
        let has_side_data = marked(self.data.lncrnas(), expressed.chain(bound));
        // The pool `sampled` draws other negatives for each fold.
        let may_share = self.protocol == Protocol::Loocv && !self.pools.contains(&Pool::Sampled);
        let key = |(fold, hidden): (usize, &Vec<Pair>)| match hidden[..] {
            [Pair { disease, lncrna }] if may_share && !has_side_data[lncrna.column()] => Ok((
                disease,
                self.data.by_lncrna().row(lncrna.column()),
                self.ruled_out[lncrna.column()],
            )),
            _ => Err(fold),
        };
        let alike = Groups::new(self.folds.iter().enumerate().map(key));
        alike.of.iter().map(|&group| alike.first[group as usize]).collect()
    }

    /// Whether every fold leaves a report with a PubMed ID to train on.
    pub fn trains_on_pmids(&self) -> bool {
        let dated = self.data.reports().iter().filter(|report| report.pmid.is_some());
        self.folds
            .iter()
            .all(|hidden| dated.clone().any(|report| hidden.binary_search(&report.pair).is_err()))
    }

    pub fn names(&self, pair: Pair) -> (Text, Text) {
        let disease = self.data.diseases()[pair.disease.row()].clone();
        (disease, self.data.lncrnas()[pair.lncrna.column()].clone())
    }

    /// Differs between any two splits with other names, pairs or folds.
    pub fn fingerprint(&self) -> String {
        let mut bytes = Vec::new();
        for name in self.data.diseases().iter().chain(self.data.lncrnas().iter()) {
            bytes.extend(name.bytes().chain([0]));
        }
        for pairs in self.folds.iter().chain([&self.data.pairs().collect()]) {
            let numbers = pairs.iter().flat_map(|pair| [pair.disease.0, pair.lncrna.0]);
            bytes.extend(numbers.chain([u32::MAX]).flat_map(u32::to_le_bytes));
        }
        blake3::hash(&bytes).to_hex()[..8].to_owned()
    }

    /// The names carry the fingerprint, so that scores made for other folds, which would have been
    /// trained on these hidden pairs, cannot be taken for scores of these.
    pub fn fold_names(&self) -> Vec<Text> {
        let fingerprint = self.fingerprint();
        (1..=self.folds.len()).map(|number| format!("{number}-of-{fingerprint}").into()).collect()
    }
}

fn marked(names: &Names, chosen: impl Iterator<Item = Text>) -> Vec<bool> {
    let mut marks = vec![false; names.len()];
    for index in chosen.filter_map(|name| names.index_of(&name)) {
        marks[index] = true;
    }
    marks
}
