//! Rows of an association table as mentions. A source only says which column is which.

use anyhow::Result;
use lncast_core::{Category, Grade, Mention, Text, circrna_stem};
use lncast_table::{Row, Table, header_key, is_one_of};

use crate::predicted::PredictionColumns;
use crate::{Output, PaperColumn, field};

#[derive(Clone, Debug, Default)]
pub struct MentionColumns {
    pub lncrna: usize,
    pub disease: usize,
    pub mesh_id: Option<usize>,
    pub category: Option<usize>,
    pub species: Option<usize>,
    pub pmid: Option<usize>,
    pub method: Option<usize>,
    /// A grade that is given; it wins over that of the methods.
    pub grade: Option<usize>,
    pub direction: Option<usize>,
    pub causal: Option<usize>,
    pub sentence: Option<usize>,
    pub title: Option<usize>,
    pub text_mined: Option<usize>,
    /// Says yes or no in a table that lists non-pairs too.
    pub label: Option<usize>,
    /// Says `positive`, `negative` or another direction, or else what a label says.
    pub sign: Option<usize>,
    /// The species of a source that has only one.
    pub only_species: Option<Text>,
}

impl MentionColumns {
    /// A row with several PubMed IDs gives a mention for each.
    pub fn read(&self, table: &Table, out: &mut Output<Mention>) -> Result<()> {
        let paper_column = PaperColumn::new(table, self.pmid)?;
        let (predictions, default_category) =
            (PredictionColumns::of(table), self.category_by_names(table)?);
        for row in table.rows()? {
            let Some(mut mention) = self.mention(table, row, out)? else { continue };
            let papers = paper_column.read(row, out);
            if let Some(cause) = predictions.cause(row, &mention, papers[0].is_some()) {
                out.reject(row.line, "predicted, not reported", Some(cause));
                continue;
            }
            mention.category = mention.category.max(default_category);
            let copies = std::iter::repeat_n(mention, papers.len());
            out.records
                .extend(copies.zip(papers).map(|(mention, pmid)| Mention { pmid, ..mention }));
        }
        Ok(())
    }

    /// A table without a column of categories is on circRNAs if most of its names are theirs. Its
    /// other names, such as PVT1, are then their host genes'.
    fn category_by_names(&self, table: &Table) -> Result<Category> {
        let circular = table.rows()?.filter(|row| circrna_stem(row.cell(self.lncrna)).is_some());
        let header = header_key(table.header().get(self.lncrna).unwrap_or(&""));
        let is_on_circrnas = header.starts_with("circ") || 2 * circular.count() > table.row_count();
        Ok(if is_on_circrnas && self.category.is_none() {
            Category::Circrna
        } else {
            Category::Lncrna
        })
    }

    fn mention(
        &self,
        table: &Table,
        row: Row,
        out: &mut Output<Mention>,
    ) -> Result<Option<Mention>> {
        let Some(category) = field::category(row.get(self.category).unwrap_or_default()) else {
            out.reject(row.line, "neither an lncRNA nor a circRNA", row.get(self.category));
            return Ok(None);
        };
        let sign = row.get(self.sign).and_then(field::sign);
        // A missing sign is only an unknown direction, but `none` denies the pair.
        let says_more =
            |&column: &usize| row.get(column).is_some() || is_one_of(row.cell(column), &["none"]);
        for column in self
            .label
            .into_iter()
            .chain(self.sign.filter(|column| sign.is_none() && says_more(column)))
        {
            if !is_association(table, row, column)? {
                out.reject(row.line, "labelled as no association", row.get(column));
                return Ok(None);
            }
        }
        let Some([lncrna, disease]) = out.pair(row, [self.lncrna, self.disease]) else {
            return Ok(None);
        };
        let method = row.get(self.method);
        let grade = row.get(self.grade).and_then(|word| word.parse().ok());
        Ok(Some(Mention {
            lncrna,
            disease,
            mesh_id: row.get(self.mesh_id).map(field::mesh_id),
            has_mesh_column: self.mesh_id.is_some(),
            category,
            species: row.get(self.species).map(field::species).or(self.only_species.clone()),
            pmid: None,
            method: method.map(Text::from),
            grade: grade.unwrap_or_else(|| method.map_or(Grade::Ungraded, field::grade)),
            direction: row.get(self.direction).and_then(field::sign).or(sign),
            causal: row.get(self.causal).and_then(field::flag),
            sentence: row.get(self.sentence).map(Text::from),
            source: out.source(),
            line: row.line,
            text_mined: row.get(self.text_mined).and_then(field::flag),
            title: row.get(self.title).map(Text::from),
        }))
    }
}

fn is_association(table: &Table, row: Row, label: usize) -> Result<bool> {
    let cell = row.cell(label);
    match (field::flag(cell), table.number(row, label)) {
        (Some(flag), _) => Ok(flag),
        (_, Ok(None | Some(..=0.0))) => Ok(false),
        (_, Ok(Some(1.0))) => Ok(true),
        _ => Err(row.error(format!(
            "`{cell}` in column `{}` is neither yes nor no; write 1 or 0, or rename the column to \
             keep every row",
            table.header()[label]
        ))),
    }
}
