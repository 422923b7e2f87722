//! HGNC, the genome's annotation and any other gene tables, as one list of genes indexed by all
//! their names.

use std::cmp::Reverse;
use std::sync::OnceLock;

use foldhash::HashMap;
use lncast_core::{Gene, Locus, Text};

use super::{Context, symbol};
use crate::Rule;
use crate::index::Index;
use crate::spelling::{for_each_slip, hash};

/// A gene that bears a name, and in what way.
#[derive(Clone, Copy)]
pub struct Bearer {
    pub gene: u32,
    pub rule: Rule,
    /// GENCODE gives some pseudogenes a second id, for their transcript, with a biotype of its own.
    pub locus_of_id: Option<Locus>,
}

pub struct Catalog {
    genes: Vec<Gene>,
    index: Index<Bearer>,
    by_mouse_symbol: OnceLock<HashMap<Text, u32>>,
}

impl Catalog {
    pub fn new(genes: Vec<Gene>) -> Self {
        let mut catalog = Self {
            index: Index::with_capacity(4 * genes.len()),
            genes: Vec::with_capacity(genes.len()),
            by_mouse_symbol: OnceLock::new(),
        };
        let (mut annotation, mut others) = (Vec::new(), Vec::new());
        for gene in genes {
            match (&gene.hgnc_id, &gene.release) {
                (Some(_), _) => catalog.add_approved(gene),
                (None, Some(_)) => annotation.push(gene),
                (None, None) => others.push(named(gene)),
            }
        }
        // The first row of a gene names it, so order must come from content.
        others.sort_by_cached_key(|gene| {
            let unnamed = symbol::is_ensembl_id(&gene.symbol);
            (unnamed, gene.ensembl_id.clone(), gene.symbol.clone(), Reverse(gene.locus))
        });
        for table in [annotation, others] {
            // A gene takes the row with its own id before any that only shares its name.
            let rest: Vec<_> = table.into_iter().filter_map(|row| catalog.add_by_id(row)).collect();
            for row in rest {
                catalog.add_by_id(row).into_iter().for_each(|row| catalog.add_by_name(row));
            }
            catalog.name_the_unnamed();
        }
        catalog
    }

    fn add_approved(&mut self, mut gene: Gene) {
        // The field calls HGNC's LNCRNA-ATB by what follows the label.
        if let Some(bare) = gene.symbol.strip_prefix("LNCRNA-").map(Text::from) {
            gene.aliases.push(std::mem::replace(&mut gene.symbol, bare));
        }
        let position = self.genes.len() as u32;
        self.add_ids(&gene, position, None);
        let mut add = |name: &Text, rule| self.add_name(name, position, rule);
        add(&gene.symbol, Rule::ApprovedSymbol);
        gene.previous_symbols.iter().for_each(|name| add(name, Rule::PreviousSymbol));
        gene.aliases.iter().for_each(|name| add(name, Rule::Alias));
        let full_name = gene.full_name.iter().filter(|_| gene.locus == Locus::Lncrna);
        full_name.for_each(|name| add(name, Rule::FullName));
        self.genes.push(gene);
    }

    /// Gives the row back if no gene has its Ensembl id or, without one, its Entrez id.
    fn add_by_id(&mut self, row: Gene) -> Option<Gene> {
        let id = row.ensembl_id.clone().or_else(|| entrez_name(&row));
        match id.and_then(|id| self.bearers(&id).find(|bearer| bearer.rule == Rule::Id)) {
            Some(Bearer { gene, locus_of_id, .. }) => {
                self.add_names(&row, gene, locus_of_id);
                if locus_of_id.is_none() {
                    complete(&mut self.genes[gene as usize], row);
                }
                None
            }
            None => Some(row),
        }
    }

    /// The row joins the gene that has its symbol, or is a new gene.
    fn add_by_name(&mut self, mut row: Gene) {
        let namesake = match self.best(&row.symbol, Context::AnyGene)[..] {
            [only] if only.rule != Rule::Alias || !self.is_coding(only) => Some(only),
            _ => None,
        };
        let is_other_biotype = |bearer: Bearer| {
            let gene = self.gene(bearer);
            gene.release.is_some()
                && row.ensembl_id.is_some()
                && ![Locus::Other, gene.locus].contains(&row.locus)
        };
        match namesake {
            Some(bearer) if !is_other_biotype(bearer) => {
                self.add_names(&row, bearer.gene, None);
                complete(&mut self.genes[bearer.gene as usize], row);
            }
            Some(bearer) if !self.is_coding(bearer) => {
                self.add_names(&row, bearer.gene, Some(row.locus))
            }
            _ => {
                // An lncRNA that is named after the protein which it overlaps goes by its id.
                if let Some(id) = row.ensembl_id.clone().filter(|_| namesake.is_some()) {
                    row.symbol = id;
                }
                self.add_names(&row, self.genes.len() as u32, None);
                self.genes.push(row);
            }
        }
    }

    /// Papers call an unnamed gene after its clone, where no other gene has had that name.
    fn name_the_unnamed(&mut self) {
        for position in 0..self.genes.len() {
            let gene = &self.genes[position];
            let is_its_own =
                |name: &&Text| self.bearers(name).all(|bearer| bearer.gene as usize == position);
            if symbol::is_ensembl_id(&gene.symbol)
                && let Some(name) =
                    gene.clone_names.iter().chain(&gene.contig_names).flatten().find(is_its_own)
            {
                self.genes[position].symbol = name.clone();
            }
        }
    }

    fn add_names(&mut self, row: &Gene, gene: u32, locus_of_id: Option<Locus>) {
        self.add_ids(row, gene, locus_of_id);
        let names = [&row.symbol].into_iter().chain(&row.previous_symbols).chain(&row.aliases);
        for name in names.filter(|name| !symbol::is_ensembl_id(name)) {
            // Hundreds of rows share names such as Y_RNA.
            if self.bearers(name).all(|bearer| bearer.gene != gene) {
                self.add_name(name, gene, Rule::GeneTable);
            }
        }
        for (names, rule) in
            [(&row.clone_names, Rule::CloneName), (&row.contig_names, Rule::ContigName)]
        {
            for name in names.iter().flatten() {
                self.index.insert(symbol::key(name), Bearer { gene, rule, locus_of_id });
            }
        }
    }

    fn add_ids(&mut self, row: &Gene, gene: u32, locus_of_id: Option<Locus>) {
        let entrez = entrez_name(row);
        let ids = row.hgnc_id.iter().chain(&row.ensembl_id).chain(&entrez);
        for key in ids.chain(row.other_ids.iter().flatten()).map(|id| symbol::key(id)) {
            if self.index.get(key).all(|bearer| (bearer.gene, bearer.rule) != (gene, Rule::Id)) {
                self.index.insert(key, Bearer { gene, rule: Rule::Id, locus_of_id });
            }
        }
    }

    fn add_name(&mut self, name: &str, gene: u32, rule: Rule) {
        if !symbol::is_label(name) {
            self.index.insert(symbol::key(name), Bearer { gene, rule, locus_of_id: None });
        }
    }

    /// Gives the gene with this approved symbol another biotype.
    pub fn declare(&mut self, name: &str, locus: Locus) {
        if let Some(bearer) = self.approved(name) {
            self.genes[bearer.gene as usize].locus = locus;
        }
    }

    /// The human counterpart of the mouse gene that is spelled exactly so.
    pub fn of_mouse(&self, name: &str) -> Option<Bearer> {
        let by_symbol = self.by_mouse_symbol.get_or_init(|| {
            let genes = self.genes.iter().zip(0..self.genes.len() as u32).rev();
            genes
                .filter_map(|(gene, position)| Some((gene.mouse_symbol.clone()?, position)))
                .collect()
        });
        Some(Bearer { gene: *by_symbol.get(name)?, rule: Rule::MouseSymbol, locus_of_id: None })
    }

    pub fn genes(&self) -> &[Gene] {
        &self.genes
    }

    pub fn gene(&self, bearer: Bearer) -> &Gene {
        &self.genes[bearer.gene as usize]
    }

    pub fn is_coding(&self, bearer: Bearer) -> bool {
        self.gene(bearer).locus == Locus::ProteinCoding
    }

    pub fn is_lncrna(&self, bearer: Bearer) -> bool {
        self.gene(bearer).locus == Locus::Lncrna
    }

    pub fn bearers(&self, name: &str) -> impl Iterator<Item = Bearer> + Clone {
        self.index.get(symbol::key(name))
    }

    /// The lncRNAs that have a name one slip of the hand away.
    pub fn near(&self, name: &str) -> Vec<Bearer> {
        let mut near = Vec::new();
        for_each_slip(&symbol::essence(name), "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", |slip| {
            near.extend(self.index.get(hash(slip)).filter(|&gene| self.is_lncrna(gene)));
        });
        near
    }

    pub fn approved(&self, name: &str) -> Option<Bearer> {
        self.bearers(name).find(|&bearer| self.is_approved(bearer, name))
    }

    fn is_approved(&self, bearer: Bearer, name: &str) -> bool {
        bearer.rule == Rule::ApprovedSymbol && self.gene(bearer).symbol.eq_ignore_ascii_case(name)
    }

    /// The genes with the best claim to the name, each once.
    pub fn best(&self, name: &str, context: Context) -> Vec<Bearer> {
        let standing = |bearer: Bearer| {
            let wants_lncrna = context == Context::Lncrna;
            // A region or a phenotype has a symbol, but a row that names an lncRNA cannot mean it.
            let unfit = wants_lncrna && self.gene(bearer).locus == Locus::Other;
            let decisive = bearer.rule == Rule::Id || self.is_approved(bearer, name) && !unfit;
            // Releases gave one clone name to different genes, of which a retired one has the worse claim.
            let is_retired = bearer.rule >= Rule::CloneName && self.gene(bearer).start.is_none();
            let rule = if bearer.rule == Rule::ContigName { Rule::CloneName } else { bearer.rule };
            (!decisive, wants_lncrna && !self.is_lncrna(bearer), rule, is_retired)
        };
        let bearers = self.bearers(name);
        let best = bearers.clone().map(standing).min();
        let mut found: Vec<_> = bearers.filter(|&bearer| Some(standing(bearer)) == best).collect();
        found.sort_by_key(|bearer| (bearer.gene, bearer.rule));
        found.dedup_by_key(|bearer| bearer.gene);
        found
    }
}

/// A table that has only an id for a symbol may still have a clone name.
fn named(mut gene: Gene) -> Gene {
    if symbol::is_ensembl_id(&gene.symbol) {
        gene.ensembl_id.get_or_insert_with(|| symbol::without_version(&gene.symbol).into());
        if let Some(name) = gene.aliases.iter().find(|alias| !symbol::is_ensembl_id(alias)) {
            gene.symbol = name.clone();
        }
    }
    gene
}

fn entrez_name(gene: &Gene) -> Option<Text> {
    gene.entrez_id.map(|id| format!("LOC{id}").into())
}

/// Adds what a further table knows of a gene. A protein or a small RNA stays one, and otherwise
/// one table's word for an lncRNA is enough.
fn complete(gene: &mut Gene, row: Gene) {
    gene.locus = match (gene.locus, row.locus) {
        (Locus::ProteinCoding, _) | (_, Locus::ProteinCoding) => Locus::ProteinCoding,
        (Locus::SmallRna, _) => Locus::SmallRna,
        (Locus::Lncrna, _) => Locus::Lncrna,
        (known, Locus::Other) => known,
        (_, other) => other,
    };
    gene.mouse_symbol = gene.mouse_symbol.take().or(row.mouse_symbol);
    if gene.release.is_none() && row.release.is_some() && row.ensembl_id.is_some() {
        (gene.ensembl_id, gene.release) = (row.ensembl_id, row.release);
        (gene.chromosome, gene.strand) = (row.chromosome, row.strand);
        (gene.start, gene.end, gene.transcript_length) =
            (row.start, row.end, row.transcript_length);
    } else if gene.ensembl_id.is_none() {
        gene.ensembl_id = row.ensembl_id;
    }
}
