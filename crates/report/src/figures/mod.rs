//! SVG figures, styled by attributes alone so that a drawing program reads them as a browser does.

mod axis;
mod curves;
mod grid;
mod intervals;
mod stages;

use std::collections::BTreeSet;

use anyhow::Result;
use lncast_artifact::schema::Statistic;
use lncast_page::Templates;
use serde::Serialize;
use serde_json::{Value, json};

use crate::benchmark::{Benchmark, Entry};
use crate::{Contents, File};

/// Okabe and Ito's palette, without its yellow and black.
const COLOURS: &[&str] = &["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const DASHES: &[&str] = &["none", "9 3", "9 3 2 3", "14 3 2 3 2 3"];
const CONTROL_COLOURS: &[&str] = &["#222222", "#6b6b6b", "#9a9a9a"];
const CONTROL_DASHES: &[&str] = &["5 3", "2 2", "1 4"];

/// A figure before it is drawn.
struct Figure {
    /// Part of its file's name.
    name: String,
    title: String,
    template: &'static str,
    context: Value,
}

#[derive(Serialize)]
pub struct Drawn {
    file: String,
    template: &'static str,
    svg: String,
}

/// Draws figures, and keeps each as a file.
pub struct Gallery<'a> {
    templates: &'a Templates,
    contents: &'a Contents,
    pub files: Vec<File>,
}

impl<'a> Gallery<'a> {
    pub fn new(templates: &'a Templates, contents: &'a Contents) -> Self {
        Self { templates, contents, files: Vec::new() }
    }

    pub fn of_benchmark(&mut self, benchmark: &Benchmark) -> Result<Vec<Drawn>> {
        let entries = &benchmark.entries;
        let figures = intervals::figures(entries).chain(curves::figures(entries));
        let figures = figures.chain(benchmark.grids.iter().flat_map(|grid| grid::figures(grid)));
        let mut figures: Vec<_> = figures.collect();
        // A user chooses within one disease, so the global figures go last.
        figures
            .sort_by_key(|figure| (figure.template == "grid.svg", figure.name.ends_with("global")));
        figures.into_iter().map(|figure| self.draw(figure, &benchmark.name())).collect()
    }

    pub fn of_stages(&mut self) -> Result<Option<Drawn>> {
        stages::figure(&self.contents.stages).map(|figure| self.draw(figure, "")).transpose()
    }

    fn draw(&mut self, figure: Figure, subtitle: &str) -> Result<Drawn> {
        let Figure { name, title, template, mut context } = figure;
        context["title"] = title.into();
        context["subtitle"] = subtitle.into();
        let sources = self.contents.stages.iter().filter_map(|stage| stage.source.as_ref());
        context["notices"] =
            json!(BTreeSet::from_iter(sources.filter_map(|source| source.notice.as_ref())));
        let svg = self.templates.render(template, &context)?;
        let file = self.unused_name(&format!("{subtitle} {name}"));
        self.files.push((format!("figures/{file}"), svg.clone().into()));
        Ok(Drawn { file, template, svg })
    }

    fn unused_name(&self, label: &str) -> String {
        let stem = lncast_page::file_stem(label);
        let mut names = [format!("{stem}.svg")]
            .into_iter()
            .chain((2..).map(|number| format!("{stem}-{number}.svg")));
        let is_free =
            |name: &String| self.files.iter().all(|file| file.0 != format!("figures/{name}"));
        names.find(is_free).expect("there is no end to the names")
    }
}

/// Each entry with its label, colour and dashes.
fn styled<'a>(entries: &'a [Entry]) -> impl Iterator<Item = (&'a Entry<'a>, Value)> {
    let models = entries.iter().filter(|entry| !entry.control).count();
    entries.iter().enumerate().map(move |(index, entry)| {
        let (colours, dashes, index) = match entry.control {
            true => (CONTROL_COLOURS, CONTROL_DASHES, index - models),
            false => (COLOURS, DASHES, index),
        };
        let style = json!({
            "label": entry.label,
            "control": entry.control,
            "colour": colours[index % colours.len()],
            "dashes": dashes[index % dashes.len()],
        });
        (entry, style)
    })
}

/// The statistics that get figures.
const STATISTICS: [(Statistic, &str); 4] = [
    (Statistic::AucLocal, "Local AUC"),
    (Statistic::HitsAt20, "Share in the top 20"),
    (Statistic::AveragePrecision, "Average precision"),
    (Statistic::AucGlobal, "Global AUC"),
];
