//! Whether the tickets' shapes are those of a fair generator.
//!
//! A ticket's shape here is how many of its columns hold three numbers. A generator that fills a
//! strip one ticket at a time gets the shares of the shapes wrong, most of all on the sixth ticket.

use std::ops::Range;

use bingo::Columns;

use super::faults::column_counts;
use super::tickets::RawTicket;
use crate::prizes::thirds::LAYOUTS;
use crate::text::{grouped, joined};

/// A value for tickets with 0, 1, 2 and 3 full columns.
type ByShape<T> = [T; 4];

/// The share of each shape at any position in a strip, if every valid strip is equally likely.
const ON_A_FAIR_STRIP: ByShape<f64> = [0.388_329, 0.504_372, 0.105_269, 0.002_030];

/// The fewest tickets that are worth testing. With fewer, the test says little.
const ENOUGH: usize = 100;

/// The chi-squared values that a fair file exceeds once in 1,000, for 2 and for 3 degrees of
/// freedom. The first pair is for one test, and the second for the worst of six.
const ONE_TEST: [f64; 2] = [13.82, 16.27];
const SIX_TESTS: [f64; 2] = [17.40, 20.04];

/// The lines that compare the valid `tickets` with fair ones, if there are enough.
pub fn compare(
    tickets: &[RawTicket],
    is_valid: &[bool],
    strips: &[Range<usize>],
    columns: Columns,
) -> Vec<String> {
    let tally = |indices: &mut dyn Iterator<Item = usize>| {
        let mut seen = [0; 4];
        for index in indices.filter(|&index| is_valid[index]) {
            seen[column_counts(&tickets[index], columns)
                .iter()
                .filter(|&&count| count == 3)
                .count()] += 1;
        }
        seen
    };
    let sixes = || strips.iter().filter(|strip| strip.len() == 6);
    let by_place: Vec<(String, ByShape<usize>)> = (0..6)
        .map(|place| {
            (
                format!("Place {}", place + 1),
                tally(&mut sixes().map(|strip| strip.start + place)),
            )
        })
        .collect();
    // The exact shares for strips are known only with the usual columns, 1-9 to 80-90.
    if columns == Columns::Strip && by_place.iter().all(|(_, seen)| total(seen) >= ENOUGH) {
        return table(&by_place, ON_A_FAIR_STRIP, SIX_TESTS);
    }
    let seen = tally(&mut (0..tickets.len()));
    if total(&seen) < ENOUGH {
        return Vec::new();
    }
    // Loose tickets may have been made singly or cut from strips, so compare with whichever fits better.
    let alone = on_a_fair_ticket(columns);
    let is_from_strips = columns == Columns::Strip
        && chi_squared(&seen, ON_A_FAIR_STRIP).0 < chi_squared(&seen, alone).0;
    table(
        &[("These".to_owned(), seen)],
        if is_from_strips {
            ON_A_FAIR_STRIP
        } else {
            alone
        },
        ONE_TEST,
    )
}

fn table(rows: &[(String, ByShape<usize>)], fair: ByShape<f64>, limits: [f64; 2]) -> Vec<String> {
    let row = |name: &str, shares: ByShape<f64>| {
        format!(
            "  {name:<14}{}",
            joined(shares.map(|share| format!("{:>7.1}%", 100.0 * share)), "")
        )
    };
    let mut lines = vec![
        format!(
            "  {:<14}{}",
            "Full columns",
            joined([0, 1, 2, 3].map(|full| format!("{full:>8}")), "")
        ),
        row("Fair", fair),
    ];
    let mut is_fair = true;
    for (name, seen) in rows {
        let (distance, freedom) = chi_squared(seen, fair);
        let is_off = distance > limits[freedom - 2];
        is_fair &= !is_off;
        let shares = seen.map(|count| count as f64 / total(seen) as f64);
        lines.push(format!(
            "{}  of {}{}",
            row(name, shares),
            grouped(total(seen)),
            if is_off { ", too far off" } else { "" }
        ));
    }
    lines.push(if is_fair {
        "The shapes look fair: chance explains the difference.".to_owned()
    } else {
        "The shapes are biased: chance does not explain the difference, since fair tickets stray so far less than once in 1,000 files.".to_owned()
    });
    lines
}

fn total(seen: &ByShape<usize>) -> usize {
    seen.iter().sum()
}

/// The chi-squared statistic and its degrees of freedom. If fewer than 20 tickets are expected to
/// have three full columns, they are counted with those that have two.
fn chi_squared(seen: &ByShape<usize>, fair: ByShape<f64>) -> (f64, usize) {
    let mut pairs: Vec<[f64; 2]> = seen
        .iter()
        .zip(fair)
        .map(|(&count, share)| [count as f64, share * total(seen) as f64])
        .collect();
    if let Some([count, expected]) = pairs.pop_if(|[_, expected]| *expected < 20.0) {
        pairs[2] = [pairs[2][0] + count, pairs[2][1] + expected];
    }
    (
        pairs
            .iter()
            .map(|[count, expected]| (count - expected).powi(2) / expected)
            .sum(),
        pairs.len() - 1,
    )
}

/// The shares if every valid ticket is equally likely.
fn on_a_fair_ticket(columns: Columns) -> ByShape<f64> {
    let sizes = columns.ranges().map(|range| range.len() as f64);
    let mut weights = [0.0; 4];
    for code in 0..3_usize.pow(9) {
        let counts: [usize; 9] =
            std::array::from_fn(|column| code / 3_usize.pow(column as u32) % 3 + 1);
        if counts.iter().sum::<usize>() == 15 {
            let choices = |(&count, size): (&usize, f64)| {
                (0..count)
                    .map(|taken| (size - taken as f64) / (taken + 1) as f64)
                    .product::<f64>()
            };
            let full = counts.iter().filter(|&&count| count == 3).count();
            weights[full] += LAYOUTS[full] * counts.iter().zip(sizes).map(choices).product::<f64>();
        }
    }
    weights.map(|weight| weight / weights.iter().sum::<f64>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_ticket_s_shares_are_those_of_an_exact_count() {
        // The shares among all 3,669,688,706,217,187,500 valid tickets, counted exactly by another program.
        let exact = [0.320_122_837, 0.533_407_063, 0.142_929_495, 0.003_540_605];
        for (share, exact) in on_a_fair_ticket(Columns::Strip).into_iter().zip(exact) {
            assert!((share - exact).abs() < 1e-8);
        }
    }
}
