//! The templates, styles and search box that the report and the web application share.

mod dossier;
mod words;

use anyhow::Result;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Value, escape_formatter};

pub use crate::dossier::dossier;
use crate::words::sentence;
pub use crate::words::{brief, file_stem, percent, standing};

pub const STYLE: &str =
    concat!(include_str!("base.css"), include_str!("parts.css"), include_str!("dossier.css"));
/// Defines `completing`, which turns an input into a search box with suggestions, and lets figures be
/// saved and closed sections be printed.
pub const SCRIPT: &str = concat!(include_str!("completing.js"), include_str!("keeping.js"));

/// Lists files of the calling crate's `src/templates` for [`Templates::new`].
#[macro_export]
macro_rules! embed {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/templates/", $name)))),+]
    };
}

/// HTML and SVG templates. Every value is escaped, and a missing one is written as nothing.
pub struct Templates(Environment<'static>);

impl Templates {
    pub fn new(sources: &[(&'static str, &'static str)]) -> Result<Self> {
        let mut all = Environment::new();
        all.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
        all.set_auto_escape_callback(|_| AutoEscape::Html);
        all.set_formatter(|out, state, value| escape_formatter(out, state, &tidied(value)));
        all.add_filter("brief", |number: Option<f64>| number.map(brief));
        all.add_filter("fixed", |number: Option<f64>| number.map(|number| format!("{number:.3}")));
        all.add_filter("percent", |share: Option<f64>| share.map(percent));
        all.add_filter("grouped", lncast_core::words::grouped);
        all.add_filter("counted", lncast_core::words::count);
        all.add_function("standing", standing);
        all.add_filter("shortened", |text: &str, most: usize| {
            match text.char_indices().nth(most) {
                Some((end, _)) => format!("{}…", &text[..end]),
                None => text.to_owned(),
            }
        });
        all.add_filter("sentence", sentence);
        all.add_filter("stem", |label: &str| file_stem(label));
        all.add_filter("rounded", |number: Option<f64>| number.map(lncast_core::words::rounded));
        all.add_template("parts.html", include_str!("parts.html"))?;
        all.add_template("ranking.html", include_str!("ranking.html"))?;
        all.add_template("dossier.html", include_str!("dossier.html"))?;
        all.add_template("dossier.svg", include_str!("dossier.svg"))?;
        sources.iter().try_for_each(|(name, source)| all.add_template(name, source))?;
        Ok(Self(all))
    }

    pub fn render(&self, name: &str, context: &serde_json::Value) -> Result<String> {
        Ok(self.0.get_template(name)?.render(Serde(context))?)
    }
}

/// Coordinates are rounded, and characters that XML forbids become spaces.
fn tidied(value: &Value) -> Value {
    let forbidden = |letter| matches!(letter, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    match value.as_str() {
        Some(text) if !value.is_safe() && text.contains(forbidden) => {
            text.replace(forbidden, " ").into()
        }
        _ if value.is_none() => Value::UNDEFINED,
        _ if value.is_number() && !value.is_integer() => f64::try_from(value.clone())
            .map_or(0.0, |number| (number * 100.0).round() / 100.0)
            .into(),
        _ => value.clone(),
    }
}
