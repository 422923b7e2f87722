//! A request's parameters: those of a [`Question`], and a few that only the web has.

use axum::body::Bytes;
use lncast_core::Entity;
use lncast_query::{Order, Question, TOP, Top};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::refusal::Refusal;

const MOST_FIELDS: usize = 1000;
const LONGEST_VALUE: usize = 500;
/// Add every numeric field of `Question` here, or its value is passed as text and refused. Flags
/// and lists are told by their defaults, but an unset number's default is only null.
const NUMBERS: [&str; 4] = ["top", "max-padj", "min-effect", "max-papers"];

pub type Fields = Vec<(String, String)>;

#[derive(Clone, Copy, Default, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FileFormat {
    #[default]
    Json,
    Csv,
    Tsv,
    Xlsx,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", default)]
pub struct Request {
    /// What was typed into the search box, or the name of a page's subject.
    pub name: String,
    pub kind: Option<Entity>,
    pub method: Option<String>,
    /// Whether a page lists every known pair.
    pub all_known: bool,
    pub format: Option<FileFormat>,
    /// The name that was typed, where it led to another.
    pub typed: Option<String>,
    /// The id of a gene list that the server holds.
    pub list: Option<String>,
    /// The lncRNAs of a shortlist.
    pub pick: Vec<String>,
    /// What was sent, and what is wrong with it, for a form that is shown again.
    #[serde(skip)]
    pub sent: Fields,
    #[serde(skip)]
    pub fault: Option<Refusal>,
    #[serde(skip)]
    pub genes: Bytes,
    #[serde(skip)]
    pub question: Question,
}

impl Request {
    /// Ignores unknown fields, which mail and chat programs add to links, and empty limits.
    pub fn from_form(mut fields: Fields) -> Result<Self, Refusal> {
        fields.retain(|(key, value)| {
            !((NUMBERS.contains(&&**key) || key == "direction") && value.trim().is_empty())
        });
        Ok(Self::parse(fields)?.0)
    }

    pub fn keeping_fault(sent: Fields) -> Self {
        let list = sent.iter().find(|(key, _)| key == "list").map(|(_, id)| id.clone());
        let request = Self::from_form(sent.clone()).unwrap_or_else(|fault| Self {
            list,
            fault: Some(fault),
            ..Self::default()
        });
        Self { sent, ..request }
    }

    /// The switches that an address needs to ask the same again, about whatever subject.
    pub fn switches(&self) -> Result<Value, serde_json::Error> {
        let (asked, usual) =
            (serde_json::to_value(&self.question)?, serde_json::to_value(Question::default())?);
        let asked = asked.as_object().into_iter().flatten();
        let changed = asked.filter(|&(key, value)| {
            usual[key] != *value && !["disease", "lncrna", "order"].contains(&&**key)
        });
        let text =
            |value: &Value| Value::from(value.as_str().map_or(value.to_string(), String::from));
        let mut switches =
            Value::Object(changed.map(|(key, value)| (key.clone(), text(value))).collect());
        if self.question.top == Some(Top::All) {
            (switches["top"], switches["all"]) = (Value::Null, "true".into());
        }
        switches["specific"] = json!((self.question.order == Order::Specificity).then_some("true"));
        (switches["method"], switches["list"]) = (json!(self.method), json!(self.list));
        Ok(switches)
    }

    pub fn from_api(fields: Fields, body: Bytes) -> Result<Self, Refusal> {
        match Self::parse(fields)? {
            (_, Some(key)) => Err(Refusal::bad(format!("unknown parameter `{key}`"))),
            (request, None) => Ok(Self { genes: body, ..request }),
        }
    }

    /// Gives an unknown key too, if there is one.
    fn parse(fields: Fields) -> Result<(Self, Option<String>), Refusal> {
        if fields.len() > MOST_FIELDS {
            return Err(Refusal::bad(format!(
                "a request may have at most {MOST_FIELDS} parameters"
            )));
        }
        let defaults = serde_json::to_value(Question::default()).map_err(anyhow::Error::from)?;
        let (mut own, mut asked, mut unknown) = (Map::new(), Map::new(), None);
        for (written, text) in fields {
            let (key, text) = (written.replace('_', "-"), text.trim());
            let wrong = |wanted: &str| Refusal::bad(format!("`{written}` must be {wanted}"));
            let flag = || match &*text.to_lowercase() {
                "" | "true" | "1" => Ok(Value::from(true)),
                "false" | "0" => Ok(Value::from(false)),
                _ => Err(wrong("true or false")),
            };
            let name = || match text.chars().count() {
                ..=LONGEST_VALUE => Ok(Value::from(text)),
                _ => Err(wrong(&format!("at most {LONGEST_VALUE} characters long"))),
            };
            let number = || {
                let whole = text.parse::<u64>().map(Value::from);
                whole
                    .or_else(|_| text.replace(',', ".").parse::<f64>().map(Value::from))
                    .map_err(|_| wrong("a number"))
            };
            match (&*key, defaults.get(&key)) {
                ("q" | "name", _) => own.insert("name".into(), name()?),
                ("kind" | "format" | "method", _) => {
                    own.insert(key, name()?.as_str().map(str::to_lowercase).into())
                }
                ("typed" | "list", _) => own.insert(key, name()?),
                ("pick", _) => {
                    let earlier =
                        own.get(&key).and_then(Value::as_array).cloned().unwrap_or_default();
                    own.insert(key, [earlier, vec![name()?]].concat().into())
                }
                ("all-known", _) => own.insert(key, flag()?),
                ("all" | "specific", _) | (_, Some(Value::Bool(_))) => asked.insert(key, flag()?),
                (_, Some(Value::Array(_))) => {
                    let earlier =
                        asked.get(&key).and_then(Value::as_array).cloned().unwrap_or_default();
                    asked.insert(key, [earlier, vec![name()?]].concat().into())
                }
                (_, Some(_)) if NUMBERS.contains(&&*key) => asked.insert(key, number()?),
                (_, Some(_)) => asked.insert(key, name()?),
                (_, None) => unknown.replace(written).map(Value::from),
            };
        }
        let mut request = Self { question: typed(asked)?, ..typed(own)? };
        // A pair's page names both of its sides.
        let lncrna = request.question.lncrna.take_if(|_| !request.question.disease.is_empty());
        request
            .question
            .check()
            .map_err(|error| Refusal::bad(format!("`{}`: {error}", error.key)))?;
        request.question.lncrna = request.question.lncrna.or(lncrna);
        Ok((request, unknown))
    }

    pub fn disease(&self) -> Result<&str, Refusal> {
        match &self.question.disease[..] {
            [only] => Ok(only),
            _ => Err(Refusal::bad("name one `disease`")),
        }
    }

    pub fn lncrna(&self) -> Result<&str, Refusal> {
        self.question.lncrna.as_deref().ok_or_else(|| Refusal::bad("name one `lncrna`"))
    }

    /// The question, with the usual number of candidates if it names none.
    pub fn ranking(&self) -> Question {
        Question { top: self.question.top.or(Some(TOP)), ..self.question.clone() }
    }
}

fn typed<T: serde::de::DeserializeOwned>(keys: Map<String, Value>) -> Result<T, Refusal> {
    let parsed = serde_path_to_error::deserialize(Value::from(keys));
    parsed.map_err(|error| Refusal::bad(format!("`{}`: {}", error.path(), error.inner())))
}
