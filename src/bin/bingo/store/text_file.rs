//! A small file that a person wrote.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::bad_input::{BadInput, refuse};
use crate::formats::encoding::{self, LARGEST, check_size};

/// Reads a file whose words matter, such as a programme.
pub fn words(path: &Path) -> Result<String, BadInput> {
    encoding::words(&load(path)?)
}

/// Reads a file of numbers, such as a card.
pub fn numbers(path: &Path) -> Result<String, BadInput> {
    encoding::numbers(&load(path)?)
}

fn load(path: &Path) -> Result<Vec<u8>, BadInput> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(LARGEST as u64 + 1).read_to_end(&mut bytes));
    if let Err(error) = read {
        refuse!("cannot read it: {error}; check the path");
    }
    check_size(bytes.len())?;
    Ok(bytes)
}
