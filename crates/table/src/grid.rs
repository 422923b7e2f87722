//! The cells of a spreadsheet, which come with their positions, as a [`Sheet`].

use std::collections::BTreeMap;

use anyhow::Result;

use crate::Sheet;
use crate::sheet::Origin;

/// Both count from 0.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub row: u32,
    pub column: u32,
}

/// Takes cells row by row, and holds no empty row. A merged cell is filled down, but not across,
/// where it is a title.
pub(crate) struct Grid {
    sheet: Sheet,
    next: Position,
    /// By column: the last row of a merged cell, and its text.
    merged: BTreeMap<u32, (u32, String)>,
}

impl Grid {
    pub fn new(name: &str) -> Self {
        let sheet = Sheet::new(Origin::Workbook(name.to_owned()));
        Self { sheet, next: Position { row: 0, column: 0 }, merged: BTreeMap::new() }
    }

    /// `last_row` is below the cell's own if it is merged with the cells there.
    pub fn add(&mut self, position: Position, last_row: u32, text: &str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        if position.row != self.next.row {
            self.end_row()?;
            self.next = Position { row: position.row, column: 0 };
            self.merged.retain(|_, (last_row, _)| *last_row >= position.row);
        }
        self.fill_up_to(position.column)?;
        self.next.column = position.column.saturating_add(1);
        if last_row > position.row {
            self.merged.insert(position.column, (last_row, text.to_owned()));
        }
        self.sheet.push_cell(text)
    }

    pub fn finish(mut self) -> Result<Sheet> {
        self.end_row()?;
        Ok(self.sheet)
    }

    fn fill_up_to(&mut self, end: u32) -> Result<()> {
        (self.next.column..end).try_for_each(|column| {
            self.sheet.push_cell(self.merged.get(&column).map_or("", |(_, text)| text))
        })
    }

    fn end_row(&mut self) -> Result<()> {
        self.fill_up_to(self.merged.keys().next_back().map_or(0, |last| last.saturating_add(1)))?;
        self.sheet.end_row(self.next.row.saturating_add(1))
    }
}
