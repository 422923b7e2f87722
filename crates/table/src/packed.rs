//! Packed files, told by their first bytes.

use std::io::{Cursor, Read};

use anyhow::{Result, bail};
use flate2::read::{DeflateDecoder, MultiGzDecoder};
use lzma_rust2::XzReader;
use zip::{CompressionMethod, ZipArchive};

use crate::content::{ZIP, all, peek};

const GZIP: &[u8] = b"\x1f\x8b";
const XZ: &[u8] = b"\xfd7zXZ\0";

/// A stream of what gzip, xz or a zip of one file holds. Any other file stays as it is.
pub fn unpacked<'a>(input: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
    let (magic, input) = peek(input, XZ.len())?;
    Ok(match &magic {
        _ if magic.starts_with(GZIP) => Box::new(MultiGzDecoder::new(input)),
        _ if magic == XZ => Box::new(XzReader::new(input, true)),
        _ if magic.starts_with(ZIP) => only_member(all(input)?)?,
        _ => Box::new(input),
    })
}

/// A zip with more than one file is taken for a workbook, and given back whole.
fn only_member(bytes: Vec<u8>) -> Result<Box<dyn Read>> {
    let mut members = Vec::new();
    if let Ok(mut archive) = ZipArchive::new(Cursor::new(&bytes)) {
        for index in 0..archive.len() {
            let member = archive.by_index_raw(index)?;
            let is_finders = member.name_raw().starts_with(b"__MACOSX/");
            if let Some(start) = member.data_start().filter(|_| member.is_file() && !is_finders) {
                members.push((start, member.compressed_size(), member.compression()));
            }
        }
    }
    let mut file = Cursor::new(bytes);
    let [(start, size, compression)] = members[..] else { return Ok(Box::new(file)) };
    // The archive only lends a reader, and the stream must own its bytes.
    file.set_position(start);
    match compression {
        CompressionMethod::Stored => Ok(Box::new(file.take(size))),
        CompressionMethod::Deflated => Ok(Box::new(DeflateDecoder::new(file.take(size)))),
        _ => bail!("its zip is packed in a way that lncast cannot read; unpack it"),
    }
}
