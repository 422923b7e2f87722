//! A request's parameters. They are named and mean the same as the flags of `rank`.

use std::num::NonZeroUsize;

use axum::body::Bytes;
use lncast_core::{Entity, keywords};
use lncast_gene_list::ChosenColumns;
use lncast_query::{Order, Ranking, TOP};

use crate::refusal::Refusal;

const LONGEST_NAME: usize = 500;

pub type Fields = Vec<(String, String)>;

keywords! {
    pub enum FileFormat {
        Json = "json",
        Csv = "csv",
        Tsv = "tsv",
        Xlsx = "xlsx",
    }
}

#[derive(Default)]
pub struct Question {
    /// What was typed into the search box, or the name of a page's subject.
    pub name: String,
    pub kind: Option<Entity>,
    pub diseases: Vec<String>,
    pub lncrna: Option<String>,
    pub method: Option<String>,
    pub top: Option<NonZeroUsize>,
    pub all: bool,
    pub specific: bool,
    pub include_known: bool,
    pub exclude_related: bool,
    pub include_unstudied: bool,
    pub all_known: bool,
    pub include_pseudogenes: bool,
    pub max_padj: Option<f64>,
    pub columns: ChosenColumns,
    pub format: Option<FileFormat>,
    pub genes: Bytes,
}

impl Question {
    /// Ignores unknown fields, which mail and chat programs add to links.
    pub fn from_form(fields: Fields) -> Result<Self, Refusal> {
        let mut question = Self::default();
        for (key, value) in fields {
            match &*key {
                "genes" => question.genes = value.into(),
                "max-padj" if value.trim().is_empty() => {}
                _ => _ = question.set(&key, value.trim())?,
            }
        }
        Ok(question)
    }

    pub fn from_api(fields: Fields, body: Bytes) -> Result<Self, Refusal> {
        let mut question = Self { genes: body, ..Self::default() };
        for (key, value) in fields {
            if !question.set(&key, value.trim())? {
                return Err(Refusal::bad(format!("unknown parameter `{key}`")));
            }
        }
        Ok(question)
    }

    /// Says whether the key is known.
    fn set(&mut self, key: &str, value: &str) -> Result<bool, Refusal> {
        let wrong = |wanted: &str| Refusal::bad(format!("`{key}` must be {wanted}"));
        let name = || match value.chars().count() {
            ..=LONGEST_NAME => Ok(value.to_owned()),
            _ => Err(wrong(&format!("at most {LONGEST_NAME} characters long"))),
        };
        let flag = || match &*value.to_lowercase() {
            "" | "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(wrong("true or false")),
        };
        match &*key.replace('_', "-") {
            "q" | "name" => self.name = name()?,
            "kind" => self.kind = Some(value.parse().map_err(Refusal::bad)?),
            "disease" => self.diseases.push(name()?),
            "lncrna" => self.lncrna = Some(name()?),
            "method" => self.method = Some(name()?.to_lowercase()),
            "top" => self.top = Some(value.parse().map_err(|_| wrong("a whole number above 0"))?),
            "all" => self.all = flag()?,
            "specific" => self.specific = flag()?,
            "include-known" => self.include_known = flag()?,
            "exclude-related" => self.exclude_related = flag()?,
            "include-unstudied" => self.include_unstudied = flag()?,
            "include-pseudogenes" => self.include_pseudogenes = flag()?,
            "gene-column" => self.columns.gene_column = Some(name()?),
            "effect-column" => self.columns.effect_column = Some(name()?),
            "padj-column" => self.columns.padj_column = Some(name()?),
            "all-known" => self.all_known = flag()?,
            "max-padj" => {
                let limit =
                    value.replace(',', ".").parse().ok().filter(|it| (0.0..=1.0).contains(it));
                self.max_padj = Some(limit.ok_or_else(|| wrong("a number from 0 to 1"))?);
            }
            "format" => self.format = Some(value.parse().map_err(Refusal::bad)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn disease(&self) -> Result<&str, Refusal> {
        match &self.diseases[..] {
            [only] => Ok(only),
            _ => Err(Refusal::bad("name one `disease`")),
        }
    }

    pub fn lncrna(&self) -> Result<&str, Refusal> {
        self.lncrna.as_deref().ok_or_else(|| Refusal::bad("name one `lncrna`"))
    }

    pub fn ranking(&self) -> Ranking {
        Ranking {
            top: (!self.all).then(|| self.top.map_or(TOP, NonZeroUsize::get)),
            include_known: self.include_known,
            exclude_related: self.exclude_related,
            include_unstudied: self.include_unstudied,
            include_pseudogenes: self.include_pseudogenes,
            max_padj: self.max_padj,
            order: if self.specific { Order::Specificity } else { Order::Score },
        }
    }
}
