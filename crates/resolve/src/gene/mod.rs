//! Gene names to HGNC symbols.

mod catalog;
mod shapes;
mod symbol;

use anyhow::Result;
use lncast_core::{Entity, Gene, Locus, Names, Override, Text, circrna_stem};

use crate::corrections::{Corrections, target};
use crate::spelling::{LONGEST_NAME, hash, is_number, tidy};
use crate::{Identity, Resolved, Rule};
use catalog::{Bearer, Catalog};

const DISPUTED: &str = include_str!("disputed.txt");

/// Where a name comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// A row that names an lncRNA: `FAL1` is FALEC, though a protein shares the alias.
    Lncrna,
    /// A list of genes of any kind, such as an RNA-seq result.
    AnyGene,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GeneFacts {
    pub hgnc_id: Option<Text>,
    pub ensembl_id: Option<Text>,
    /// `None` for a name that no gene table settles. An lncRNA that HGNC calls protein-coding,
    /// such as TUG1, is an lncRNA here.
    pub locus: Option<Locus>,
    /// The biotype of the very id that was given, where it differs from the gene's.
    pub locus_of_id: Option<Locus>,
}

impl GeneFacts {
    pub fn is_recognised(&self) -> bool {
        self.locus.is_some()
    }

    pub fn is_coding(&self) -> bool {
        self.locus == Some(Locus::ProteinCoding)
    }

    /// Pseudogenes and unrecognised names may be lncRNAs; proteins and small RNAs are not.
    pub fn may_be_lncrna(&self) -> bool {
        !self.locus.is_some_and(Locus::rules_out_lncrna)
    }
}

pub type ResolvedGene = Resolved<GeneFacts>;

pub struct GeneResolver {
    catalog: Catalog,
    overrides: Corrections,
    shipped: Corrections,
}

impl GeneResolver {
    /// Genes with an `hgnc_id` are HGNC's; the others add ids, names and genes to those.
    pub fn new(genes: Vec<Gene>, overrides: &[Override]) -> Result<Self> {
        let overrides = Corrections::new(overrides, Entity::Lncrna, symbol::key)?;
        let shipped = Corrections::shipped(Entity::Lncrna, symbol::key)?;
        let mut catalog = Catalog::new(genes);
        for name in DISPUTED.lines().filter(|line| !line.starts_with('#')) {
            catalog.declare(name, Locus::Other);
        }
        for row in shipped.rows().iter().chain(overrides.rows()).filter(|row| keeps_apart(row)) {
            catalog.declare(&tidy(&row.name), Locus::Lncrna);
        }
        Ok(Self { catalog, overrides, shipped })
    }

    /// Every gene of the tables, once.
    pub fn genes(&self) -> &[Gene] {
        self.catalog.genes()
    }

    /// Resolves a name from a row that names an lncRNA.
    pub fn resolve(&self, name: &str) -> ResolvedGene {
        self.resolve_in(name, Context::Lncrna)
    }

    pub fn resolve_in(&self, name: &str, context: Context) -> ResolvedGene {
        let name = tidy(name);
        match self.overrides.get(symbol::key(&name)) {
            Some(row) => self.corrected(row, Self::by_table).by(Rule::Override),
            None => self.by_table(&name, context),
        }
    }

    /// A circRNA goes by the name of its host gene without being that gene, so no table applies.
    pub fn resolve_circrna(&self, name: &str) -> ResolvedGene {
        let name = tidy(name);
        let row = self.overrides.get(symbol::key(&name));
        let name = row.map_or(&*name, target);
        let stem = circrna_stem(name).unwrap_or(name);
        let stem = if symbol::key(stem) == symbol::key("ciRS-7") { "CDR1as" } else { stem };
        let rule = if row.is_some() { Rule::Override } else { Rule::Unmatched };
        Resolved { identity: Identity(symbol::key(stem)), ..apart(name, rule) }
    }

    /// A name that is to be taken for no gene, whatever the tables say.
    pub fn unrecognised(&self, name: &str) -> ResolvedGene {
        let is_date = symbol::is_date(name) || symbol::is_day_number(name);
        apart(name, if is_date { Rule::Date } else { Rule::Unmatched })
    }

    /// The one gene that had this name under one rule: [`Rule::CloneName`] or [`Rule::ContigName`].
    pub fn resolve_clone(&self, name: &str, rule: Rule) -> Option<ResolvedGene> {
        let bearers = self.catalog.bearers(name).filter(|bearer| bearer.rule == rule);
        let is_current = |bearer: &Bearer| self.catalog.gene(*bearer).start.is_some();
        let has_current = bearers.clone().any(|bearer| is_current(&bearer));
        let mut bearers = bearers.filter(|bearer| is_current(bearer) == has_current);
        let first = bearers.next()?;
        bearers.all(|other| other.gene == first.gene).then(|| self.found(first))
    }

    /// The human counterpart of a mouse gene. Letter case counts.
    pub fn resolve_mouse(&self, name: &str) -> Option<ResolvedGene> {
        Some(self.found(self.catalog.of_mouse(name)?))
    }

    /// Whether a spreadsheet has turned the symbol into a date, and no override says which it was.
    pub fn is_date(&self, name: &str) -> bool {
        let name = tidy(name);
        (symbol::is_date(&name) || symbol::is_day_number(&name))
            && self.resolve(&name).rule == Rule::Date
    }

    /// Whether it is plainly not a human gene's name, and no table or override says otherwise.
    pub fn is_of_other_species(&self, name: &str) -> bool {
        symbol::is_of_other_species(name) && self.resolve(name).rule == Rule::Unmatched
    }

    /// The lncRNAs that have a name one slip of the hand away.
    pub fn suggest(&self, name: &str) -> Vec<Text> {
        let name = tidy(name);
        let digits = name.bytes().filter(u8::is_ascii_digit).count();
        // Every accession is one slip from another.
        let is_accession = digits > 4 && symbol::after_prefix(&name).is_none();
        let is_symbol = (4..=16).contains(&name.len()) && !is_accession;
        if is_symbol { self.symbols(&self.catalog.near(&name)) } else { Vec::new() }
    }

    /// Each known name of a gene that may be an lncRNA, with that gene's symbol.
    pub fn synonyms(&self) -> impl Iterator<Item = (&Text, &Text)> {
        let genes = self.catalog.genes().iter().filter(|gene| {
            matches!(gene.locus, Locus::Lncrna | Locus::Pseudogene)
                && !symbol::is_ensembl_id(&gene.symbol)
        });
        genes.flat_map(|gene| {
            let others = gene
                .previous_symbols
                .iter()
                .chain(&gene.aliases)
                .filter(|name| !symbol::is_label(name));
            [&gene.symbol].into_iter().chain(others).map(|name| (name, &gene.symbol))
        })
    }

    fn by_table(&self, name: &str, context: Context) -> ResolvedGene {
        let row = self.shipped.get(symbol::key(name));
        match row.filter(|_| context == Context::Lncrna || self.catalog.approved(name).is_none()) {
            Some(row) => self.corrected(row, Self::by_rules).by(Rule::ShippedTable),
            None => self.by_rules(name, context),
        }
    }

    fn corrected(
        &self,
        row: &Override,
        resolve: fn(&Self, &str, Context) -> ResolvedGene,
    ) -> ResolvedGene {
        let name = tidy(target(row));
        match self.catalog.approved(&name) {
            Some(bearer) => self.found(bearer),
            None if keeps_apart(row) => apart(&name, Rule::Unmatched),
            None => resolve(self, &name, Context::Lncrna),
        }
    }

    fn by_rules(&self, name: &str, context: Context) -> ResolvedGene {
        if symbol::is_date(name) {
            return apart(name, Rule::Date);
        }
        if is_number(name) {
            return self.by_number(name, context);
        }
        if let Some(gene) = self.repeated(name) {
            return gene;
        }
        let bearers = self.catalog.best(name, context);
        let all_coding = bearers.iter().all(|&bearer| self.catalog.is_coding(bearer));
        let rule = match bearers[..] {
            [] => Rule::Unmatched,
            [only] if !self.is_borrowed(only, name, context) => return self.found(only),
            _ if all_coding && context == Context::Lncrna => Rule::NotTheProtein,
            _ => Rule::Ambiguous,
        };
        let mut unsettled = Resolved { candidates: self.symbols(&bearers), ..apart(name, rule) };
        if rule == Rule::Ambiguous && context == Context::AnyGene && !symbol::has_lncrna_form(name)
        {
            unsettled.facts.locus =
                shared_locus(bearers.iter().map(|&bearer| Some(self.catalog.gene(bearer).locus)));
        }
        if rule == Rule::Ambiguous || name.len() > LONGEST_NAME || symbol::is_label(name) {
            return unsettled;
        }
        self.by_shape(name, context, unsettled)
    }

    /// An Entrez id. In a row that names an lncRNA, a number that is no lncRNA's id is more likely
    /// a row's number or a date.
    fn by_number(&self, number: &str, context: Context) -> ResolvedGene {
        let gene =
            self.catalog.bearers(&format!("LOC{number}")).next().map(|bearer| self.found(bearer));
        let fits = |gene: &ResolvedGene| {
            context == Context::AnyGene || gene.facts.may_be_lncrna() && number.len() > 2
        };
        let rule = if symbol::is_day_number(number) { Rule::Date } else { Rule::Unmatched };
        gene.filter(fits).unwrap_or_else(|| apart(number, rule))
    }

    /// HGNC files many lncRNAs' names under the protein-coding gene that they overlap, and other
    /// names are shared by chance. Only a protein's symbol, or a longer past one, means the protein.
    fn is_borrowed(&self, bearer: Bearer, name: &str, context: Context) -> bool {
        let borrowed = match bearer.rule {
            Rule::Alias => context == Context::Lncrna || symbol::has_lncrna_form(name),
            Rule::PreviousSymbol if name.len() <= 3 => context == Context::Lncrna,
            Rule::PreviousSymbol => symbol::has_lncrna_form(name),
            Rule::GeneTable | Rule::CloneName | Rule::ContigName => {
                context == Context::Lncrna && self.catalog.gene(bearer).hgnc_id.is_some()
            }
            _ => false,
        };
        borrowed && self.catalog.is_coding(bearer)
    }

    fn found(&self, bearer: Bearer) -> ResolvedGene {
        let gene = self.catalog.gene(bearer);
        Resolved {
            name: gene.symbol.clone(),
            identity: Identity(!hash(&*gene.symbol)),
            rule: bearer.rule,
            candidates: Vec::new(),
            facts: GeneFacts { locus_of_id: bearer.locus_of_id, ..facts(gene) },
        }
    }

    fn symbols(&self, bearers: &[Bearer]) -> Vec<Text> {
        let symbols = bearers.iter().map(|&bearer| self.catalog.gene(bearer).symbol.clone());
        symbols.collect::<Names>().to_vec()
    }
}

fn facts(gene: &Gene) -> GeneFacts {
    let (hgnc_id, ensembl_id) = (gene.hgnc_id.clone(), gene.ensembl_id.clone());
    GeneFacts { hgnc_id, ensembl_id, locus: Some(gene.locus), locus_of_id: None }
}

/// The locus of an ambiguous name, so that it can be ruled out without being settled. `Some` only
/// if all its genes are known, one is a protein or a small RNA, and none is an lncRNA.
fn shared_locus(loci: impl Iterator<Item = Option<Locus>>) -> Option<Locus> {
    let loci: Vec<Locus> = loci.collect::<Option<_>>()?;
    let surest = loci.iter().copied().find(|locus| locus.rules_out_lncrna());
    surest.filter(|_| !loci.contains(&Locus::Lncrna))
}

fn apart(name: &str, rule: Rule) -> ResolvedGene {
    let name = symbol::without_version(name);
    let ensembl_id = symbol::is_ensembl_id(name).then(|| name.to_ascii_uppercase().into());
    Resolved {
        name: name.into(),
        identity: Identity(symbol::key(name)),
        rule,
        candidates: Vec::new(),
        facts: GeneFacts { ensembl_id, ..GeneFacts::default() },
    }
}

fn keeps_apart(row: &Override) -> bool {
    symbol::key(target(row)) == symbol::key(&row.name)
}
