//! A user's overrides, and the shipped table for what rules cannot settle.

use anyhow::{Result, bail, ensure};
use foldhash::HashMap;
use lncast_core::{Entity, Override};

const SHIPPED: &str = include_str!("corrections.tsv");

pub struct Corrections {
    rows: Vec<Override>,
    by_key: HashMap<u64, usize>,
}

impl Corrections {
    /// A correction to a name that is itself corrected leads to the end of that chain.
    pub fn new(overrides: &[Override], kind: Entity, key: fn(&str) -> u64) -> Result<Self> {
        let rows: Vec<_> = overrides.iter().filter(|row| row.kind == kind).cloned().collect();
        let mut direct = HashMap::default();
        for (position, row) in rows.iter().enumerate() {
            let first = &rows[*direct.entry(key(&row.name)).or_insert(position)];
            ensure!(
                (key(target(first)), &first.under) == (key(target(row)), &row.under),
                "{}: `{}` is corrected otherwise at {}",
                origin(row),
                row.name,
                origin(first)
            );
        }
        let mut by_key = HashMap::default();
        for (start, row) in rows.iter().enumerate() {
            let next = |&at: &usize| {
                let next = direct.get(&key(target(&rows[at]))).copied();
                next.filter(|_| key(target(&rows[at])) != key(&rows[at].name))
            };
            let chain = std::iter::successors(Some(start), next).take(rows.len() + 1);
            match chain.enumerate().last() {
                Some((steps, end)) if steps < rows.len() => by_key.insert(key(&row.name), end),
                _ => bail!("{}: the corrections of `{}` go in a circle", origin(row), row.name),
            };
        }
        Ok(Self { rows, by_key })
    }

    pub fn shipped(kind: Entity, key: fn(&str) -> u64) -> Result<Self> {
        let lines = (1..).zip(SHIPPED.lines()).filter(|(_, text)| !text.starts_with('#')).skip(1);
        let row = |(line, text): (u32, &str)| {
            let mut cells = text.split('\t');
            let mut next = || cells.next().filter(|cell| !cell.is_empty());
            Some(Override {
                kind: next()?.parse().ok()?,
                name: next()?.into(),
                resolved: next().map(Into::into),
                under: next()
                    .into_iter()
                    .flat_map(|cell| cell.split('|'))
                    .map(Into::into)
                    .collect(),
                source: "the shipped table".into(),
                line,
            })
        };
        Self::new(&lines.filter_map(row).collect::<Vec<_>>(), kind, key)
    }

    pub fn get(&self, key: u64) -> Option<&Override> {
        self.by_key.get(&key).map(|&position| &self.rows[position])
    }

    pub fn rows(&self) -> &[Override] {
        &self.rows
    }
}

pub fn target(row: &Override) -> &str {
    row.resolved.as_ref().unwrap_or(&row.name)
}

pub fn origin(row: &Override) -> String {
    format!("{}, line {}", row.source, row.line)
}
