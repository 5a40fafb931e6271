//! How many numbers a fair 90-ball ticket has in a third of its columns.
//!
//! The module counts all the valid strips by dealing one column at a time, starting with the three in question.

use std::collections::BTreeMap;

/// For each ticket of a strip: how many numbers it has been dealt beyond one a column, and how many of its
/// columns hold three. The tickets are kept sorted, since their order does not affect the count.
type Hands = [(u8, u8); 6];

const COLUMN_SIZES: [u8; 9] = [9, 10, 10, 10, 10, 10, 10, 10, 11];
/// How many layouts a ticket can have, indexed by how many of its columns hold three numbers.
pub const LAYOUTS: [f64; 4] = [1710.0, 639.0, 240.0, 90.0];

/// The shares of tickets with 3, 4 ... 9 numbers in the left, middle or right `third`.
pub fn shares(third: usize) -> [f64; 7] {
    let mut sizes = COLUMN_SIZES;
    sizes.rotate_left(3 * third);
    let mut dealt = BTreeMap::from([(Hands::default(), 1.0)]);
    for &size in &sizes[..3] {
        let mut next = BTreeMap::new();
        for (hands, weight) in dealt {
            for (hands, ways) in deals(hands, size) {
                *next.entry(hands).or_insert(0.0) += weight * ways;
            }
        }
        dealt = next;
    }
    let (mut weights, mut known) = ([0.0; 7], BTreeMap::new());
    for (hands, weight) in dealt {
        let strips = weight * completions(hands, &sizes[3..], &mut known);
        for (extras, _) in hands {
            weights[usize::from(extras)] += strips;
        }
    }
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// The weight of all the strips that `hands` can become, with columns of these `sizes` to come.
fn completions(hands: Hands, sizes: &[u8], known: &mut BTreeMap<Hands, f64>) -> f64 {
    let Some((&size, later)) = sizes.split_first() else {
        return hands
            .iter()
            .map(|&(_, full)| LAYOUTS[usize::from(full)])
            .product();
    };
    if let Some(&weight) = known.get(&hands) {
        return weight;
    }
    let mut weight = 0.0;
    for (hands, ways) in deals(hands, size) {
        weight += ways * completions(hands, later, known);
    }
    known.insert(hands, weight);
    weight
}

/// Every way to share a column of `size` numbers among the six tickets. Each has a weight that is
/// proportional to the number of ways to choose which numbers go where.
fn deals(hands: Hands, size: u8) -> Vec<(Hands, f64)> {
    let mut partial = vec![(hands, 1.0, size - 6)];
    for ticket in 0..hands.len() {
        let (had, full) = hands[ticket];
        for (mut hands, ways, left) in std::mem::take(&mut partial) {
            for extras in 0..=left.min(2).min(6 - had) {
                hands[ticket] = (had + extras, full + extras / 2);
                partial.push((
                    hands,
                    ways / [1.0, 2.0, 6.0][usize::from(extras)],
                    left - extras,
                ));
            }
        }
    }
    let mut deals = Vec::new();
    for (mut hands, ways, _) in partial.into_iter().filter(|&(.., left)| left == 0) {
        hands.sort_unstable();
        deals.push((hands, ways));
    }
    deals
}
