//! The sampler against the shares that hold if every valid strip is equally likely.

use bingo::SeriesStrip;

use crate::series;

/// The share of tickets with 0, 1, 2 and 3 full columns.
const SHARES: [f64; 4] = [0.388_329, 0.504_372, 0.105_269, 0.002_030];

/// Within 4.5 standard deviations, which chance exceeds once in 150,000.
#[track_caller]
pub fn assert_share(seen: usize, of: usize, share: f64) {
    let expected = of as f64 * share;
    let deviations = (seen as f64 - expected) / (expected * (1.0 - share)).sqrt();
    assert!(
        deviations.abs() < 4.5,
        "{seen} of {of} is {deviations:.1} deviations from {share}"
    );
}

fn assert_fair(strips: impl ExactSizeIterator<Item = SeriesStrip>) {
    let count = strips.len();
    let mut shapes = [[0; 4]; 6];
    let mut owners = [[0; 6]; 91];
    let mut cells = [[0; 9]; 3];
    for strip in strips {
        for (place, ticket) in strip.strip().tickets().iter().enumerate() {
            let rows = ticket.rows();
            shapes[place][(0..9)
                .filter(|&c| rows.iter().all(|row| row[c] > 0))
                .count()] += 1;
            rows.iter()
                .flatten()
                .for_each(|&n| owners[usize::from(n)][place] += 1);
        }
        for (counts, row) in cells.iter_mut().zip(strip.strip().tickets()[5].rows()) {
            counts
                .iter_mut()
                .zip(row)
                .for_each(|(count, n)| *count += usize::from(n > 0));
        }
    }
    for (full, share) in SHARES.into_iter().enumerate() {
        shapes
            .iter()
            .for_each(|place| assert_share(place[full], count, share));
        assert_share(
            shapes.iter().map(|place| place[full]).sum(),
            6 * count,
            share,
        );
    }
    owners[1..]
        .iter()
        .flatten()
        .for_each(|&seen| assert_share(seen, count, 1.0 / 6.0));
    // A column's 9, 10 or 11 numbers spread evenly over its 18 cells.
    for row in cells {
        for (seen, numbers) in row.into_iter().zip([9, 10, 10, 10, 10, 10, 10, 10, 11]) {
            assert_share(seen, count, f64::from(numbers) / 18.0);
        }
    }
}

#[test]
fn fair_along_a_series() {
    assert_fair(series(7).strips().take(200_000));
}

#[test]
fn fair_across_series() {
    assert_fair((0..200_000_u32).map(|number| series(number.into()).strip(1).unwrap()));
}

/// Enough strips to tell if the sampler's one-in-eighty rejection were missing.
#[test]
#[ignore = "exhaustive"]
fn fair_over_a_whole_series() {
    assert_fair(series(7).strips());
}

/// Series differ only by a one-to-one relabelling of numbers and by where they
/// start, so one series stands for all.
#[test]
#[ignore = "exhaustive, and takes 500 MB"]
fn no_two_tickets_of_a_series_hold_the_same_numbers() {
    // Equal sets have equal fingerprints, so if no fingerprint repeats, no set does.
    let fingerprint = |ticket: &bingo::Ticket| {
        let set: u128 = ticket.numbers().iter().map(|number| 1 << number).sum();
        (set as u64) ^ ((set >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    let mut prints = Vec::with_capacity(60_000_000);
    for strip in series(0).strips() {
        prints.extend(strip.strip().tickets().iter().map(fingerprint));
    }
    prints.sort_unstable();
    prints.dedup();
    assert_eq!(prints.len(), 60_000_000);
}
