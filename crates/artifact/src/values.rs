//! Arrow's columns as values.

use std::ops::Range;

use anyhow::{Result, bail};
use arrow_array::cast::AsArray;
use arrow_array::{Array, StringArray, downcast_integer_array, downcast_temporal_array, types};
use arrow_schema::{DataType, Field};
use lncast_core::{Text, Value};

/// Fails on a type that no cell of a table can hold, such as a struct.
pub fn values(array: &dyn Array) -> Result<Vec<Value>> {
    if let Some(texts) = texts(array) {
        return Ok(each(texts, Value::Text));
    }
    let data_type = array.data_type();
    Ok(downcast_integer_array!(
        array => each(array, |number| Value::Integer(i128::from(number) as i64)),
        DataType::Null => vec![Value::Missing; array.len()],
        DataType::Utf8 => runs(array.as_string()),
        DataType::Binary => {
            let bytes = array.as_binary::<i32>().clone();
            runs(&StringArray::try_from_binary(bytes)?)
        }
        DataType::Boolean => each(array.as_boolean(), Value::Flag),
        DataType::Float64 => each(array.as_primitive::<types::Float64Type>(), real),
        DataType::Float32 => {
            each(array.as_primitive::<types::Float32Type>(), |number| real(number.into()))
        }
        DataType::Float16 => {
            each(array.as_primitive::<types::Float16Type>(), |number| real(number.into()))
        }
        DataType::Decimal32(..) => decimals::<types::Decimal32Type>(array),
        DataType::Decimal64(..) => decimals::<types::Decimal64Type>(array),
        DataType::Decimal128(..) => decimals::<types::Decimal128Type>(array),
        DataType::Decimal256(..) => decimals::<types::Decimal256Type>(array),
        DataType::List(item) if !item.data_type().is_nested() => lists(array)?,
        _ => downcast_temporal_array!(
            array => by_row(array, |row| {
                let date = array.value_as_date(row).map(|date| date.to_string());
                let text = date.or_else(|| Some(array.value_as_time(row)?.to_string()));
                text.map_or(Value::Missing, |text| Value::Text(text.into()))
            }),
            _ => bail!("its type is {data_type}, which lncast cannot read; drop or convert it"),
        ),
    ))
}

fn each<T>(items: impl IntoIterator<Item = Option<T>>, make: impl Fn(T) -> Value) -> Vec<Value> {
    items.into_iter().map(|item| item.map_or(Value::Missing, &make)).collect()
}

fn by_row(array: &dyn Array, make: impl Fn(usize) -> Value) -> Vec<Value> {
    each((0..array.len()).map(|row| array.is_valid(row).then_some(row)), make)
}

/// pandas marks a gap in a column of numbers with NaN.
fn real(number: f64) -> Value {
    if number.is_nan() { Value::Missing } else { Value::Real(number) }
}

fn decimals<T: types::DecimalType>(array: &dyn Array) -> Vec<Value> {
    by_row(array, |row| {
        let digits = array.as_primitive::<T>().value_as_string(row);
        digits.parse().map_or_else(|_| real(digits.parse().unwrap_or(f64::NAN)), Value::Integer)
    })
}

fn lists(array: &dyn Array) -> Result<Vec<Value>> {
    let lists = array.as_list::<i32>();
    let ranges = lists.offsets().windows(2).map(|ends| Some(ends[0] as usize..ends[1] as usize));
    if let Some(numbers) = lists
        .values()
        .as_primitive_opt::<types::Float64Type>()
        .filter(|numbers| numbers.null_count() == 0)
    {
        return Ok(each(ranges, |range| Value::Reals(numbers.values()[range].to_vec())));
    }
    if let Some(mut texts) = texts(lists.values()) {
        let list = |range: Range<usize>| {
            let mut list = Vec::with_capacity(range.len());
            list.extend(texts.by_ref().take(range.len()).flatten());
            Value::Texts(list)
        };
        return Ok(ranges.flatten().map(list).collect());
    }
    let items = values(lists.values())?;
    let number = |item: &Value| match *item {
        Value::Real(number) => number,
        Value::Integer(number) => number as f64,
        _ => f64::NAN,
    };
    let text = |item: &Value| match item {
        Value::Missing => None,
        Value::Text(text) => Some(text.clone()),
        other => Some(other.to_string().into()),
    };
    let is_numeric = lists.value_type().is_numeric();
    Ok(each(ranges, |range: Range<usize>| match is_numeric {
        true => Value::Reals(items[range].iter().map(number).collect()),
        false => Value::Texts(items[range].iter().filter_map(text).collect()),
    }))
}

/// A run of equal texts shares one allocation.
fn runs(strings: &StringArray) -> Vec<Value> {
    let mut last: Option<Text> = None;
    let text = |string: Option<&str>| match (string, &last) {
        (None, _) => Value::Missing,
        (Some(string), Some(text)) if **text == *string => Value::Text(text.clone()),
        (Some(string), _) => Value::Text(last.insert(string.into()).clone()),
    };
    strings.iter().map(text).collect()
}

/// Equal texts share one allocation.
fn texts(array: &dyn Array) -> Option<impl Iterator<Item = Option<Text>>> {
    let array = array.as_dictionary_opt::<types::Int32Type>()?;
    let strings = array.values().as_string_opt::<i32>()?;
    let mut made: Vec<Option<Text>> = vec![None; strings.len()];
    let text = move |key: Option<i32>| {
        let key = key? as usize;
        Some(made.get_mut(key)?.get_or_insert_with(|| strings.value(key).into()).clone())
    };
    Some(array.keys().iter().map(text))
}

/// Parquet stores a repeated text once. Asked for in this type, it is also decoded once.
pub fn with_dictionaries(field: &Field) -> Field {
    let data_type = match field.data_type() {
        DataType::Utf8 => DataType::Dictionary(DataType::Int32.into(), DataType::Utf8.into()),
        DataType::List(item) => DataType::List(with_dictionaries(item).into()),
        other => other.clone(),
    };
    field.clone().with_data_type(data_type)
}
