use lncast_core::{Entity, Gene, Locus};
use lncast_resolve::{Context, GeneResolver, Rule};

use crate::{GENES, embedded, overrides};

#[test]
fn names_of_one_lncrna_merge() {
    for (symbol, names) in [
        ("CDKN2B-AS1", "ANRIL|CDKN2BAS|cdkn2b\u{2010}as1|CDKN2B-AS7|lncRNA ANRIL"),
        ("MALAT1", "NEAT2|MALAT-1|\u{a0}Malat1 |HGNC:29665|ENSG00000251562.8|MALAT1-201"),
        ("MALAT1", "metastasis-associated lung adenocarcinoma transcript 1|NEAT2 (MALAT1)"),
        ("DANCR", "ANCR|SNHG13"),
        ("FALEC", "FAL1"),
        ("ATB", "LNCRNA-ATB|lncRNA-ATB|lnc-ATB|HGNC:52657"),
        ("TP53COR1", "lincRNA-p21|lncRNA-p21"),
        ("SRA1", "SRA|SRA1|lncRNA-SRA1"),
        ("TINCR", "PLAC2|TINCR"),
        ("TUG1", "TUG1|Tug1|LINC00080"),
        ("PTENP1", "PTENP1|lncRNA-PTENP1"),
        ("LINC00673", "lncRNA00673|Linc-00673"),
        ("HNF1A-AS1", "HNF1A-AS"),
        ("RBM5-AS1", "RBM5-AS1"),
    ] {
        for name in names.split('|') {
            let gene = GENES.resolve(name);
            assert_eq!(&*gene.name, symbol, "{name}");
            assert_eq!(gene.identity, GENES.resolve(symbol).identity, "{name}");
            assert!(gene.facts.may_be_lncrna() && gene.facts.hgnc_id.is_some(), "{name}");
        }
    }
}

#[test]
fn an_lncrna_named_after_a_protein_is_not_the_protein() {
    for (name, protein) in [
        ("lncRNA-BCAT1", "BCAT1"),
        ("lnc-MYC", "MYC"),
        ("lincRNA-p21", "CDKN1A"),
        ("lncSOX4", "SOX4"),
        ("lnc-IL7R", "IL7R"),
        ("CASC7", "AGO2"),
        ("GClnc1", "SOD2"),
    ] {
        let gene = GENES.resolve(name);
        assert_ne!(gene.identity, GENES.resolve(protein).identity, "{name}");
        assert!(gene.facts.may_be_lncrna() && *gene.name != *protein, "{name}");
    }
}

#[test]
fn plain_proteins_are_flagged() {
    for name in ["STAT3", "SKP2", "Stat3", "CTGF", "p53", "ENSG00000168610"] {
        assert!(GENES.resolve(name).facts.is_coding(), "{name}");
    }
}

#[test]
fn a_list_of_any_genes_gives_lncrnas_no_precedence() {
    let resolve = |name| GENES.resolve_in(name, Context::AnyGene);
    assert_eq!(resolve("FAL1").candidates, ["EIF4A3".into(), "FALEC".into()]);
    assert_eq!(resolve("ANCR").facts.locus, Some(Locus::Other));
    assert_eq!(&*resolve("NSCL1").name, "NHLH1");
    assert!(resolve("TUG1").facts.may_be_lncrna() && !resolve("MIR21").facts.may_be_lncrna());
}

#[test]
fn ambiguous_names_and_near_misses_stay_apart() {
    let gene = GENES.resolve("AC079630.2");
    assert_eq!((&*gene.name, gene.rule), ("AC079630.2", Rule::Ambiguous));
    assert_eq!(gene.candidates, ["LINC02471".into(), "LINC02555".into()]);
    assert_eq!(GENES.resolve("HOTIAR").rule, Rule::Unmatched);
    assert_eq!(GENES.suggest("HOTIAR"), ["HOTAIR".into()]);
}

#[test]
fn unknown_names_merge_only_by_spelling() {
    let same = |a, b| GENES.resolve(a).identity == GENES.resolve(b).identity;
    assert!(same("lncRNA-MVIH", "mvih") && same("XLOC_014172", "XLOC014172"));
    assert!(same("ENST00000999999.1", "ENST00000999999"));
    assert!(!same("RP11-9Z1.7", "RP11-9Z17") && !same("AC999999.1", "AC999999.2"));
    assert!(!same("lnc-149", "lnc-083") && !same("lnc-BMP2-2", "lnc-BMP2-3"));
}

#[test]
fn dates_are_recognised() {
    for date in
        ["1-Mar", "02-Sep", "Sep-02", "1-Dec-24", "2024-03-01", "2024-03-01 00:00:00", "3/1/2024"]
    {
        assert!(GENES.is_date(date), "{date}");
    }
    for symbol in ["DEC1", "SEPT9", "OCT-4", "MARCH1", "7SK", "21A", "lnc-MBL2-4:3"] {
        assert!(!GENES.is_date(symbol), "{symbol}");
    }
}

#[test]
fn a_gene_table_adds_ids_and_clone_names_in_any_order() {
    let row = |symbol: &str, id: &str, alias: &str| Gene {
        symbol: symbol.into(),
        ensembl_id: Some(id.into()),
        locus: Locus::Lncrna,
        aliases: vec![alias.into()],
        ..Gene::default()
    };
    let mut table = vec![
        row("ENSG00000251562", "ENSG00000251562", "RP99-1A1.1"),
        row("lincRNA-p21", "ENSG00000999001", "RP99-2B2.2"),
        row("ENSG00000999002", "ENSG00000999002", "RP99-3C3.3"),
        row("RP99-4D4.4", "ENSG00000168610", "RP99-4D4.4"),
        row("AC999002.1", "ENSG00000999002", "AC999002.1"),
    ];
    for _ in 0..2 {
        table.reverse();
        let genes = GeneResolver::new([table.clone(), embedded()].concat(), &[]).unwrap();
        let names = ["RP99-1A1.1", "ENSG00000999001.4", "RP99-2B2.2", "RP99-3C3.3"];
        let names = names.map(|name| genes.resolve(name).name.to_string());
        assert_eq!(names, ["MALAT1", "TP53COR1", "TP53COR1", "AC999002.1"]);
        assert_eq!(genes.resolve("RP99-4D4.4").rule, Rule::NotTheProtein);
    }
}

#[test]
fn overrides_merge_split_and_unflag() {
    let rows = [
        ("mine", "yours", ""),
        ("yours", "NEAT2", ""),
        ("ANRIL", "ANRIL", ""),
        ("PEG10", "", ""),
        ("1-Dec", "DELEC1", ""),
    ];
    let genes = GeneResolver::new(embedded(), &overrides(Entity::Lncrna, &rows)).unwrap();
    assert_eq!(
        (&*genes.resolve("MINE").name, genes.resolve("MINE").rule),
        ("MALAT1", Rule::Override)
    );
    assert_ne!(genes.resolve("ANRIL").identity, genes.resolve("CDKN2B-AS1").identity);
    assert!(GENES.resolve("PEG10").facts.is_coding() && !genes.resolve("PEG10").facts.is_coding());
    assert!(!genes.is_date("1-Dec"));
}

#[test]
fn overrides_that_disagree_are_refused_with_their_line() {
    let error = |rows: &[_]| {
        GeneResolver::new(Vec::new(), &overrides(Entity::Lncrna, rows)).err().unwrap().to_string()
    };
    let twice = error(&[("A1", "B1", ""), ("a-1", "C1", "")]);
    assert_eq!(twice, "fixes.tsv, line 3: `a-1` is corrected otherwise at fixes.tsv, line 2");
    assert!(
        error(&[("A1", "B1", ""), ("B1", "A1", "")]).contains("line 2: the corrections of `A1`")
    );
}

#[test]
fn several_genes_in_one_cell_are_ambiguous() {
    for name in ["H19/MEG3", "H19; MEG3", "MEG3, H19", "H19 and MEG3", "H19|MEG3"] {
        let gene = GENES.resolve(name);
        assert_eq!((gene.rule, &*gene.candidates.join(" ")), (Rule::Ambiguous, "H19 MEG3"));
    }
    assert_eq!(&*GENES.resolve("MALAT1, NEAT2").name, "MALAT1");
}

#[test]
fn other_species_accessions_are_told_from_human_names() {
    let others = "NONRATT021972 NONMMUT000123.2 ENSMUST00000147869 ensrnog00000012345 Gm15290 \
                  2700086A05Rik F630028O10Rik MRAK052686";
    others.split(' ').for_each(|name| assert!(GENES.is_of_other_species(name), "{name}"));
    let human = "NONHSAT021972 ENST00000480739 ENSG00000999001 GM2A GM130 GRIK1 AK058003";
    human.split(' ').for_each(|name| assert!(!GENES.is_of_other_species(name), "{name}"));
}

#[test]
fn ids_and_names_of_every_release_find_their_gene() {
    for (symbol, names) in [
        ("NORAD", "LOC647979|647979|NR_027451.1|ENSG00000260032.3|ENST00000565493"),
        ("LINC01537", "RP11-169D4.1|ENST00000450804"),
        ("MIAT", "ENSG00000225783_MIAT|MIAT:ENSG00000225783|MIAT (ENSG00000225783.7)|MIAT.2"),
        ("NEAT1", "MIR612///NEAT1|NEAT1 /// MIR612|NEAT1v2|NEAT1.1"),
        ("LINC00963", "LINC963|linc-963"),
        ("HOXA11-AS", "HOXA11.AS|HOXA11.AS.1"),
    ] {
        for name in names.split('|') {
            assert_eq!(&*GENES.resolve_in(name, Context::AnyGene).name, symbol, "{name}");
        }
    }
    let names =
        ["VIM.2", "NKX2.1", "H1.2"].map(|name| GENES.resolve_in(name, Context::AnyGene).name);
    assert_eq!(names, ["VIM".into(), "NKX2-1".into(), "H1-2".into()]);
}

#[test]
fn a_biotype_decides_what_is_an_lncrna() {
    for (locus, names) in [
        (Locus::ProteinCoding, "IGHG1 IGKV1-5 TRAC PCDHGA1 UGT1A1 NME1-NME2 COX2"),
        (Locus::SmallRna, "RNU1-100P RNA5SP100 MIR21 SNORD44 Y_RNA"),
        (Locus::Pseudogene, "PTENP1 WASH7P"),
        (Locus::Lncrna, "ENSG00000289474 TUG1 RMRP BCYRN1 NRON"),
    ] {
        for name in names.split(' ') {
            assert_eq!(GENES.resolve_in(name, Context::AnyGene).facts.locus, Some(locus), "{name}");
        }
    }
}

#[test]
fn a_placeholder_or_a_label_is_no_gene() {
    for name in ["", "?", "--", "lnc", "lncRNA", "12"] {
        assert!(!GENES.resolve(name).facts.is_recognised(), "{name}");
    }
}

#[test]
fn a_circrna_is_one_however_its_prefix_is_written() {
    let same = |a, b| GENES.resolve_circrna(a).identity == GENES.resolve_circrna(b).identity;
    assert!(same("circPVT1", "circ-PVT1") && same("circRNA PVT1", "PVT1"));
    assert!(same("hsa_circ_0001649", "circ_0001649") && same("CDR1as", "ciRS-7"));
    assert!(!same("circPVT1", "circHIPK3"));
}
