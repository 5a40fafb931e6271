//! A small file that a person wrote.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::bad_input::{BadInput, refuse};
use crate::formats::encoding::{LARGEST, check_size, decode};

/// Reads the file's text, whatever encoding it was saved in.
pub fn load(path: &Path) -> Result<String, BadInput> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(LARGEST as u64 + 1).read_to_end(&mut bytes));
    if let Err(error) = read {
        refuse!("cannot read it: {error}; check the path");
    }
    check_size(bytes.len())?;
    let text = decode(&bytes);
    if text.trim_end_matches('\0').contains('\0') {
        refuse!("it is not a text file: save it as CSV or plain text");
    }
    Ok(text)
}
