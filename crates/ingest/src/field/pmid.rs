use lncast_table::is_grouped;

/// What stands around an ID, the longer first.
const WRAPPINGS: &[&str] =
    &["https:", "http:", "www.", "pubmed.ncbi.nlm.nih.gov", "ncbi.nlm.nih.gov", "pubmed", "pmid"];
/// PubMed IDs have up to eight digits.
const MAX: f64 = 99_999_999.0;

/// The PubMed IDs in a cell, each once; `None` if it holds something else, such as a DOI.
/// Databases write 0 for no paper.
pub fn pmids(cell: &str) -> Option<Vec<u32>> {
    if let Some(id) = id(cell).filter(|_| !is_grouped(cell, '.')) {
        return Some(if id == 0 { Vec::new() } else { vec![id] });
    }
    if let Some(mark) =
        [',', '.', ' ', '\u{a0}'].into_iter().find(|&separator| is_grouped(cell, separator))
    {
        return Some(vec![id(&cell.replace(mark, ""))?]);
    }
    let bare =
        WRAPPINGS.iter().fold(cell.to_lowercase(), |text, wrapping| text.replace(wrapping, " "));
    let words = bare.split(|letter: char| letter.is_whitespace() || ",;|/:[]()".contains(letter));
    let mut ids = words.filter(|word| !word.is_empty()).map(id).collect::<Option<Vec<_>>>()?;
    ids.retain(|&id| id != 0);
    ids.sort_unstable();
    ids.dedup();
    Some(ids)
}

/// Takes `123.0` and `2.4624135e7`, but not `2.46E+07`, from which a spreadsheet cut digits.
fn id(word: &str) -> Option<u32> {
    let number = word
        .parse()
        .ok()
        .filter(|number: &f64| number.fract() == 0.0 && (0.0..=MAX).contains(number))?;
    let mantissa = word.split(['e', 'E']).next()?;
    let digits = mantissa.bytes().filter(u8::is_ascii_digit).count() as u32;
    let id = number as u32;
    (digits > id.checked_ilog10().unwrap_or(0)).then_some(id)
}
