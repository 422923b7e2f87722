//! What a file is, told by its first bytes and never by its extension.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use lncast_artifact::Reader;

use crate::{
    MAX_BYTES, MAX_STREAMED_BYTES, Sheet, arrays, delimited, packed, parquet, too_large, workbook,
};

const PARQUET: &[u8] = b"PAR1";
const XLS: &[u8] = b"\xd0\xcf\x11\xe0";
pub(crate) const ZIP: &[u8] = b"PK\x03\x04";
const HEAD_BYTES: usize = 1 << 16;

/// A file, unpacked if it was packed.
pub enum Content<'a> {
    Text {
        /// How it starts, to recognise it by.
        head: String,
        /// All of it, without a byte-order mark. UTF-16 has become UTF-8.
        stream: Box<dyn BufRead + 'a>,
    },
    Workbook(Vec<u8>),
    /// Of NumPy or MATLAB.
    Arrays(Vec<u8>),
    Parquet(Box<Reader>),
}

impl<'a> Content<'a> {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        ensure!(file.metadata()?.len() <= MAX_STREAMED_BYTES, too_large(MAX_STREAMED_BYTES));
        Self::new(file)
    }

    pub fn new(input: impl Read + 'a) -> Result<Self> {
        let input = packed::unpacked(input)?;
        let (magic, input) = peek(limited(input, MAX_STREAMED_BYTES), arrays::MATLAB.len())?;
        match &magic[..magic.len().min(ZIP.len())] {
            _ if magic == arrays::MATLAB || magic.starts_with(arrays::NUMPY) => {
                Ok(Self::Arrays(all(input)?))
            }
            PARQUET => Ok(Self::Parquet(Box::new(Reader::from_bytes(all(input)?)?))),
            XLS | ZIP => Ok(Self::Workbook(all(input)?)),
            _ => Self::text(DecodeReaderBytesBuilder::new().strip_bom(true).build(input)),
        }
    }

    fn text(input: impl Read + 'a) -> Result<Self> {
        let (head, input) = peek(input, HEAD_BYTES)?;
        let controls =
            head.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
        ensure!(
            controls.count() <= 1 + head.len() / 20,
            "it is not text, a workbook or Parquet, plain or packed with gzip, xz or zip"
        );
        let head = String::from_utf8_lossy(&head).into_owned();
        let start = head.trim_start().to_ascii_lowercase();
        ensure!(!start.starts_with("%pdf-"), "it is a PDF, not a table or a list");
        ensure!(
            !start.starts_with("<!doctype html") && !start.starts_with("<html"),
            "it is a web page, as a failed download leaves"
        );
        Ok(Self::Text { head, stream: Box::new(BufReader::with_capacity(HEAD_BYTES, input)) })
    }

    /// The sheets that are not empty; there is at least one.
    pub fn sheets(self) -> Result<Vec<Sheet>> {
        let mut sheets = match self {
            Self::Text { stream, .. } => vec![delimited::sheet(&all(stream)?)?],
            Self::Workbook(bytes) => workbook::sheets(&bytes)?,
            Self::Arrays(bytes) => arrays::sheets(&bytes)?,
            Self::Parquet(reader) => vec![parquet::sheet(*reader)?],
        };
        sheets.retain(|sheet| sheet.rows().len() > 0);
        ensure!(!sheets.is_empty(), "it is empty");
        Ok(sheets)
    }
}

/// The first bytes, and a reader that still has them.
pub(crate) fn peek(mut input: impl Read, count: usize) -> io::Result<(Vec<u8>, impl Read)> {
    let head = all(input.by_ref().take(count as u64))?;
    Ok((head.clone(), Cursor::new(head).chain(input)))
}

pub(crate) fn all(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    limited(input, MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Fails at the limit, where `Read::take` would end as if the file did.
pub fn limited(input: impl Read, limit: u64) -> impl Read {
    Limited { input, limit, left: limit }
}

struct Limited<R> {
    input: R,
    limit: u64,
    left: u64,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other("the packed file is cut off"),
            _ => error,
        })?;
        let left = self.left.checked_sub(count as u64);
        self.left = left.ok_or_else(|| io::Error::other(too_large(self.limit)))?;
        Ok(count)
    }
}
