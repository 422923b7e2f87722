//! Whether a sheet is a table, and which of its columns name the gene.

use foldhash::{HashMap, HashSet};
use lncast_core::Locus;
use lncast_ingest::statistics::Statistic;
use lncast_resolve::{Context, GeneResolver, Identity, Rule};
use lncast_table::{Row, Sheet, Synonyms, Table, header_key, is_numeral, is_one_of};

/// How many rows judge a column, and are searched for a header.
const SAMPLE: usize = 300;
const HEAD_ROWS: usize = 100;

/// For a table in which nothing resolves, the best first. `x` is R's name for a bare vector.
#[rustfmt::skip]
const GENE_HEADERS: Synonyms = &[
    "ensembl_gene_id", "ensembl_id", "ensembl", "ens_gene", "ensgene", "gene_id", "gene_ids",
    "hgnc_id", "lncrna", "hgnc_symbol", "gene_symbol", "gene_symbols", "symbol", "symbols",
    "gene_name", "gene_names", "external_gene_name", "ext_gene", "entrez", "entrez_id",
    "entrez_gene_id", "gene", "genes", "lncrnas", "name", "names", "feature", "transcript_id",
    "target_id", "refseq", "row.names", "rownames", "row", "id", "x",
];

pub fn is_gene_header(cell: &str) -> bool {
    is_one_of(cell, GENE_HEADERS)
}

/// What one cell says of its column.
#[derive(Clone, Copy)]
struct Reading {
    /// 0 for no gene, and highest for the surest kind of name.
    weight: f64,
    identity: Option<Identity>,
}

fn reading(cell: &str, genes: &GeneResolver) -> Reading {
    let gene = genes.resolve_in(cell, Context::AnyGene);
    let sureness = match gene.rule {
        _ if !gene.facts.is_recognised() => {
            0.5 * f64::from(gene.rule == Rule::Ambiguous || genes.is_of_other_species(cell))
        }
        Rule::Id if !is_numeral(cell) => 1.0,
        Rule::ApprovedSymbol => 0.99,
        // Words such as `up` and `yes` are aliases.
        Rule::Alias | Rule::PreviousSymbol
            if cell.len() < 5 && cell.chars().all(char::is_lowercase) =>
        {
            0.0
        }
        _ => 0.9,
    };
    // Beside a column of lncRNAs, one of their coding neighbours resolves better, and is not meant.
    let is_lncrna = gene.facts.locus == Some(Locus::Lncrna);
    Reading {
        weight: if is_lncrna { 2.0 * sureness } else { sureness },
        identity: gene.facts.is_recognised().then_some(gene.identity),
    }
}

pub fn is_gene(cell: &str, genes: &GeneResolver) -> bool {
    !is_numeral(cell) && reading(cell, genes).weight > 0.0
}

pub fn has_genes(sheet: &Sheet, genes: &GeneResolver) -> bool {
    let cells = sheet.rows().take(HEAD_ROWS).flat_map(|row| row.cells().take(HEAD_ROWS));
    cells.into_iter().any(|cell| is_gene_header(cell) || is_gene(cell, genes))
}

/// `None` for a bare list, in which every cell is a gene.
pub fn find_table<'a>(sheet: &'a Sheet, genes: &GeneResolver) -> Option<Table<'a>> {
    let is_statistic =
        |cell: &str| Statistic::ALL.iter().any(|statistic| statistic.fit(cell).is_some());
    // A title may speak of an FDR too, but is narrower than the rows.
    let widest = sheet.rows().take(HEAD_ROWS).map(Row::filled).max()?;
    let header_with = |is_header: &dyn Fn(&str) -> bool| {
        let fits = |row: Row| 2 * row.filled() >= widest && row.cells().any(is_header);
        sheet.rows().take(HEAD_ROWS).position(fits)
    };
    let is_short_statistic =
        |cell: &str| cell.split(' ').count() <= 4 && is_statistic(cell) && !is_gene(cell, genes);
    if let Some(header) = header_with(&is_short_statistic).filter(|_| widest > 1) {
        return Some(Table::under(sheet, header));
    }
    let table = match header_with(&is_gene_header) {
        _ if widest == 1
            || sheet.rows().len() == 1 && !sheet.rows().flat_map(Row::cells).any(is_numeral) =>
        {
            return None;
        }
        Some(header) => Table::under(sheet, header),
        None => {
            let (headless, headed) = (sheet.headless_table(), sheet.widest_table());
            let first = headless.head().next()?;
            let data =
                first.cells().filter(|cell| is_numeral(cell) || is_gene(cell, genes)).count();
            let starts_with_data = 2 * data > first.filled() || is_gene(first.cell(0), genes);
            if starts_with_data || headed.row_count() == 0 { headless } else { headed }
        }
    };
    let sample = Sample::of(&table, genes);
    let filled = (0..sample.readings.len()).filter(|&column| sample.filled(column) > 0);
    let (of_genes, others): (Vec<_>, Vec<_>) =
        filled.partition(|&column| sample.holds_genes(column));
    let is_about_one_gene = of_genes.iter().all(|&column| sample.agree(of_genes[0], column));
    let has_header = !table.header().is_empty();
    let is_table = match others.is_empty() {
        true => is_about_one_gene && of_genes.len() > 1,
        false => {
            has_header && table.columns(GENE_HEADERS).next().is_some()
                || others.iter().any(|&column| sample.holds_remarks(column))
        }
    };
    is_table.then_some(table)
}

/// Rows from all through a table, as results are often sorted by kind or by name.
pub struct Sample<'a> {
    table: &'a Table<'a>,
    rows: Vec<Row<'a>>,
    /// By column, for each row.
    readings: Vec<Vec<Option<Reading>>>,
}

impl<'a> Sample<'a> {
    pub fn of(table: &'a Table<'a>, genes: &GeneResolver) -> Self {
        let step = table.row_count().div_ceil(SAMPLE).max(1);
        let rows: Vec<_> = table.body().step_by(step).collect();
        let width = rows.iter().map(|row| row.extent()).max().unwrap_or(0);
        let mut sample = Self { table, rows, readings: Vec::new() };
        for column in 0..width {
            let takes_numbers = sample.may_be_entrez_ids(column);
            let read = |row: &Row| match row.name(column)? {
                cell if is_numeral(cell) && !takes_numbers => {
                    Some(Reading { weight: 0.0, identity: None })
                }
                cell => Some(reading(cell.strip_suffix(".0").unwrap_or(cell), genes)),
            };
            let readings = sample.rows.iter().map(read).collect();
            sample.readings.push(readings);
        }
        sample
    }

    fn header(&self, column: usize) -> &str {
        self.table.header().get(column).unwrap_or(&"")
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().filter_map(move |row| row.name(column))
    }

    fn filled(&self, column: usize) -> usize {
        self.cells(column).count()
    }

    /// Counts and row numbers resolve as Entrez ids too, so the header and the size must agree.
    fn may_be_entrez_ids(&self, column: usize) -> bool {
        let key = header_key(self.header(column));
        let largest = self.cells(column).filter_map(lncast_ingest::field::whole_number).max();
        let exceeds_rows = largest.unwrap_or(0) as usize > (self.table.row_count() + 1).max(1000);
        let is_first = column == 0 && (key.is_empty() || is_gene_header(&key));
        key.contains("entrez") || key.contains("geneid") || exceeds_rows && is_first
    }

    /// A name counts a few times at most: a column of groups may repeat `CD4`, `up` or `yes`.
    fn weight(&self, column: usize) -> f64 {
        let mut times = HashMap::default();
        let readings = self.readings[column].iter().zip(&self.rows);
        let counted = readings.filter(|(_, row)| {
            *times.entry(row.cell(column)).and_modify(|times| *times += 1).or_insert(1) <= 3
        });
        counted.filter_map(|(reading, _)| Some(reading.as_ref()?.weight)).sum()
    }

    fn holds_genes(&self, column: usize) -> bool {
        self.weight(column) >= 0.25 * self.filled(column).max(1) as f64
    }

    /// Numbers, or words that repeat or are none of a symbol's shape.
    fn holds_remarks(&self, column: usize) -> bool {
        let is_symbol = |cell: &&str| {
            !is_numeral(cell)
                && !cell.contains(' ')
                && cell.contains(|letter: char| letter.is_uppercase() || letter.is_numeric())
        };
        let symbols = HashSet::from_iter(self.cells(column).filter(is_symbol)).len();
        let is_numbers = self.cells(column).all(is_numeral);
        is_numbers
            || self.rows.len() > 1
                && 2 * symbols <= self.filled(column)
                && self.weight(column) == 0.0
    }

    /// Whether two columns name the same gene in most rows in which both name one.
    fn agree(&self, one: usize, other: usize) -> bool {
        let pairs = self.readings[one].iter().zip(&self.readings[other]);
        let same = pairs
            .filter_map(|(one, other)| Some(one.as_ref()?.identity? == other.as_ref()?.identity?));
        same.map(|same| if same { 1 } else { -1 }).sum::<i32>() >= 0
    }

    /// The column whose cells resolve best, or else the one that is headed most like genes.
    pub fn best_column(&self) -> Option<usize> {
        let columns = 0..self.readings.len();
        let named: Vec<_> = self.table.columns(GENE_HEADERS).take(HEAD_ROWS).collect();
        let named_rank = |column| named.iter().position(|&named| named == column);
        let worth = |&column: &usize| {
            (
                self.weight(column),
                std::cmp::Reverse(named_rank(column).unwrap_or(column + GENE_HEADERS.len())),
            )
        };
        let plausible = columns.clone().filter(|&column| {
            self.holds_genes(column) || named_rank(column).is_some() && self.weight(column) > 0.0
        });
        let best = plausible
            .max_by(|a, b| worth(a).0.total_cmp(&worth(b).0).then(worth(a).1.cmp(&worth(b).1)));
        let mut texts = self
            .table
            .columns(GENE_HEADERS)
            .chain(columns)
            .filter(|&column| self.table.is_text(column));
        best.or_else(|| texts.next())
    }

    /// `main`, then the columns that give the same gene other names.
    pub fn naming_columns(&self, main: usize) -> Vec<usize> {
        let names_it_too = |&column: &usize| {
            let is_headed_so = is_gene_header(self.header(column)) && self.table.is_text(column);
            column != main && (self.holds_genes(column) || is_headed_so) && self.agree(main, column)
        };
        let mut others: Vec<_> = (0..self.readings.len())
            .filter(|_| main < self.readings.len())
            .filter(names_it_too)
            .collect();
        others.sort_by(|&a, &b| self.weight(b).total_cmp(&self.weight(a)));
        [vec![main], others].concat()
    }
}
