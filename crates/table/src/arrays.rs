//! The matrices of NumPy's `.npy` and MATLAB's `.mat`, as sheets without names.

use anyhow::{Context, Result, anyhow, bail, ensure};
use matfile::{MatFile, NumericData};
use npyz::{NpyFile, Order};

use crate::sheet::Origin;
use crate::{MAX_CELLS, Sheet};

pub(crate) const NUMPY: &[u8] = b"\x93NUMPY";
pub(crate) const MATLAB: &[u8] = b"MATLAB ";

/// A `.mat` gives a sheet for each variable that is a matrix.
pub(crate) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    if bytes.starts_with(NUMPY) {
        return Ok(vec![numpy(bytes)?]);
    }
    let advice = "lncast reads dense matrices of MATLAB 5 to 7; use save(..., '-v7') on full(...)";
    let file = MatFile::parse(bytes).map_err(|_| anyhow!(advice))?;
    let mut sheets = Vec::new();
    for array in file.arrays() {
        macro_rules! numbers {
            ($($kind:ident)+) => { match array.data() { $(NumericData::$kind { real, .. } => Vec::from_iter(real.iter().map(|&number| number as f64)),)+ } };
        }
        if let [rows, columns] = array.size()[..]
            && rows.min(columns) > 1
        {
            let numbers = numbers!(Int8 UInt8 Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double);
            sheets.push(sheet(array.name(), [rows, columns], Order::Fortran, &numbers)?);
        }
    }
    ensure!(!sheets.is_empty(), advice);
    Ok(sheets)
}

fn numpy(bytes: &[u8]) -> Result<Sheet> {
    let file = NpyFile::new(bytes)?;
    let (order, &[rows, columns]) = (file.order(), file.shape()) else {
        bail!("its array does not have two dimensions")
    };
    ensure!(
        rows.saturating_mul(columns) <= MAX_CELLS as u64,
        "it has more than the limit of {MAX_CELLS} cells"
    );
    macro_rules! numbers {
        ($($type:ty),+) => { None$(.or_else(|| Some(Vec::from_iter(NpyFile::new(bytes).ok()?.into_vec::<$type>().ok()?.into_iter().map(|number| number as f64)))))+ };
    }
    let flags = || Some(Vec::from_iter(file.into_vec::<bool>().ok()?.into_iter().map(f64::from)));
    let numbers = numbers!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64)
        .or_else(flags)
        .context("its array is cut off, or is not of numbers")?;
    sheet("array", [rows as usize, columns as usize], order, &numbers)
}

fn sheet(name: &str, [rows, columns]: [usize; 2], order: Order, numbers: &[f64]) -> Result<Sheet> {
    ensure!(numbers.len() == rows * columns && columns > 0, "its matrix is empty or damaged");
    let mut sheet = Sheet::new(Origin::Workbook(name.to_owned()));
    for row in 0..rows {
        for column in 0..columns {
            match numbers
                [if order == Order::C { row * columns + column } else { column * rows + row }]
            {
                0.0 => sheet.push_cell("0")?,
                number => sheet.push_cell(&number.to_string())?,
            }
        }
        sheet.end_row(row as u32 + 1)?;
    }
    Ok(sheet)
}
