//! Takes one line of text apart: its runs of cells, and the words that stand round them.

use std::ops::Range;

use super::cell::{Cell, is_a_cell};

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub text: &'a str,
    pub cell: Cell,
}

/// A line's fields, or those of one list in it.
#[derive(Debug)]
pub struct Fields<'a> {
    pub all: Vec<Field<'a>>,
    /// The longest run of them that are cells.
    pub run: Range<usize>,
}

impl<'a> Fields<'a> {
    pub fn split(text: &'a str) -> Self {
        let mut all = Vec::with_capacity(16);
        // Bytes are several times quicker to search than characters.
        let is_separator = |byte: u8| matches!(byte, b',' | b';' | b'|');
        let by_tabs = !text.bytes().any(is_separator);
        let mut start = 0;
        for (end, byte) in text.bytes().enumerate() {
            if is_separator(byte) || by_tabs && byte == b'\t' {
                let field = &text[start..end];
                // In `Ravi - 4, 26` the dash ends a name, and is no blank.
                let named = (start == 0 && !by_tabs)
                    .then(|| field.rsplit_once(" - "))
                    .flatten()
                    .filter(|(name, _)| name.ends_with(char::is_alphabetic));
                all.extend(named.map(|(name, _)| Field {
                    text: bare(name),
                    cell: Cell::Word,
                }));
                push(named.map_or(field, |(_, cell)| cell), &mut all);
                start = end + 1;
            }
        }
        push(&text[start..], &mut all);
        Self {
            run: longest_run(&all),
            all,
        }
    }

    /// Whether the run is a ticket's, and not some numbers in a title.
    pub fn has_cells(&self) -> bool {
        let run = &self.all[self.run.clone()];
        let numbers = run.iter().filter(|field| field.cell.is_number()).count();
        let zeros = run
            .iter()
            .filter(|field| field.cell == Cell::Blank && field.text.starts_with('0'))
            .count();
        numbers >= 3 || run.len() >= 5 && numbers + zeros >= 2
    }

    /// Puts a `label` before them.
    fn labelled(mut self, label: &'a str) -> Self {
        self.all.insert(
            0,
            Field {
                text: bare(label),
                cell: Cell::Word,
            },
        );
        self.run = self.run.start + 1..self.run.end + 1;
        self
    }
}

/// The parts of a `line` that have cells: the line itself, or each list in brackets.
pub fn with_cells(line: &str) -> impl Iterator<Item = Fields<'_>> {
    // In a ruled table, brackets only mark a number.
    let has_lists = line.bytes().any(|byte| CLOSERS.contains(&byte.into())) && !line.contains('|');
    let mut label = "";
    line.splitn(if has_lists { usize::MAX } else { 1 }, CLOSERS)
        .filter_map(move |part| {
            let (before, list) = has_lists
                .then(|| part.rsplit_once(OPENERS))
                .flatten()
                .unwrap_or(("", part));
            if before.len() > 4 && Fields::split(before).has_cells() {
                // The brackets are a remark after the cells.
                return Some(Fields::split(before.trim_end()));
            }
            let fields = Fields::split(list);
            if !bare(before).is_empty() {
                label = before;
            }
            if !fields.has_cells() {
                label = if label.is_empty() { list } else { label };
                return None;
            }
            Some(if has_lists {
                fields.labelled(std::mem::take(&mut label))
            } else {
                fields
            })
        })
}

/// The `line` with bars for brackets, if each of its cells has its own: `[ 4][  ][26]`.
pub fn unboxed(line: &str) -> Option<String> {
    let is_boxed = |part: &str| {
        part.trim_start().strip_prefix('[').is_some_and(|cell| {
            cell.split([' ', ','])
                .filter(|word| !word.is_empty())
                .count()
                < 2
        })
    };
    let boxes = line.trim().strip_suffix(']')?.split(']');
    (boxes.clone().take(5).count() == 5 && boxes.clone().all(is_boxed))
        .then(|| line.replace('[', "|").replace(']', ""))
}

/// A title or a label without the ruling and the punctuation round it.
pub fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| !c.is_alphanumeric())
}

fn push<'a>(field: &'a str, all: &mut Vec<Field<'a>>) {
    let text = field.trim_ascii();
    if text.len() <= 2 && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return all.push(Field {
            text,
            cell: Cell::of(text),
        });
    }
    let mut text = unwrapped(field);
    if text.len() > 2
        && let Some((label, rest)) = text.rsplit_once([':', '='])
    {
        all.push(Field {
            text: bare(label),
            cell: Cell::Word,
        });
        text = unwrapped(rest);
        if text.is_empty() {
            return;
        }
    }
    if text.len() <= 2 || !text.contains(char::is_whitespace) {
        return all.push(Field {
            text,
            cell: Cell::of(text),
        });
    }
    // Spaces part cells too, but not the words of a name.
    let start = all.len();
    for text in text
        .split_whitespace()
        .filter(|&word| word != "/")
        .map(unwrapped)
    {
        let is_centre_s_second_word = text.eq_ignore_ascii_case("space") && all.len() > start;
        if !is_centre_s_second_word {
            all.push(Field {
                text,
                cell: Cell::of(text),
            });
        }
    }
    let cells = all[start..]
        .iter()
        .filter(|field| field.cell != Cell::Word)
        .count();
    if cells < 3 && cells < all.len() - start {
        all.truncate(start);
        all.push(Field {
            text,
            cell: Cell::Word,
        });
    }
}

fn unwrapped(text: &str) -> &str {
    let text = text.trim_ascii();
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text;
    }
    text.trim_matches(|c: char| {
        c.is_whitespace()
            || matches!(
                c,
                '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '[' | ']' | '(' | ')' | '{' | '}' | '='
            )
    })
}

fn longest_run(fields: &[Field]) -> Range<usize> {
    if fields.iter().all(|field| field.cell != Cell::Word) {
        return 0..fields.len();
    }
    let mut runs: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    for end in 0..=fields.len() {
        if fields
            .get(end)
            .is_some_and(|field| is_a_cell(field.cell, field.text))
        {
            continue;
        }
        // One word with half of a row or a card on either side of it, and perhaps some labels, is the centre.
        let half = fields[start..end]
            .iter()
            .rposition(|field| field.cell != Cell::Empty)
            .map_or(0, |last| last + 1);
        match runs.last_mut() {
            Some(before) if matches!((before.len(), half), (2..=5, 2 | 3) | (12..=15, 12 | 13)) => {
                before.end = end
            }
            _ => runs.push(start..end),
        }
        start = end + 1;
    }
    let written = |run: &Range<usize>| {
        fields[run.clone()]
            .iter()
            .filter(|field| field.cell != Cell::Empty)
            .count()
    };
    runs.into_iter().max_by_key(written).unwrap_or_default()
}
