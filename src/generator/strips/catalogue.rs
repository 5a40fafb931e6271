//! Stage 1: every valid ticket layout.

use std::sync::LazyLock;

use rand::Rng;

use super::{COLUMNS, LANES, TICKETS};
use crate::generator::random::Roll;

/// Which cells of a ticket are filled: bit `9 * row + column` stands for a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout(u32);

/// How many ways there are to fill a row with any number of cells.
const ROW_MASKS: usize = 1 << COLUMNS;

impl Layout {
    /// For each row, whether each column is filled.
    #[inline]
    pub fn filled(self) -> [&'static [bool; LANES]; 3] {
        static SPREAD: [[bool; LANES]; ROW_MASKS] = {
            let mut spread = [[false; LANES]; ROW_MASKS];
            let mut cell = 0;
            while cell < ROW_MASKS * COLUMNS {
                let (mask, column) = (cell / COLUMNS, cell % COLUMNS);
                spread[mask][column] = mask >> column & 1 == 1;
                cell += 1;
            }
            spread
        };
        [0, 1, 2].map(|row| &SPREAD[(self.0 as usize >> (COLUMNS * row)) % ROW_MASKS])
    }
}

/// A ticket's nine column counts. Each column's *extras*, its numbers beyond the
/// one that it must have, are a digit in base 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Profile(u16);

const PLACE_VALUES: [u16; LANES] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 0, 0, 0, 0, 0, 0, 0];
const PROFILE_CODES: usize = 19_683;

impl Profile {
    /// From the count of `extras` in each column.
    #[inline]
    pub fn new(extras: impl Fn(usize) -> u8) -> Self {
        Self(
            (0..LANES)
                .map(|column| u16::from(extras(column)) * PLACE_VALUES[column])
                .sum(),
        )
    }
}

/// One of the 126 ways to fill a row.
#[derive(Clone, Copy)]
struct Row {
    cells: u32,
    /// The sum of its columns' place values.
    value: u16,
}

pub struct Catalogue {
    layouts: Vec<Layout>,
    /// Where each profile's layouts start; the next entry is where they end.
    starts: Vec<u32>,
}

/// Built on first use, so that the two-player game pays nothing for it.
pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::build);

impl Catalogue {
    /// A counting sort of the layouts by profile.
    fn build() -> Self {
        let mut starts = vec![0_u32; PROFILE_CODES + 1];
        each_layout(|profile, _| starts[usize::from(profile.0) + 1] += 1);
        for code in 0..PROFILE_CODES {
            starts[code + 1] += starts[code];
        }
        let mut layouts = vec![Layout::default(); starts[PROFILE_CODES] as usize];
        let mut next = starts.clone();
        each_layout(|profile, layout| {
            let slot = &mut next[usize::from(profile.0)];
            layouts[*slot as usize] = layout;
            *slot += 1;
        });
        Self { layouts, starts }
    }

    /// The layouts that have `profile`.
    #[inline]
    pub fn of(&self, profile: Profile) -> &[Layout] {
        let code = usize::from(profile.0);
        &self.layouts[self.starts[code] as usize..self.starts[code + 1] as usize]
    }

    /// A layout for each of `profiles`, each as likely as any other of its profile.
    #[inline]
    pub fn pick(&self, profiles: &[Profile; TICKETS], rng: &mut impl Rng) -> [&Layout; TICKETS] {
        let choices = profiles.map(|profile| self.of(profile));
        let mut picks = [&Layout(0); TICKETS];
        for (picks, choices) in picks.chunks_mut(3).zip(choices.chunks(3)) {
            let mut roll = Roll::new(rng, choices.iter().map(|of| of.len() as u64).product());
            for (pick, of) in picks.iter_mut().zip(choices) {
                *pick = &of[roll.below(of.len())];
            }
        }
        picks
    }
}

/// Visits every three rows that leave no column empty.
fn each_layout(mut visit: impl FnMut(Profile, Layout)) {
    let row = |mask: u32| {
        let columns = (0..COLUMNS).filter(|column| mask >> column & 1 == 1);
        Row {
            cells: mask,
            value: columns.map(|column| PLACE_VALUES[column]).sum(),
        }
    };
    let masks = (0..1_u32 << COLUMNS).filter(|mask| mask.count_ones() == 5);
    let rows: Vec<Row> = masks.map(row).collect();
    let every_column = row((1 << COLUMNS) - 1);
    for top in &rows {
        for middle in &rows {
            for bottom in &rows {
                if top.cells | middle.cells | bottom.cells == every_column.cells {
                    visit(
                        Profile(top.value + middle.value + bottom.value - every_column.value),
                        Layout(top.cells | middle.cells << COLUMNS | bottom.cells << (2 * COLUMNS)),
                    );
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn it_holds_every_layout_once_under_its_profile() {
        let distinct: HashSet<_> = CATALOGUE.layouts.iter().collect();
        assert_eq!(
            (distinct.len(), CATALOGUE.layouts.len()),
            (735_210, 735_210)
        );

        let mut profiles = 0;
        for code in 0..PROFILE_CODES as u16 {
            let counts = std::array::from_fn::<_, COLUMNS, _>(|column| {
                u32::from(code / PLACE_VALUES[column] % 3) + 1
            });
            let layouts = CATALOGUE.of(Profile(code));
            if counts.iter().sum::<u32>() != 15 {
                assert!(layouts.is_empty());
                continue;
            }
            profiles += 1;
            let full = counts.iter().filter(|&&count| count == 3).count();
            assert_eq!(layouts.len(), [1_710, 639, 240, 90][full]);
            for layout in layouts {
                assert_eq!(
                    std::array::from_fn(|c| (layout.0 >> c & 0o001_001_001).count_ones()),
                    counts
                );
            }
        }
        assert_eq!(profiles, 1_554);
    }
}
