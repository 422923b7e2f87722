//! The 0/1 matrix of diseases by lncRNAs, with the reports behind each pair.

use crate::{Direction, Evidence, Grade, Names, Pmid};

/// A row of the matrix: a position among [`Associations::diseases`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DiseaseIndex(pub u32);

/// A column of the matrix: a position among [`Associations::lncrnas`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LncrnaIndex(pub u32);

impl DiseaseIndex {
    #[inline]
    pub fn row(self) -> usize {
        self.0 as usize
    }
}

impl LncrnaIndex {
    #[inline]
    pub fn column(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    pub disease: DiseaseIndex,
    pub lncrna: LncrnaIndex,
}

impl Pair {
    #[inline]
    pub fn at(row: usize, column: usize) -> Self {
        Self { disease: DiseaseIndex(row as u32), lncrna: LncrnaIndex(column as u32) }
    }
}

/// One paper's word on one pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Report {
    pub pair: Pair,
    pub pmid: Option<Pmid>,
    pub grade: Grade,
    pub direction: Option<Direction>,
    pub causal: bool,
}

/// For each row of a 0/1 matrix, the columns that hold a 1, in rising order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SparseRows {
    starts: Vec<usize>,
    columns: Vec<u32>,
}

impl SparseRows {
    /// Within one row, `cells` must give each column once and in rising order.
    pub fn new(rows: usize, cells: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; rows + 1];
        for (row, _) in cells.clone() {
            starts[row as usize + 1] += 1;
        }
        for row in 0..rows {
            starts[row + 1] += starts[row];
        }
        let mut next = starts.clone();
        let mut columns = vec![0; starts[rows]];
        for (row, column) in cells {
            columns[next[row as usize]] = column;
            next[row as usize] += 1;
        }
        Self { starts, columns }
    }

    pub fn row_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn cell_count(&self) -> usize {
        self.columns.len()
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u32] {
        &self.columns[self.starts[row]..self.starts[row + 1]]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.starts.windows(2).map(|ends| &self.columns[ends[0]..ends[1]])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Associations {
    diseases: Names,
    lncrnas: Names,
    reports: Vec<Report>,
    by_disease: SparseRows,
    by_lncrna: SparseRows,
}

impl Associations {
    /// Reports of one pair by one paper become one, with the strongest grade among them.
    pub fn new(diseases: Names, lncrnas: Names, mut reports: Vec<Report>) -> Self {
        reports.sort_unstable();
        reports.dedup_by(|later, kept| {
            let same = (later.pair, later.pmid) == (kept.pair, kept.pmid);
            if same {
                kept.grade = later.grade;
                kept.direction = later.direction.or(kept.direction);
                kept.causal |= later.causal;
            }
            same
        });
        let pairs = reports.chunk_by(|a, b| a.pair == b.pair).map(|same| same[0].pair);
        let by_disease = SparseRows::new(
            diseases.len(),
            pairs.clone().map(|pair| (pair.disease.0, pair.lncrna.0)),
        );
        let by_lncrna =
            SparseRows::new(lncrnas.len(), pairs.map(|pair| (pair.lncrna.0, pair.disease.0)));
        Self { diseases, lncrnas, reports, by_disease, by_lncrna }
    }

    /// Rows whose names are not among those given are no part of the matrix.
    pub fn from_evidence<'a>(
        diseases: Names,
        lncrnas: Names,
        evidence: impl IntoIterator<Item = &'a Evidence>,
    ) -> Self {
        let [rows, columns] =
            [&diseases, &lncrnas].map(|names| foldhash::HashMap::from_iter(names.iter().zip(0..)));
        let report = |row: &Evidence| {
            Some(Report {
                pair: Pair::at(*rows.get(&row.disease)?, *columns.get(&row.lncrna)?),
                pmid: row.pmid,
                grade: row.grade,
                direction: row.direction,
                causal: row.causal == Some(true),
            })
        };
        let reports = evidence.into_iter().filter_map(report).collect();
        Self::new(diseases, lncrnas, reports)
    }

    /// The same diseases and lncRNAs, with some of the reports.
    pub fn keeping(&self, keep: impl FnMut(&Report) -> bool) -> Self {
        let reports = self.reports.iter().copied().filter(keep).collect();
        Self::new(self.diseases.clone(), self.lncrnas.clone(), reports)
    }

    /// The same reports among more names, which must include the present ones.
    pub fn widened(&self, diseases: Names, lncrnas: Names) -> Self {
        let moved = |old: &Names, new: &Names| {
            Vec::from_iter(
                new.positions_of(old).map(|position| position.expect("it is among them")),
            )
        };
        let (rows, columns) = (moved(self.diseases(), &diseases), moved(self.lncrnas(), &lncrnas));
        let report = |&report: &Report| Report {
            pair: Pair::at(rows[report.pair.disease.row()], columns[report.pair.lncrna.column()]),
            ..report
        };
        Self::new(diseases, lncrnas, self.reports().iter().map(report).collect())
    }

    pub fn diseases(&self) -> &Names {
        &self.diseases
    }

    pub fn lncrnas(&self) -> &Names {
        &self.lncrnas
    }

    /// Ordered by disease, lncRNA and paper.
    pub fn reports(&self) -> &[Report] {
        &self.reports
    }

    /// Each disease's lncRNAs.
    pub fn by_disease(&self) -> &SparseRows {
        &self.by_disease
    }

    /// Each lncRNA's diseases.
    pub fn by_lncrna(&self) -> &SparseRows {
        &self.by_lncrna
    }

    pub fn pair_count(&self) -> usize {
        self.by_disease.cell_count()
    }

    pub fn pairs(&self) -> impl Iterator<Item = Pair> + Clone {
        self.reports.chunk_by(|a, b| a.pair == b.pair).map(|same| same[0].pair)
    }

    pub fn contains(&self, pair: Pair) -> bool {
        self.by_disease.row(pair.disease.row()).binary_search(&pair.lncrna.0).is_ok()
    }

    pub fn disease_index(&self, name: &str) -> Option<DiseaseIndex> {
        self.diseases.index_of(name).map(|row| DiseaseIndex(row as u32))
    }

    pub fn lncrna_index(&self, name: &str) -> Option<LncrnaIndex> {
        self.lncrnas.index_of(name).map(|column| LncrnaIndex(column as u32))
    }

    pub fn all_diseases(&self) -> impl ExactSizeIterator<Item = DiseaseIndex> + Clone + use<> {
        (0..self.diseases.len() as u32).map(DiseaseIndex)
    }

    pub fn all_lncrnas(&self) -> impl ExactSizeIterator<Item = LncrnaIndex> + Clone + use<> {
        (0..self.lncrnas.len() as u32).map(LncrnaIndex)
    }

    /// The lncRNAs that are known in a disease.
    pub fn lncrnas_of(
        &self,
        disease: DiseaseIndex,
    ) -> impl ExactSizeIterator<Item = LncrnaIndex> + Clone {
        self.by_disease.row(disease.row()).iter().map(|&column| LncrnaIndex(column))
    }

    /// The diseases in which an lncRNA is known.
    pub fn diseases_of(
        &self,
        lncrna: LncrnaIndex,
    ) -> impl ExactSizeIterator<Item = DiseaseIndex> + Clone {
        self.by_lncrna.row(lncrna.column()).iter().map(|&row| DiseaseIndex(row))
    }

    pub fn has_pmids(&self) -> bool {
        self.reports.iter().any(|report| report.pmid.is_some())
    }
}
