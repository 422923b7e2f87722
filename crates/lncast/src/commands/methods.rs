use anyhow::Result;
use lncast_core::Value;
use lncast_export::{Format, Sheet};
use lncast_models::{Method, Parameter, methods};

use crate::output::{Output, print, text};

pub fn list(output: &Output) -> Result<()> {
    if output.format() == Format::Table {
        return methods().iter().try_for_each(|method| print(paragraph(method)));
    }
    let row = |method: &Method| {
        vec![
            text(method.name),
            text(method.title),
            text(method.role),
            text(method.fidelity),
            text(abilities(method)),
            Value::Texts(
                method.parameters.iter().map(|parameter| setting(parameter).into()).collect(),
            ),
            text(method.citation),
        ]
    };
    let header = ["method", "title", "role", "fidelity", "predicts", "parameters", "citation"];
    output.print(&Sheet::new(&header, methods().iter().map(row)))
}

fn paragraph(method: &Method) -> String {
    let mut lines = vec![format!("{}: {}", method.label(), method.title)];
    lines.push(format!("{}; {}", method.role, method.fidelity));
    lines.extend((!method.citation.is_empty()).then(|| method.citation.into()));
    lines.push(format!("predicts: {}", abilities(method)));
    lines.extend(
        method
            .parameters
            .iter()
            .map(|parameter| format!("{}: {}", setting(parameter), parameter.doc)),
    );
    lines.join("\n    ") + "\n"
}

fn abilities(method: &Method) -> String {
    let abilities = [
        (true, "lncRNAs for a disease"),
        (method.global, "diseases for an lncRNA"),
        (method.new_diseases, "for a new disease"),
        (method.new_lncrnas, "for a new lncRNA"),
        (method.needs_pmids, "only with PubMed IDs"),
    ];
    Vec::from_iter(abilities.iter().filter(|ability| ability.0).map(|ability| ability.1)).join(", ")
}

fn setting(parameter: &Parameter) -> String {
    let default = parameter.default.map_or("from the data".into(), |value| value.to_string());
    format!("{} = {default}", parameter.name)
}
