use std::collections::BTreeMap;
use std::fs::File;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use arrow_array::builder::{Float64Builder, ListBuilder, StringBuilder};
use arrow_array::{ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, StringArray};
use arrow_schema::{DataType, Field, SchemaRef};
use lncast_core::record::{ColumnType, Field as _, Schema};
use lncast_core::{Record, Text, Value};
use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};

use crate::{BATCH_ROWS, KIND_KEY, NOTICES_KEY, VERSION_KEY};

/// Writes a whole artifact. `notices` are warnings that must travel with the data.
pub fn write<R: Record>(path: &Path, rows: &[R], notices: &[String]) -> Result<()> {
    let mut writer = Writer::create(path, notices)?;
    writer.write(rows)?;
    writer.finish()
}

/// Writes an artifact piece by piece. The same calls give the same bytes.
pub struct Writer<R> {
    parquet: ArrowWriter<File>,
    schema: SchemaRef,
    rows: PhantomData<fn(R)>,
}

impl<R: Record> Writer<R> {
    pub fn create(path: &Path, notices: &[String]) -> Result<Self> {
        let (parquet, schema) = open(path, &R::SCHEMA, notices)?;
        Ok(Self { parquet, schema, rows: PhantomData })
    }

    pub fn write(&mut self, rows: &[R]) -> Result<()> {
        for batch in rows.chunks(BATCH_ROWS) {
            let arrays = R::SCHEMA.columns.iter().zip(R::GETTERS);
            let arrays =
                arrays.map(|(column, get)| array(column.column_type, &mut batch.iter().map(get)));
            self.parquet.write(&RecordBatch::try_new(self.schema.clone(), arrays.collect())?)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.parquet.close()?;
        Ok(())
    }
}

fn open(path: &Path, of: &Schema, notices: &[String]) -> Result<(ArrowWriter<File>, SchemaRef)> {
    let mut metadata = BTreeMap::from([
        (KIND_KEY.to_owned(), of.kind.to_owned()),
        (VERSION_KEY.to_owned(), of.version.to_string()),
    ]);
    if !notices.is_empty() {
        metadata.insert(NOTICES_KEY.to_owned(), notices.join("\n"));
    }
    // polars shows the footer's metadata and pyarrow the schema's, so both carry it.
    let footer = metadata.iter().map(|(key, value)| KeyValue::new(key.clone(), value.clone()));
    let properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(Default::default()))
        .set_statistics_enabled(EnabledStatistics::None)
        .set_key_value_metadata(Some(footer.collect()))
        .build();
    let fields = of.columns.iter();
    let fields = fields
        .map(|column| Field::new(column.name, data_type(column.column_type), column.optional));
    let schema = arrow_schema::Schema::new(fields.collect::<Vec<_>>()).with_metadata(metadata);
    let schema = Arc::new(schema);
    Ok((ArrowWriter::try_new(File::create(path)?, schema.clone(), Some(properties))?, schema))
}

fn data_type(column_type: ColumnType) -> DataType {
    match column_type {
        ColumnType::Text => DataType::Utf8,
        ColumnType::Integer => DataType::Int64,
        ColumnType::Real => DataType::Float64,
        ColumnType::Flag => DataType::Boolean,
        ColumnType::Texts => DataType::new_list(DataType::Utf8, true),
        ColumnType::Reals => DataType::new_list(DataType::Float64, true),
    }
}

fn array(column_type: ColumnType, values: &mut dyn Iterator<Item = Value>) -> ArrayRef {
    match column_type {
        ColumnType::Text => {
            Arc::new(values.map(|value| Text::from_value(value).ok()).collect::<StringArray>())
        }
        ColumnType::Integer => {
            let integer = |value| u32::from_value(value).ok().map(i64::from);
            Arc::new(values.map(integer).collect::<Int64Array>())
        }
        ColumnType::Real => {
            Arc::new(values.map(|value| f64::from_value(value).ok()).collect::<Float64Array>())
        }
        ColumnType::Flag => {
            Arc::new(values.map(|value| bool::from_value(value).ok()).collect::<BooleanArray>())
        }
        ColumnType::Texts => {
            let mut lists = ListBuilder::new(StringBuilder::new());
            for texts in values.map(|value| Vec::<Text>::from_value(value).ok()) {
                lists.append_option(texts.map(|texts| texts.into_iter().map(Some)));
            }
            Arc::new(lists.finish())
        }
        ColumnType::Reals => {
            let mut lists = ListBuilder::new(Float64Builder::new());
            for numbers in values.map(|value| Vec::<f64>::from_value(value).ok()) {
                lists.append_option(numbers.map(|numbers| numbers.into_iter().map(Some)));
            }
            Arc::new(lists.finish())
        }
    }
}
