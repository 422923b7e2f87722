use std::cmp::Reverse;
use std::collections::BTreeMap;

use lncast_artifact::schema::{
    CaseStudy, Comparison, CurvePoint, KnownPair, Metric, NameDecision, Overview, PairedTest,
    Prediction, RankedGene, Reason, Reliability, Reproduced,
};
use lncast_core::{Entity, Text};
use lncast_export::Sheet;
use lncast_flow::Provenance;
use lncast_models::Method;
use serde::Serialize;

/// All that a report shows. What is empty has no section.
#[derive(Default)]
pub struct Contents {
    pub title: String,
    pub notices: Vec<String>,
    /// The first one leads the report.
    pub rankings: Vec<Ranking>,
    pub gene_lists: Vec<GeneList>,
    /// Those behind the first ranking.
    pub pairs: Vec<KnownPair>,
    pub names: Vec<NameDecision>,
    /// Other names of diseases that a search accepts, each with the name that it stands for.
    pub synonyms: Vec<(Text, Text)>,
    /// Each with the row that a gene list has for it.
    pub dossiers: Vec<(Vec<Reason>, Option<RankedGene>)>,
    /// A sentence on the user's own list, if the dossiers were ranked within it.
    pub own_list: Option<String>,
    /// The month in which the evidence ends.
    pub evidence_end: Option<Text>,
    pub overview: Vec<Overview>,
    pub metrics: Vec<Metric>,
    pub comparisons: Vec<Comparison>,
    pub tests: Vec<PairedTest>,
    pub curves: Vec<CurvePoint>,
    pub reliability: Vec<Reliability>,
    pub reproduced: Vec<Reproduced>,
    pub case_studies: Vec<CaseStudy>,
    pub methods: Vec<MethodInfo>,
    pub stages: Vec<Provenance>,
}

/// The head of one `predictions` artifact.
pub struct Ranking {
    /// Tells it from the others, and says if its method is a reconstruction.
    pub label: String,
    pub stage: String,
    /// The method's. Only a test with the same ones speaks for this ranking.
    pub parameters: BTreeMap<String, f64>,
    /// What the stage said, such as what a chance is the chance of.
    pub remarks: Vec<String>,
    /// At least one.
    pub rows: Vec<Prediction>,
}

/// One `ranked-genes` artifact.
pub struct GeneList {
    /// Its method's.
    pub label: String,
    /// At least one.
    pub genes: Vec<RankedGene>,
    /// The same, with the user's own columns.
    pub sheet: Sheet,
}

#[derive(Default, Serialize)]
pub struct MethodInfo {
    pub name: String,
    pub label: String,
    pub title: String,
    pub citation: String,
    /// `control` for a rule that a model has to beat.
    pub role: String,
    pub fidelity: String,
}

impl From<&Method> for MethodInfo {
    fn from(method: &Method) -> Self {
        Self {
            name: method.name.into(),
            label: method.label(),
            title: method.title.into(),
            citation: method.citation.into(),
            role: method.role.to_string(),
            fidelity: method.fidelity.to_string(),
        }
    }
}

impl Contents {
    /// Adds an explanation. If `list` ranks its pair, it takes its place there, and her columns.
    pub fn add_dossier(&mut self, mut reasons: Vec<Reason>, list: &[RankedGene]) {
        let is_ranked = lncast_query::place_in_list(&mut reasons, list).is_some();
        let own = list
            .iter()
            .find(|gene| is_ranked && gene.rank.is_some() && gene.lncrna == reasons[0].lncrna);
        self.dossiers.push((reasons, own.cloned()));
    }

    pub(crate) fn is_control(&self, method: &str) -> bool {
        self.methods
            .iter()
            .any(|method_info| method_info.name == method && method_info.role == "control")
    }

    /// The names of associations that no vocabulary settles, the most used first.
    pub(crate) fn unmatched(&self) -> Vec<&NameDecision> {
        let unsettled = |decision: &&NameDecision| match decision.kind {
            Entity::Lncrna if decision.id.is_none() => true,
            _ => matches!(&*decision.rule, "unmatched" | "ambiguous"),
        };
        let mut names: Vec<_> =
            self.names.iter().filter(|decision| decision.rows > 0).filter(unsettled).collect();
        names.sort_by_key(|decision| (Reverse(decision.rows), decision.kind, &decision.name));
        names.dedup();
        names
    }
}
