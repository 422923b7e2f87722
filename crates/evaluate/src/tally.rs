//! Counts many scores against a few, without sorting the many and without a branch on them.

use std::hint::select_unpredictable;

use lncast_features::Groups;

/// Scores that differ by less than this share are tied.
const TIE: f64 = 1e-10;
/// Up to this many edges, a vector pass for each beats a search among them.
const FEW_EDGES: usize = 24;
/// Searches run side by side, so that one's loads hide the latency of another's.
const LANES: usize = 8;
/// As many scores as stay in the fastest cache between passes.
const PASS: usize = 2048;

/// Where one score stands among others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub above: u32,
    pub tied: u32,
    pub among: u32,
}

impl Standing {
    pub fn from_rank(rank: f64, tied: u32, among: u32) -> Self {
        Self { above: (rank - 1.0 - f64::from(tied) / 2.0) as u32, tied, among }
    }

    /// From 1. A tie counts half.
    pub fn rank(self) -> f64 {
        1.0 + f64::from(self.above) + f64::from(self.tied) / 2.0
    }

    pub fn share_beaten(self) -> Option<f64> {
        (self.among > 0).then(|| 1.0 - (self.rank() - 1.0) / f64::from(self.among))
    }
}

/// The lowest score that ties with this one, and the lowest that beats it.
fn edges(score: f64) -> [f64; 2] {
    let slack = TIE * score.abs();
    [score - slack, (score + slack).next_up()]
}

#[derive(Clone)]
pub struct Tally {
    edges: Vec<f64>,
    /// For each number of edges, how many scores reach exactly so many.
    counts: Vec<i64>,
}

impl Tally {
    pub fn new(hidden: impl IntoIterator<Item = f64>) -> Self {
        let mut edges: Vec<f64> = hidden.into_iter().flat_map(edges).collect();
        edges.sort_unstable_by(f64::total_cmp);
        edges.dedup();
        Self { counts: vec![0; edges.len() + 1], edges }
    }

    pub fn add(&mut self, scores: &[f64]) {
        if self.edges.len() <= FEW_EDGES {
            return self.compare_with_each(scores, 1);
        }
        self.search_all(scores.len(), |index| (scores[index], 1));
    }

    /// Adds whole rows, in which the members of each group have one score.
    pub fn add_rows(&mut self, scores: &[f64], ties: Option<&Groups>) {
        // For a single hidden score, two vector passes cost less than picking out the groups.
        let Some(ties) = ties.filter(|_| self.edges.len() > 2) else { return self.add(scores) };
        for row in scores.chunks(ties.of.len()) {
            self.search_all(ties.count(), |group| {
                (row[ties.first[group]], ties.sizes[group] as i64)
            });
        }
    }

    /// Taking out the few cells that are no candidates is cheaper than masking every cell.
    pub fn remove(&mut self, scores: &[f64]) {
        if self.edges.len() <= FEW_EDGES {
            return self.compare_with_each(scores, -1);
        }
        // The lncRNAs that are left with no pair, and so with one score, come in runs.
        let runs: Vec<&[f64]> = scores.chunk_by(|a, b| a == b).collect();
        self.search_all(runs.len(), |run| (runs[run][0], -(runs[run].len() as i64)));
    }

    /// Adds what a tally of the same hidden scores has counted.
    pub fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
    }

    /// Gives the standing of any of the hidden scores.
    pub fn finish(mut self) -> impl Fn(f64) -> Standing {
        for index in (0..self.edges.len()).rev() {
            self.counts[index] += self.counts[index + 1];
        }
        move |score| {
            let reaching =
                |edge| self.counts[self.edges.partition_point(|&other| other <= edge)] as u32;
            let [at_least_tied, above] = edges(score).map(reaching);
            Standing { above, tied: at_least_tied - above, among: self.counts[0] as u32 }
        }
    }

    /// `entry` gives each of `count` scores, with how many times it counts.
    fn search_all(&mut self, count: usize, entry: impl Fn(usize) -> (f64, i64)) {
        let whole = count - count % LANES;
        for start in (0..whole).step_by(LANES) {
            self.search::<LANES>(std::array::from_fn(|lane| entry(start + lane)));
        }
        (whole..count).for_each(|index| self.search([entry(index)]));
    }

    fn compare_with_each(&mut self, scores: &[f64], sign: i64) {
        self.counts[0] += sign * scores.len() as i64;
        lncast_linalg::vectorised(
            #[inline(always)]
            || {
                for scores in scores.chunks(PASS) {
                    for (index, &edge) in self.edges.iter().enumerate() {
                        // A sum that is checked for overflow is not vectorised.
                        let reaching = scores
                            .iter()
                            .fold(0_i64, |sum, &score| sum.wrapping_add(i64::from(score >= edge)));
                        self.counts[index] -= sign * reaching;
                        self.counts[index + 1] += sign * reaching;
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn search<const N: usize>(&mut self, entries: [(f64, i64); N]) {
        let mut reached = [0; N];
        let mut open = self.edges.len();
        while open > 0 {
            let half = open.div_ceil(2);
            for (reached, &(score, _)) in reached.iter_mut().zip(&entries) {
                let further = *reached + half;
                *reached =
                    select_unpredictable(score >= self.edges[further - 1], further, *reached);
            }
            open -= half;
        }
        for (reached, (_, times)) in reached.into_iter().zip(entries) {
            self.counts[reached] += times;
        }
    }
}
