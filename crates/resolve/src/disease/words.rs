//! A disease name as a set of words, so that order, number and spelling do not count.

use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::spelling::{hash, tidy};

pub type Word = u64;

pub static CANCER: LazyLock<Word> = LazyLock::new(|| Words::of("cancer").key());
pub static CARCINOMA: LazyLock<Word> = LazyLock::new(|| Words::of("carcinoma").key());
pub static NEOPLASM: LazyLock<Word> = LazyLock::new(|| Words::of("neoplasm").key());
pub static DISEASE: LazyLock<Word> = LazyLock::new(|| Words::of("disease").key());
/// Words that make a disease of an organ.
pub static AFFLICTIONS: LazyLock<Words> = LazyLock::new(|| {
    Words::of(
        "damage degeneration disease dysfunction inflammation injury lesion neurodegeneration",
    )
});

/// Organs whose cancers the literature calls carcinomas as well, meaning the same.
static CARCINOMA_SITES: LazyLock<Words> = LazyLock::new(|| {
    Words::of(
        "bladder breast cervix colon colorectal endometrium esophagus gallbladder hypopharynx \
         larynx lung mouth ovary pancreas prostate rectum stomach thyroid tongue",
    )
});

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(Vec<Word>);

impl Words {
    pub fn of(name: &str) -> Self {
        in_order(name).into_iter().collect()
    }

    /// Whether these are all of the other's words and more.
    pub fn extends(&self, other: &Self) -> bool {
        self.len() > other.len() && other.iter().all(|word| self.has(word))
    }

    /// The same for the same words.
    pub fn key(&self) -> u64 {
        self.iter().fold(0, u64::wrapping_add)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Word> {
        self.0.iter().copied()
    }

    pub(crate) fn has(&self, word: Word) -> bool {
        self.0.contains(&word)
    }

    pub(crate) fn replacing(&self, old: Word, new: Word) -> Self {
        self.iter().map(|word| if word == old { new } else { word }).collect()
    }

    /// The keys of these words and of the other way to say them: papers write "cancer" for
    /// "carcinoma", and for some organs the reverse.
    pub(crate) fn wordings(&self) -> impl Iterator<Item = u64> + Clone + use<> {
        let other = |old| if old == *CANCER { *CARCINOMA } else { *CANCER };
        let swapped = self.cancer_word().map(|old| self.replacing(old, other(old)).key());
        [self.key()].into_iter().chain(swapped)
    }

    /// MeSH also files a cancer under "neoplasms". The closest wording comes first.
    pub(crate) fn mesh_wordings(&self) -> impl Iterator<Item = u64> + use<> {
        let as_neoplasm = self.cancer_word().map(|old| self.replacing(old, *NEOPLASM).key());
        [self.key()].into_iter().chain(as_neoplasm).chain(self.wordings().skip(1))
    }

    fn cancer_word(&self) -> Option<Word> {
        let means_cancer = |&word: &Word| {
            word == *CANCER
                || word == *CARCINOMA && self.iter().any(|site| CARCINOMA_SITES.has(site))
        };
        self.iter().find(means_cancer)
    }
}

impl FromIterator<Word> for Words {
    fn from_iter<I: IntoIterator<Item = Word>>(words: I) -> Self {
        let mut words: Vec<_> = words.into_iter().collect();
        words.sort_unstable();
        words.dedup();
        Self(words)
    }
}

/// The words as they are written, except that "malignant" and "tumour" go last.
pub fn in_order(name: &str) -> Vec<Word> {
    let mut words = Vec::with_capacity(8);
    let (mut stem, mut previous) = (Vec::with_capacity(32), "");
    let (mut malignant, mut neoplasm) = (false, false);
    let name = plain(name);
    for word in name.split(is_break).filter(|word| !word.is_empty()) {
        match (std::mem::replace(&mut previous, word), word) {
            (_, "of" | "the" | "and" | "type" | "system") => {}
            (_, "nos" | "unspecific" | "unspecified") => {}
            (before, "s") if !["hemoglobin", "haemoglobin", "protein"].contains(&before) => {}
            (before, "gland") if before != "anal" => {}
            ("squamous" | "urothelial", "cell") => {}
            (_, "non" | "pre" | "post" | "anti" | "pseudo") => stem.extend(word.bytes()),
            (_, "malignant") if stem.is_empty() => malignant = true,
            (_, "neoplasm" | "neoplasms" | "neoplasia") if stem.is_empty() => neoplasm = true,
            (_, "tumor" | "tumors" | "tumour" | "tumours") if stem.is_empty() => neoplasm = true,
            _ => {
                stem.extend(same_as(word).bytes());
                reduce(&mut stem);
                words.push(hash(&stem));
                stem.clear();
            }
        }
    }
    match (malignant, neoplasm) {
        (true, true) => words.push(hash("cancer")),
        (true, false) if words.contains(&hash("cancer")) => {}
        (true, false) => words.push(hash("malignant")),
        (false, true) => words.push(hash("neoplasm")),
        (false, false) => {}
    }
    words
}

/// In lower case, and without accents.
pub fn plain(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    tidy(name).to_lowercase().nfd().filter(|&letter| !is_combining_mark(letter)).collect()
}

/// A plus sign is part of its word: "HER2+" is not "HER2-".
pub fn is_break(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '+'
}

fn same_as(word: &str) -> &str {
    match word {
        "i" => "1",
        "ia" => "1a",
        "ib" => "1b",
        "ii" => "2",
        "iii" => "3",
        "iv" => "4",
        "malignancy" | "malignancies" => "cancer",
        "disorder" | "disorders" => "disease",
        "disk" => "disc",
        "myelogenous" | "myelocytic" => "myeloid",
        "pediatric" | "paediatric" => "childhood",
        "haematological" | "hematological" => "hematologic",
        "aortic" => "aorta",
        "cardiac" => "heart",
        "cervical" => "cervix",
        "choroidal" => "choroid",
        "colonic" => "colon",
        "cutaneous" => "skin",
        "endometrial" => "endometrium",
        "esophageal" | "oesophageal" => "esophagus",
        "gastric" => "stomach",
        "hepatic" => "liver",
        "hypopharyngeal" => "hypopharynx",
        "laryngeal" => "larynx",
        "nasopharyngeal" => "nasopharynx",
        "oral" => "mouth",
        "oropharyngeal" => "oropharynx",
        "ovarian" => "ovary",
        "pancreatic" => "pancreas",
        "pharyngeal" => "pharynx",
        "prostatic" => "prostate",
        "pulmonary" => "lung",
        "rectal" => "rectum",
        "renal" => "kidney",
        "testicular" => "testis",
        "uterine" => "uterus",
        "vaginal" => "vagina",
        "vulvar" | "vulval" => "vulva",
        other => other,
    }
}

/// Drops what British spelling adds, and the ending that singular and plural differ in.
fn reduce(word: &mut Vec<u8>) {
    const SHORTEST: usize = 4;
    let mut kept = 0;
    for at in 0..word.len() {
        word[kept] = match word[at..] {
            [b'a' | b'o', b'e', _, _, ..] => continue,
            [b'u', b'r', ..] if at > 3 && word[kept.max(1) - 1] == b'o' => continue,
            [b'z', ..] if at > 3 => b's',
            _ => word[at],
        };
        kept += 1;
    }
    while kept > SHORTEST && matches!(word[kept - 1], b's' | b'e' | b'i' | b'y') {
        kept -= 1;
    }
    word.truncate(kept);
}
