use std::collections::HashMap;
use std::fs::File;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use lncast_core::record::Schema;
use lncast_core::{Record, Value};
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};
use parquet::basic::Encoding;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::ChunkReader;

use crate::values::{values, with_dictionaries};
use crate::{BATCH_ROWS, KIND_KEY, NOTICES_KEY, VERSION_KEY};

/// Reads a whole artifact, or a file that another program wrote with the same columns.
pub fn read<R: Record>(path: &Path) -> Result<Vec<R>> {
    let rows = Reader::open(path).and_then(Reader::records);
    rows.with_context(|| format!("cannot read {} as `{}`", path.display(), R::SCHEMA.kind))
}

/// Any Parquet file, as rows of values.
pub struct Reader {
    batches: ParquetRecordBatchReader,
    columns: Vec<String>,
    metadata: HashMap<String, String>,
    row_count: u64,
}

struct Batch {
    columns: Vec<Vec<Value>>,
    rows: usize,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(File::open(path)?)
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::new(bytes::Bytes::from(bytes))
    }

    fn new(input: impl ChunkReader + 'static) -> Result<Self> {
        // Without the writer's Arrow schema, large, view and dictionary strings all come as Utf8.
        let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
        let plain = ArrowReaderMetadata::load(&input, options.clone())?;
        let mut has_dictionary = vec![true; plain.schema().fields().len()];
        for group in plain.metadata().row_groups() {
            for (leaf, column) in group.columns().iter().enumerate() {
                has_dictionary[plain.parquet_schema().get_column_root_idx(leaf)] &=
                    gains_by_dictionary(column);
            }
        }
        let fields =
            plain.schema().fields().iter().zip(has_dictionary).map(|(field, has_dictionary)| {
                if has_dictionary { with_dictionaries(field) } else { (**field).clone() }
            });
        let options = options.with_schema(arrow_schema::Schema::new(Vec::from_iter(fields)).into());
        let metadata = ArrowReaderMetadata::try_new(plain.metadata().clone(), options)?;
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(input, metadata);
        let footer = builder.metadata().file_metadata();
        let entries = footer.key_value_metadata().into_iter().flatten();
        Ok(Self {
            metadata: entries
                .filter_map(|entry| Some((entry.key.clone(), entry.value.clone()?)))
                .collect(),
            row_count: footer.num_rows().try_into()?,
            columns: builder.schema().fields().iter().map(|field| field.name().clone()).collect(),
            batches: builder.with_batch_size(BATCH_ROWS).build()?,
        })
    }

    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    pub fn row_count(&self) -> u64 {
        self.row_count
    }

    /// The kind of artifact, if lncast wrote the file.
    pub fn kind(&self) -> Option<&str> {
        self.metadata.get(KIND_KEY).map(String::as_str)
    }

    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.metadata.get(NOTICES_KEY).into_iter().flat_map(|notices| notices.lines())
    }

    /// The next rows, column by column. A column that is not `wanted` comes empty.
    fn next_batch(&mut self, wanted: impl Fn(usize) -> bool) -> Result<Option<Batch>> {
        let Some(batch) = self.batches.next().transpose()? else { return Ok(None) };
        let read = |(position, name): (usize, &String)| match wanted(position) {
            true => values(batch.column(position)).with_context(|| format!("column `{name}`")),
            false => Ok(Vec::new()),
        };
        let columns = self.columns.iter().enumerate().map(read).collect::<Result<_>>()?;
        Ok(Some(Batch { columns, rows: batch.num_rows() }))
    }

    /// Calls `visit` with each row, until it returns `false`.
    pub fn for_each_row(mut self, mut visit: impl FnMut(&[Value]) -> Result<bool>) -> Result<()> {
        let mut row = Vec::new();
        while let Some(Batch { mut columns, rows }) = self.next_batch(|_| true)? {
            for index in 0..rows {
                row.clear();
                row.extend(columns.iter_mut().map(|column| take(&mut column[index])));
                if !visit(&row)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Columns are found by name. Extra ones are ignored, and optional ones may be absent.
    pub fn records<R: Record>(mut self) -> Result<Vec<R>> {
        let positions = self.positions(&R::SCHEMA)?;
        let mut rows = Vec::new();
        // A damaged footer may claim any number.
        rows.try_reserve_exact(self.row_count as usize).ok();
        let wanted = |position| positions.contains(&Some(position));
        while let Some(Batch { columns, rows: count }) = self.next_batch(wanted)? {
            let mut columns: Vec<_> = columns.into_iter().map(Vec::into_iter).collect();
            for _ in 0..count {
                let mut positions = positions.iter();
                let row = R::from_values(|| match positions.next() {
                    Some(&Some(position)) => columns[position].next().unwrap_or(Value::Missing),
                    _ => Value::Missing,
                });
                let number = rows.len() + 1;
                rows.push(row.map_err(|(column, value)| match value {
                    Value::Missing => anyhow!("row {number}: `{column}` is empty"),
                    value => anyhow!("row {number}: `{value}` does not fit `{column}`"),
                })?);
            }
        }
        Ok(rows)
    }

    fn positions(&self, schema: &Schema) -> Result<Vec<Option<usize>>> {
        if let Some(kind) = self.kind() {
            ensure!(kind == schema.kind, "it holds `{kind}`");
        }
        if let Some(version) = self.metadata.get(VERSION_KEY) {
            ensure!(
                version.parse().is_ok_and(|version: u32| version <= schema.version),
                "its schema version is {version}, and this lncast reads up to {}",
                schema.version
            );
        }
        let mut positions = Vec::new();
        for column in schema.columns {
            let found = self.columns.iter().position(|name| name.eq_ignore_ascii_case(column.name));
            if found.is_none() && !column.optional {
                bail!("it has no column `{}`, only: {}", column.name, self.columns.join(", "));
            }
            positions.push(found);
        }
        Ok(positions)
    }
}

/// Otherwise the library makes a dictionary by hashing every cell: of texts that outgrew theirs, and
/// of a column of nulls, which like any column of long runs takes less than a bit for each cell.
fn gains_by_dictionary(column: &ColumnChunkMetaData) -> bool {
    column.page_encoding_stats_mask().is_some_and(|pages| pages.is_only(Encoding::RLE_DICTIONARY))
        && column.uncompressed_size() > column.num_values() / 8
}

fn take(value: &mut Value) -> Value {
    std::mem::replace(value, Value::Missing)
}
