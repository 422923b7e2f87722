//! A sentence as words, and what its wording gives away.

/// Letters and digits with the hyphens, dots and apostrophes among them.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// The last mark between it and the token before, or else a space.
    pub after: char,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_among(self, words: &str) -> bool {
        is_among(self.text, words)
    }
}

/// `words` are parted by spaces. Letter case does not count.
pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

/// `joiners` are the marks that may stand within a token.
pub fn tokens<'a>(text: &'a str, joiners: &[char]) -> Vec<Token<'a>> {
    let (mut tokens, mut position, mut end) = (Vec::new(), 0, 0);
    for piece in
        text.split_inclusive(|letter: char| !letter.is_alphanumeric() && !joiners.contains(&letter))
    {
        let rest = piece.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        let (start, word) = (
            position + piece.len() - rest.len(),
            rest.trim_end_matches(|letter: char| !letter.is_alphanumeric()),
        );
        if !word.is_empty() {
            tokens.push(Token {
                text: word,
                start,
                after: text[end..start].trim().chars().next_back().unwrap_or(' '),
            });
            end = start + word.len();
        }
        position += piece.len();
    }
    tokens
}

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(". ").map(str::trim)
}

/// Whether it speaks of lncRNAs in so many words. `text` is in lower case.
pub fn speaks_of_lncrnas(text: &str) -> bool {
    [
        "lnc",
        "linc",
        "noncoding",
        "non-coding",
        "non coding",
        "ncrna",
        "non-protein",
        "nonprotein",
        "antisense",
        "pseudogene",
    ]
    .iter()
    .any(|word| text.contains(word))
}

/// Whether it says that there is no association. `text` is in lower case.
pub fn denies(text: &str) -> bool {
    const DENIALS: [&str; 9] = [
        "not associated",
        "no association",
        "lack of association",
        "no evidence",
        "dispensable",
        "not implicated",
        "not required",
        "not correlated",
        "not a risk",
    ];
    DENIALS.iter().any(|denial| text.contains(denial)) && !text.contains("but not")
}
