//! OpenDocument spreadsheets. calamine tells nothing of their merged cells, and holds every empty
//! cell up to the farthest full one, so their XML is read here.

use std::collections::HashSet;
use std::io::BufRead;

use anyhow::Result;
use quick_xml::events::{BytesStart, Event};

use crate::Sheet;
use crate::grid::{Grid, Position};

#[derive(Default)]
struct Cell {
    column: u32,
    repeats: u32,
    rows_spanned: u32,
    /// A number or date in full. The paragraphs show it rounded.
    value: Option<String>,
    paragraphs: Vec<String>,
}

#[derive(Default)]
struct Parser {
    sheets: Vec<Sheet>,
    style: String,
    hidden_styles: HashSet<String>,
    /// None in a hidden sheet.
    grid: Option<Grid>,
    row: u32,
    row_repeats: u32,
    cells: Vec<Cell>,
    cell: Cell,
    in_paragraph: bool,
    in_comment: bool,
}

/// The visible sheets, from the archive's `content.xml`.
pub(crate) fn sheets(content: impl BufRead) -> Result<Vec<Sheet>> {
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut parser, mut buffer) = (Parser::default(), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Start(element) => parser.open(&element)?,
            Event::End(element) => parser.close(element.name().0)?,
            Event::Text(text) => parser.push_text(&text),
            Event::GeneralRef(name) => {
                parser.push_text(&quick_xml::escape::unescape(&format!("&{};", &*name))?);
            }
            Event::Eof => return Ok(parser.sheets),
            _ => {}
        }
        buffer.clear();
    }
}

impl Parser {
    fn open(&mut self, element: &BytesStart) -> Result<()> {
        let attribute = |name: &str| -> Result<Option<String>> {
            let Some(found) = element.try_get_attribute(name)? else { return Ok(None) };
            Ok(Some(quick_xml::escape::unescape(&found.value)?.into_owned()))
        };
        let count = |name| anyhow::Ok(attribute(name)?.map_or(Ok(1), |text| text.parse())?);
        match element.name().0 {
            "style:style" => self.style = attribute("style:name")?.unwrap_or_default(),
            "style:table-properties" if attribute("table:display")?.as_deref() == Some("false") => {
                self.hidden_styles.insert(self.style.clone());
            }
            "table:table" => {
                let style = attribute("table:style-name")?.unwrap_or_default();
                let name = attribute("table:name")?.unwrap_or_default();
                self.grid = (!self.hidden_styles.contains(&style)).then(|| Grid::new(&name));
                self.row = 0;
            }
            "table:table-row" => {
                self.row_repeats = count("table:number-rows-repeated")?;
                self.cell = Cell::default();
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.cell = Cell {
                    column: self.cell.column,
                    repeats: count("table:number-columns-repeated")?,
                    rows_spanned: count("table:number-rows-spanned")?,
                    value: attribute("office:value")?
                        .or(attribute("office:date-value")?)
                        .or(attribute("office:boolean-value")?),
                    paragraphs: Vec::new(),
                };
            }
            "office:annotation" => self.in_comment = true,
            "text:p" if !self.in_comment => {
                self.in_paragraph = true;
                self.cell.paragraphs.push(String::new());
            }
            "text:s" | "text:tab" | "text:line-break" => self.push_text(" "),
            _ => {}
        }
        Ok(())
    }

    fn push_text(&mut self, text: &str) {
        if let Some(paragraph) = self.cell.paragraphs.last_mut().filter(|_| self.in_paragraph) {
            paragraph.push_str(text);
        }
    }

    fn close(&mut self, element: &str) -> Result<()> {
        match element {
            "text:p" => self.in_paragraph = false,
            "office:annotation" => self.in_comment = false,
            "table:table-cell" | "table:covered-table-cell" => {
                let column = self.cell.column.saturating_add(self.cell.repeats);
                let mut cell =
                    std::mem::replace(&mut self.cell, Cell { column, ..Cell::default() });
                let text = cell.value.take().unwrap_or_else(|| cell.paragraphs.join("\n"));
                if element == "table:table-cell" && !text.is_empty() {
                    self.cells.push(Cell { value: Some(text), ..cell });
                }
            }
            "table:table-row" => self.end_row()?,
            "table:table" => self.sheets.extend(self.grid.take().map(Grid::finish).transpose()?),
            _ => {}
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        let rows = self.row..self.row.saturating_add(self.row_repeats);
        self.row = rows.end;
        let cells = std::mem::take(&mut self.cells);
        let Some(grid) = self.grid.as_mut().filter(|_| !cells.is_empty()) else { return Ok(()) };
        for row in rows {
            for cell in &cells {
                let last_row = row.saturating_add(cell.rows_spanned.saturating_sub(1));
                let text = cell.value.as_deref().unwrap_or_default();
                for column in cell.column..cell.column.saturating_add(cell.repeats) {
                    grid.add(Position { row, column }, last_row, text)?;
                }
            }
        }
        Ok(())
    }
}
