//! A request for a ranking. Its fields are the flags of `rank`, the keys of the stages `predict` and
//! `among`, and the parameters of the web's addresses.

use std::num::NonZeroUsize;

use lncast_core::Direction;
use lncast_flow::{ParameterError, one_or_many};
use lncast_gene_list::ChosenColumns;
use lncast_models::Choice;
use serde::{Deserialize, Serialize};

/// How many candidates a person gets who does not say.
pub const TOP: Top = Top::Best(NonZeroUsize::new(20).expect("it is not 0"));

/// What a ranking is asked for, and what it holds.
///
/// ```
/// use lncast_query::{Order, Question};
///
/// let keys = serde_json::json!({ "disease": "glioma", "top": 5, "specific": true });
/// let mut question: Question = serde_json::from_value(keys)?;
/// question.check()?;
/// assert_eq!((question.limit(), question.order), (Some(5), Order::Specificity));
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, Default, clap::Args, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", default)]
#[command(about = None, long_about = None)]
pub struct Question {
    /// Rank lncRNAs for this disease: any name, synonym or id; may repeat [default: every disease]
    #[arg(long, value_name = "D")]
    #[serde(deserialize_with = "one_or_many")]
    pub disease: Vec<String>,
    /// Rank diseases for this lncRNA
    #[arg(long, value_name = "L")]
    pub lncrna: Option<String>,
    /// Rank for every disease of MeSH, with or without a known lncRNA
    #[arg(long)]
    pub all_diseases: bool,
    /// How many candidates to give for each [default: 20; with --among, all except on a terminal]
    #[arg(long, value_name = "N")]
    pub top: Option<Top>,
    /// Give every candidate
    #[arg(long, conflicts_with = "top")]
    #[serde(skip_serializing)]
    pub all: bool,
    #[arg(skip)]
    pub order: Order,
    /// Order by what speaks for this disease and not for others
    #[arg(long)]
    #[serde(skip_serializing)]
    pub specific: bool,
    /// Rank the known pairs too
    #[arg(long)]
    pub include_known: bool,
    /// Leave out what is known for a broader or narrower disease
    #[arg(long)]
    pub exclude_related: bool,
    /// Rank the lncRNAs that only the side data has, too
    #[arg(long)]
    pub include_unstudied: bool,
    /// Rank pseudogenes that the evidence does not have, too
    #[arg(long)]
    pub include_pseudogenes: bool,
    /// Rank only the lncRNAs with up to this many papers; 0 for those never reported
    #[arg(long, value_name = "N")]
    pub max_papers: Option<u32>,
    /// With --among: rank only the genes with at least this log2 fold change, up or down
    #[arg(long, value_name = "LOG2", allow_negative_numbers = true)]
    pub min_effect: Option<f64>,
    /// With --among: rank only the genes that are `up`, or `down`
    #[arg(long, value_name = "WAY")]
    pub direction: Option<Direction>,
    /// With --among: rank only the genes with an adjusted p up to this
    #[arg(long, value_name = "P")]
    pub max_padj: Option<f64>,
    /// With --among: the column of genes, by header or number [default: the one that resolves best]
    #[arg(long, value_name = "NAME")]
    pub gene_column: Option<String>,
    /// With --among: the column of fold changes [default: found by its header]
    #[arg(long, value_name = "NAME")]
    pub effect_column: Option<String>,
    /// With --among: the column of adjusted p values [default: found by its header]
    #[arg(long, value_name = "NAME")]
    pub padj_column: Option<String>,
    #[arg(skip)]
    #[serde(flatten)]
    pub choice: Choice,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    #[default]
    Score,
    /// The gain over what popularity alone predicts.
    Specificity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    rename_all = "kebab-case",
    expecting = "give a whole number above 0 without quotes, or \"all\""
)]
pub enum Top {
    All,
    #[serde(untagged)]
    Best(NonZeroUsize),
}

impl std::str::FromStr for Top {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self::Best).map_err(|_| "give a whole number above 0")
    }
}

impl Question {
    /// Refuses what cannot be asked together, and leaves one spelling of what can.
    pub fn check(&mut self) -> Result<(), ParameterError> {
        if std::mem::take(&mut self.all) {
            self.top = Some(Top::All);
        }
        if std::mem::take(&mut self.specific) {
            self.order = Order::Specificity;
        }
        if self.max_padj.is_some_and(|limit| !(0.0..=1.0).contains(&limit)) {
            return Err(ParameterError::new("max-padj", "give a number from 0 to 1"));
        }
        if self.min_effect.is_some_and(|limit| !(0.0..f64::INFINITY).contains(&limit)) {
            return Err(ParameterError::new(
                "min-effect",
                "give a number from 0 up; `direction` takes the sign",
            ));
        }
        let subjects = [!self.disease.is_empty(), self.lncrna.is_some(), self.all_diseases];
        if subjects.into_iter().filter(|&is_asked| is_asked).count() > 1 {
            let advice = "give one of `disease`, `lncrna` and `all-diseases`; for one pair, use `lncast explain`";
            return Err(ParameterError::new("", advice));
        }
        crate::stages::check(&mut self.choice)
    }

    /// Refuses the keys that need a gene list if there is none, and a list without its one disease.
    pub fn check_gene_list(&self, has_list: bool) -> Result<(), ParameterError> {
        let reads_list = self.max_padj.is_some()
            || self.limits_effect()
            || self.columns() != ChosenColumns::default();
        match has_list {
            true if self.disease.len() != 1 => {
                Err(ParameterError::new("disease", "a gene list takes one disease"))
            }
            false if reads_list => Err(ParameterError::new(
                "",
                "limits and columns need a gene list: give it with --among",
            )),
            _ => Ok(()),
        }
    }

    pub fn limits_effect(&self) -> bool {
        self.min_effect.is_some() || self.direction.is_some()
    }

    /// Whether a row of a gene list passes the limits. A missing number passes none.
    pub fn admits(&self, log2_fold_change: Option<f64>, padj: Option<f64>) -> bool {
        let sign = |direction| if direction == Direction::Up { 1.0 } else { -1.0 };
        self.max_padj.is_none_or(|limit| padj.is_some_and(|padj| padj <= limit))
            && self
                .min_effect
                .is_none_or(|limit| log2_fold_change.is_some_and(|log2| log2.abs() >= limit))
            && self
                .direction
                .is_none_or(|way| log2_fold_change.is_some_and(|log2| sign(way) * log2 > 0.0))
    }

    /// How many candidates to give; all without it.
    pub fn limit(&self) -> Option<usize> {
        match self.top? {
            Top::All => None,
            Top::Best(count) => Some(count.get()),
        }
    }

    pub fn columns(&self) -> ChosenColumns {
        ChosenColumns {
            gene_column: self.gene_column.clone(),
            effect_column: self.effect_column.clone(),
            padj_column: self.padj_column.clone(),
        }
    }
}
