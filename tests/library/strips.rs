use std::collections::HashSet;

use bingo::{Batch, Columns, Series, SeriesStrip, Strip, Ticket};
use proptest::prelude::*;

use crate::{SEED_12, seed, seeded, series};

fn rows(strip: &SeriesStrip) -> [[[u8; 9]; 3]; 6] {
    strip.strip().tickets().map(|ticket| ticket.rows())
}

/// The rules, written out again apart from the library's own checker.
fn assert_valid(tickets: [[[u8; 9]; 3]; 6]) {
    let mut numbers: Vec<u8> = tickets
        .into_iter()
        .flatten()
        .flatten()
        .filter(|&n| n > 0)
        .collect();
    numbers.sort();
    assert_eq!(numbers, Vec::from_iter(1..=90));
    for ticket in tickets {
        assert!(
            ticket
                .iter()
                .all(|row| row.iter().filter(|&&n| n > 0).count() == 5)
        );
        for column in 0..9 {
            let down: Vec<u8> = ticket
                .iter()
                .map(|row| row[column])
                .filter(|&n| n > 0)
                .collect();
            assert!(!down.is_empty() && down.is_sorted());
            assert!(down.iter().all(|&n| usize::from(n / 10).min(8) == column));
        }
    }
}

#[test]
fn the_checker_names_the_rule_broken() {
    let broken = |changes: &[(usize, usize, u8)]| {
        let mut rows = SEED_12;
        changes
            .iter()
            .for_each(|&(row, column, number)| rows[row][column] = number);
        Ticket::new(rows, Columns::Seeded).unwrap_err().to_string()
    };
    assert_eq!(
        broken(&[(1, 1, 0)]),
        "row 2 holds 4 numbers, and must hold 5"
    );
    assert_eq!(
        broken(&[(1, 3, 0), (1, 7, 71)]),
        "column 4 is empty, and must hold 1 to 3 numbers"
    );
    assert_eq!(
        broken(&[(1, 8, 255)]),
        "255 is in column 9, which holds 81-90"
    );
    for above in [5, 6] {
        assert!(broken(&[(0, 0, above)]).starts_with("column 1 must ascend"));
    }

    let mut tickets = rows(&series(7).strip(1).unwrap());
    tickets[1] = tickets[0];
    assert!(
        Strip::new(tickets)
            .unwrap_err()
            .to_string()
            .starts_with("ticket 2 repeats 4,")
    );
    tickets[1] = SEED_12;
    assert_eq!(
        Strip::new(tickets).unwrap_err().to_string(),
        "ticket 2: 30 is in column 3, which holds 20-29"
    );
}

#[test]
fn a_series_has_ends() {
    let series = series(7);
    assert!(series.strip(0).is_err() && series.strip(10_000_001).is_err());
    assert_eq!(series.strips().len(), 10_000_000);
    assert_eq!(
        series.strips().skip(9_999_999).collect::<Vec<_>>(),
        [series.strip(10_000_000).unwrap()]
    );

    assert!(Batch::new(seed(7), 9_999_999, 2).is_ok());
    assert!(
        Batch::new(seed(7), 9_999_999, 3)
            .unwrap_err()
            .to_string()
            .ends_with("ask for 2 at most")
    );
    for (start, count) in [(0, 1), (1, 0), (u32::MAX, u32::MAX), (2, u32::MAX)] {
        assert!(Batch::new(seed(7), start, count).is_err());
    }
}

#[test]
fn a_strip_is_the_same_alone_in_a_run_and_after_a_skip() {
    let series = series(7);
    for count in 1..=40 {
        let mut run = Batch::new(seed(7), 5, count).unwrap().strips();
        let mut alone = (5..5 + count).map(|number| series.strip(number).unwrap());
        for (taken, skipped) in [(3, 2), (9, 0), (1, 9), (40, 0)] {
            assert!(run.by_ref().take(taken).eq(alone.by_ref().take(taken)));
            assert_eq!(run.len(), alone.len());
            assert_eq!(run.nth(skipped), alone.nth(skipped));
        }
    }
}

#[test]
fn distinct_layouts_passes_over_just_the_strips_that_reuse_one() {
    let series = series(7);
    let mut used = HashSet::new();
    let expected: Vec<_> = (series.strips().skip(4))
        .filter(|strip| {
            let layouts: HashSet<_> = rows(strip).map(|t| t.map(|row| row.map(|n| n > 0))).into();
            let fresh = layouts.len() == 6 && layouts.is_disjoint(&used);
            used.extend(layouts.into_iter().filter(|_| fresh));
            fresh
        })
        .take(5_000)
        .collect();
    assert!(expected[4_999].number() > 5_100);
    assert!(series.distinct_layouts(5, 5_000).unwrap().eq(expected));

    let too_many = series
        .distinct_layouts(Series::STRIPS - 2, 4)
        .err()
        .unwrap();
    assert!(too_many.to_string().starts_with("only 3 strips"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_strip_is_valid(number in 0..=1_000_000_000_u64, start in 1..9_999_900_u32) {
        for strip in Batch::new(seed(number), start, 20).unwrap().strips() {
            assert_valid(rows(&strip));
            prop_assert_eq!(&Strip::new(rows(&strip)).unwrap(), strip.strip());
        }
    }
}
