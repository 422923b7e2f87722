//! The lines of a file that is too large to hold.

use std::io::{BufRead, Read};

use anyhow::{Context, Result};

const LONGEST_LINE: u64 = 1 << 20;

/// Hands `take` each line that is not blank, with its number. An error gets that number too.
pub fn for_each_line(
    input: &mut dyn BufRead,
    mut take: impl FnMut(u32, &str) -> Result<()>,
) -> Result<()> {
    let (mut bytes, mut number) = (Vec::new(), 0);
    while input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? > 0 {
        for line in String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).split('\r') {
            number += 1;
            if !line.trim().is_empty() {
                take(number, line).with_context(|| format!("line {number}"))?;
            }
        }
        bytes.clear();
    }
    Ok(())
}
