//! What seeds and series mean. People have printed and stored these: if a test
//! here fails, the code is wrong. The values are those of release 1.0.

use bingo::{Bag, Draft, Luck, Rules, TicketId};

use crate::{seed, series};

#[test]
fn the_first_and_last_tickets() {
    assert_eq!(
        series(7).strip(1).unwrap().strip().tickets()[0].rows(),
        [
            [4, 0, 26, 36, 0, 53, 0, 0, 82],
            [7, 10, 0, 38, 40, 0, 0, 73, 0],
            [0, 11, 29, 0, 49, 0, 65, 76, 0]
        ]
    );
    assert_eq!(
        series(1_000_000_000)
            .strip(10_000_000)
            .unwrap()
            .strip()
            .tickets()[5]
            .rows(),
        [
            [6, 0, 26, 34, 40, 54, 0, 0, 0],
            [0, 0, 0, 35, 44, 56, 60, 75, 0],
            [7, 11, 0, 36, 0, 0, 64, 0, 86]
        ]
    );
}

#[test]
fn a_thousand_strips() {
    let strips = [0, 7, 482_113, 1_000_000_000]
        .into_iter()
        .flat_map(|number| {
            (1..=250)
                .chain([10_000_000])
                .map(move |strip| series(number).strip(strip).unwrap())
        });
    let digest = strips
        .flat_map(|strip| *strip.strip().tickets())
        .flat_map(|ticket| ticket.rows().concat())
        .fold(0_u64, |digest, cell| {
            digest.wrapping_mul(31).wrapping_add(cell.into())
        });
    assert_eq!(digest, 16_708_322_043_240_561_398);
}

#[test]
fn ticket_ids() {
    let id = |series, strip, place| {
        TicketId::new(seed(series), strip, place)
            .unwrap()
            .to_string()
    };
    assert_eq!(id(7, 3, 1), "000007-003-1-10");
    assert_eq!(id(482_113, 1_000, 6), "482113-01000-6-33");
    assert_eq!(id(1_000_000_000, 10_000_000, 2), "1000000000-10000000-2-67");
}

#[test]
fn seeded_bags_and_cards() {
    let order = [
        28, 26, 12, 10, 24, 32, 29, 19, 22, 40, 21, 36, 31, 23, 25, 27, 38, 37, 34, 39, 13, 30, 16,
        33, 17, 20, 35, 14, 15, 11, 18,
    ];
    assert_eq!(
        Bag::shuffled(Rules::Classic.balls(), &mut Luck::seeded(seed(7))),
        Bag::in_order(&order)
    );
    let card = Draft::new(Rules::Classic).fill(&mut Luck::seeded(seed(7)).fork());
    assert_eq!(card.rows()[0], [37, 31, 40, 34, 33]);
    assert_eq!(card.rows()[4], [11, 15, 13, 27, 21]);
}
