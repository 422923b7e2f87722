//! What the names of a list mean. The list as a whole settles what one name cannot: its species,
//! its release of the annotation, and whether it names lncRNAs.

use lncast_core::Locus;
use lncast_core::words::count;
use lncast_resolve::{Context, GeneResolver, ResolvedGene, Rule};
use lncast_table::is_numeral;
use rayon::prelude::*;

use crate::{Entry, GeneRow};

const SAMPLE: usize = 2000;

pub(crate) struct Naming<'a> {
    genes: &'a GeneResolver,
    context: Context,
    pub is_mouse: bool,
    /// Which kind of name the list has for unnamed genes, if it shows that.
    clone_rule: Option<Rule>,
    /// A stray number among symbols is a date, and no Entrez id.
    has_entrez_ids: bool,
}

impl<'a> Naming<'a> {
    pub fn of(entries: &[Entry], genes: &'a GeneResolver) -> Self {
        let step = entries.len().div_ceil(SAMPLE).max(1);
        let names: Vec<&str> = entries
            .iter()
            .step_by(step)
            .filter_map(|entry| Some(&**entry.names.first()?))
            .collect();
        let resolved: Vec<_> =
            names.iter().map(|name| genes.resolve_in(name, Context::AnyGene)).collect();
        let having = |test: &dyn Fn(&ResolvedGene) -> bool| {
            resolved.iter().filter(|gene| test(gene)).count()
        };

        // Mouse symbols have one capital, and a few, such as H19, are spelled as the human ones.
        let (mut mouse, mut human) = (0, 0);
        for (name, gene) in names.iter().zip(&resolved) {
            let is_mouse_symbol = genes.resolve_mouse(name).is_some();
            mouse += usize::from(
                is_mouse_symbol
                    && name.contains(char::is_lowercase)
                    && gene.rule != Rule::ApprovedSymbol
                    || genes.is_of_other_species(name),
            );
            human += usize::from(!is_mouse_symbol && gene.facts.is_recognised());
        }
        let is_capitalised =
            |name: &&&str| name.contains(char::is_lowercase) && genes.resolve_mouse(name).is_some();
        let all_capitalised =
            human == 0 && 2 * names.iter().filter(is_capitalised).count() > names.len();

        let lncrnas = having(&|gene| gene.facts.locus == Some(Locus::Lncrna));
        let others = having(&|gene| gene.facts.is_recognised()) - lncrnas;
        let [clones, contigs] =
            [Rule::CloneName, Rule::ContigName].map(|rule| having(&|gene| gene.rule == rule));
        Self {
            genes,
            context: if lncrnas > 4 * others { Context::Lncrna } else { Context::AnyGene },
            is_mouse: mouse > human || all_capitalised,
            clone_rule: (clones != contigs).then_some(if clones > contigs {
                Rule::CloneName
            } else {
                Rule::ContigName
            }),
            has_entrez_ids: 2 * names.iter().filter(|name| is_numeral(name)).count() > names.len(),
        }
    }

    pub fn resolve(&self, entries: Vec<Entry>) -> Vec<GeneRow> {
        let row = |entry: Entry| {
            let mut genes = entry
                .names
                .iter()
                .enumerate()
                .map(|(position, name)| self.gene(name, position == 0));
            let first = genes.next().unwrap_or_else(|| self.genes.resolve(""));
            let gene = match first.facts.is_recognised() {
                true => first,
                false => genes.find(|gene| gene.facts.is_recognised()).unwrap_or(first),
            };
            GeneRow { entry, gene }
        };
        entries.into_par_iter().map(row).collect()
    }

    fn gene(&self, name: &str, is_main: bool) -> ResolvedGene {
        // Text that is pasted from a chat keeps its Markdown.
        let name = name.trim_matches(['*', '`', '"', '\'']);
        let number = lncast_ingest::field::whole_number(name).map(|number| number.to_string());
        match number {
            _ if self.is_mouse => {
                self.genes.resolve_mouse(name).unwrap_or_else(|| self.genes.unrecognised(name))
            }
            Some(id) if self.has_entrez_ids || !is_main => {
                self.genes.resolve_in(&id, Context::AnyGene)
            }
            Some(_) => self.genes.unrecognised(name),
            None => {
                let gene = self.genes.resolve_in(name, self.context);
                let is_doubtful = matches!(
                    gene.rule,
                    Rule::Ambiguous | Rule::Alias | Rule::CloneName | Rule::ContigName
                );
                let rule = self.clone_rule.filter(|_| is_doubtful);
                rule.and_then(|rule| self.genes.resolve_clone(name, rule)).unwrap_or(gene)
            }
        }
    }

    /// What the list's author should know of its names as a whole.
    pub fn remark(&self, rows: &[GeneRow]) -> Option<String> {
        let unknown = rows.iter().filter(|row| !row.gene.facts.is_recognised());
        let starting = |starts: &[&str]| {
            let names = unknown.clone().filter_map(|row| row.entry.names.first());
            let found =
                names.filter(|name| starts.iter().any(|start| name.starts_with(start))).count();
            (10 * found > rows.len()).then(|| count(found, "row"))
        };
        let assembled = || {
            starting(&["MSTRG.", "STRG.", "XLOC_", "TCONS_"]).map(|rows| {
                format!("An assembler's own ids, which mean nothing outside its run, name {rows}.")
            })
        };
        let transcripts = || {
            starting(&["ENST0"]).map(|rows| {
            format!("Unknown transcript ids name {rows}. Only lncRNAs' are built in; add a GTF with --gene-table.")
        })
        };
        let mouse = "This is a mouse table. A mouse gene stands for its human counterpart, if one is \
            known; most mouse lncRNAs have none.";
        self.is_mouse.then(|| mouse.to_owned()).or_else(assembled).or_else(transcripts)
    }
}
