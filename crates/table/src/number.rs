//! Numbers with a decimal point or a decimal comma.

/// The marks that a table uses where they can only be decimal marks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DecimalMarks {
    point: bool,
    comma: bool,
}

impl DecimalMarks {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut marks = Self::default();
        for cell in cells {
            let Some(last) = cell.bytes().rfind(|byte| matches!(byte, b'.' | b',')) else {
                continue;
            };
            let seen = if last == b'.' { &mut marks.point } else { &mut marks.comma };
            *seen = *seen || is_numeral(cell) && !is_grouped(cell, last.into());
        }
        marks
    }

    /// A failure completes the sentence "`cell` is ...".
    pub fn parse(self, cell: &str) -> Result<f64, &'static str> {
        let only_commas = self.comma && !self.point;
        if !only_commas && let Ok(number) = cell.parse::<f64>() {
            return finite(Some(number));
        }
        let decimal_comma = if is_grouped(cell, ',') {
            if self.comma == self.point && cell.matches(',').count() == 1 {
                return Err("ambiguous, as its comma may mark decimals or thousands");
            }
            only_commas
        } else {
            only_commas || cell.rfind(',') > cell.rfind('.')
        };
        finite(parse_with(cell, if decimal_comma { (',', '.') } else { ('.', ',') }))
    }
}

fn finite(number: Option<f64>) -> Result<f64, &'static str> {
    number.filter(|number| number.is_finite()).ok_or("not a number")
}

fn parse_with(cell: &str, (decimal, thousands): (char, char)) -> Option<f64> {
    let whole = cell.split(decimal).next()?;
    if cell.contains(thousands) && !is_grouped(whole, thousands) {
        return None;
    }
    cell.replace(thousands, "").replace(decimal, ".").replace('\u{2212}', "-").parse().ok()
}

/// Whether it is a number under some choice of marks.
pub fn is_numeral(cell: &str) -> bool {
    cell.starts_with(|letter: char| letter.is_ascii_digit() || "+-.,\u{2212}".contains(letter))
        && (cell.parse::<f64>().is_ok()
            || [(',', '.'), ('.', ',')].into_iter().any(|marks| parse_with(cell, marks).is_some()))
}

/// Whether it is a number or one of R's logical values.
pub(crate) fn is_value(cell: &str) -> bool {
    is_numeral(cell) || matches!(cell, "TRUE" | "FALSE")
}

/// Whether it is a whole number with `mark` between its thousands.
pub fn is_grouped(cell: &str, mark: char) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    cell.trim_start_matches('-').split_once(mark).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && is_digits(first)
            && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
    })
}
