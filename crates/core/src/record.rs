//! Rows that describe themselves, so that one declaration gives the type, the artifact schema,
//! the exported columns and their documentation.

use std::fmt;
use std::sync::Arc;

/// A shared string: a name is repeated in many rows.
pub type Text = Arc<str>;

/// One cell of a row.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Value {
    Missing,
    Text(Text),
    Integer(i64),
    Real(f64),
    Flag(bool),
    Texts(Vec<Text>),
    Reals(Vec<f64>),
}

/// Numbers are written in full, lists with `|` between their items, and a missing value as nothing.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => Ok(()),
            Self::Text(text) => f.write_str(text),
            Self::Integer(number) => write!(f, "{number}"),
            Self::Real(number) => write!(f, "{number:?}"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Texts(texts) => f.write_str(&texts.join("|")),
            Self::Reals(numbers) => {
                f.write_str(&numbers.iter().map(f64::to_string).collect::<Vec<_>>().join("|"))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    Text,
    Integer,
    Real,
    Flag,
    Texts,
    Reals,
}

#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub name: &'static str,
    pub column_type: ColumnType,
    pub optional: bool,
    /// The only values allowed, or none if any is.
    pub keywords: &'static [&'static str],
    pub doc: &'static str,
}

impl Column {
    /// The Arrow type, with `?` if a value may be missing.
    pub fn type_name(&self) -> String {
        let name = match self.column_type {
            ColumnType::Text => "string",
            ColumnType::Integer => "int64",
            ColumnType::Real => "double",
            ColumnType::Flag => "bool",
            ColumnType::Texts => "list<string>",
            ColumnType::Reals => "list<double>",
        };
        format!("{name}{}", if self.optional { "?" } else { "" })
    }
}

/// The columns of one kind of artifact. A change that breaks a reader raises `version`.
#[derive(Clone, Copy, Debug)]
pub struct Schema {
    pub kind: &'static str,
    pub version: u32,
    pub doc: &'static str,
    pub columns: &'static [Column],
}

/// A type that a column can hold.
pub trait Field: Sized {
    const TYPE: ColumnType;
    const OPTIONAL: bool = false;
    const KEYWORDS: &'static [&'static str] = &[];

    fn to_value(&self) -> Value;
    /// Gives the value back if it does not fit.
    fn from_value(value: Value) -> Result<Self, Value>;
}

macro_rules! plain_fields {
    ($($type:ty => $variant:ident),*) => {$(
        impl Field for $type {
            const TYPE: ColumnType = ColumnType::$variant;

            #[inline]
            fn to_value(&self) -> Value {
                Value::$variant(self.to_owned())
            }

            #[inline]
            fn from_value(value: Value) -> Result<Self, Value> {
                match value {
                    Value::$variant(inner) => Ok(inner),
                    other => Err(other),
                }
            }
        }
    )*};
}

plain_fields!(Text => Text, bool => Flag, Vec<Text> => Texts, Vec<f64> => Reals);

impl Field for f64 {
    const TYPE: ColumnType = ColumnType::Real;

    #[inline]
    fn to_value(&self) -> Value {
        Value::Real(*self)
    }

    #[inline]
    fn from_value(value: Value) -> Result<Self, Value> {
        match value {
            Value::Real(number) => Ok(number),
            Value::Integer(number) => Ok(number as f64),
            other => Err(other),
        }
    }
}

impl Field for u32 {
    const TYPE: ColumnType = ColumnType::Integer;

    #[inline]
    fn to_value(&self) -> Value {
        Value::Integer(i64::from(*self))
    }

    #[inline]
    fn from_value(value: Value) -> Result<Self, Value> {
        match value {
            Value::Integer(number) => number.try_into().map_err(|_| value),
            // pandas and R store a column of whole numbers with gaps as reals.
            Value::Real(number) if f64::from(number as u32) == number => Ok(number as u32),
            other => Err(other),
        }
    }
}

/// An enum that a column holds as one of its words, which strum spells.
pub trait Keyword: fmt::Display + std::str::FromStr + strum::VariantNames {}

impl<K: Keyword> Field for K {
    const TYPE: ColumnType = ColumnType::Text;
    const KEYWORDS: &'static [&'static str] = K::VARIANTS;

    #[inline]
    fn to_value(&self) -> Value {
        Value::Text(self.to_string().into())
    }

    #[inline]
    fn from_value(value: Value) -> Result<Self, Value> {
        match &value {
            Value::Text(text) => text.parse().map_err(|_| value),
            _ => Err(value),
        }
    }
}

impl<T: Field> Field for Option<T> {
    const TYPE: ColumnType = T::TYPE;
    const OPTIONAL: bool = true;
    const KEYWORDS: &'static [&'static str] = T::KEYWORDS;

    #[inline]
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Missing, T::to_value)
    }

    #[inline]
    fn from_value(value: Value) -> Result<Self, Value> {
        match value {
            Value::Missing => Ok(None),
            value => T::from_value(value).map(Some),
        }
    }
}

/// A row of an artifact. Declare one with [`record!`](crate::record!).
pub trait Record: Sized + 'static {
    const SCHEMA: Schema;
    /// One for each column of the schema.
    const GETTERS: &'static [fn(&Self) -> Value];

    /// Takes one value for each column. A failure names the column, and the value that it refused.
    fn from_values(next: impl FnMut() -> Value) -> Result<Self, (&'static str, Value)>;

    fn values(&self) -> Vec<Value> {
        Self::GETTERS.iter().map(|get| get(self)).collect()
    }
}

/// Declares a struct and the artifact schema that stores it: `pub struct Row("kind", version) {..}`.
/// The doc comments become the schema's documentation.
///
/// ```
/// use lncast_core::{Record, Text, record};
///
/// record! {
///     /// How conserved an lncRNA is.
///     pub struct Conservation("conservation", 1) {
///         pub lncrna: Text,
///         /// Missing where no alignment covers it.
///         pub score: Option<f64>,
///     }
/// }
///
/// assert_eq!(Conservation::SCHEMA.columns[1].type_name(), "double?");
/// ```
#[macro_export]
macro_rules! record {
    (
        $(#[doc = $doc:literal])+
        pub struct $name:ident($kind:literal, $version:literal) {
            $($(#[doc = $field_doc:literal])* pub $field:ident: $type:ty,)+
        }
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name {
            $($(#[doc = $field_doc])* pub $field: $type,)+
        }

        impl $crate::Record for $name {
            const SCHEMA: $crate::record::Schema = $crate::record::Schema {
                kind: $kind,
                version: $version,
                doc: concat!($($doc),+).trim_ascii(),
                columns: &[$($crate::record::Column {
                    name: stringify!($field),
                    column_type: <$type as $crate::record::Field>::TYPE,
                    optional: <$type as $crate::record::Field>::OPTIONAL,
                    keywords: <$type as $crate::record::Field>::KEYWORDS,
                    doc: concat!($($field_doc),*).trim_ascii(),
                }),+],
            };
            const GETTERS: &'static [fn(&Self) -> $crate::Value] =
                &[$(|row| $crate::record::Field::to_value(&row.$field)),+];

            fn from_values(
                mut next: impl FnMut() -> $crate::Value,
            ) -> ::std::result::Result<Self, (&'static str, $crate::Value)> {
                Ok(Self {$(
                    $field: $crate::record::Field::from_value(next())
                        .map_err(|value| (stringify!($field), value))?,
                )+})
            }
        }

        impl $crate::serde::Serialize for $name {
            fn serialize<S: $crate::serde::Serializer>(&self, to: S) -> ::std::result::Result<S::Ok, S::Error> {
                let columns = <Self as $crate::Record>::SCHEMA.columns.iter();
                to.collect_map(columns.map(|column| column.name).zip($crate::Record::values(self)))
            }
        }
    };
}
