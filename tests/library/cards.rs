use std::collections::HashSet;

use bingo::{
    Bag, Card, Cell, Columns, Draft, Luck, NumberSet, Rules, Ticket, generate_card, seeded_card,
};
use proptest::prelude::*;

use crate::{counting_card, seed, seeded};

#[test]
fn a_card_fills_row_by_row_around_the_centre() {
    let rows = counting_card().rows();
    assert_eq!(rows[0], [10, 11, 12, 13, 14]);
    assert_eq!(rows[2], [20, 21, 0, 22, 23]);
    assert_eq!(rows[4], [29, 30, 31, 32, 33]);
}

#[test]
fn a_refusal_names_the_number_and_changes_nothing() {
    let cell = Cell::new(0, 1).unwrap();
    let mut draft = Draft::from(counting_card());
    for (number, why) in [
        (9, "9 is outside 10-40"),
        (41, "41 is outside 10-40"),
        (296, "296 is outside 10-40"),
        (17, "17 is already in row 2, column 3"),
    ] {
        assert_eq!(draft.set(cell, number).unwrap_err().to_string(), why);
        assert_eq!(draft.card(), Some(counting_card()));
    }
    assert!(draft.set(cell, 11).is_ok() && draft.set(cell, 40).is_ok());

    let refusal = Draft::new(Rules::SeventyFive).set(cell, 15).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "15 is outside 16-30, the range of column I"
    );
}

#[test]
fn only_75_ball_has_letters() {
    let letters =
        [0, 1, 15, 16, 45, 46, 75, 76].map(|ball| Rules::SeventyFive.letter(ball).unwrap_or('.'));
    assert_eq!(String::from_iter(letters), ".BBINGO.");
    assert_eq!(Rules::Classic.letter(10), None);
}

#[test]
fn seeded_cards_are_valid_and_repeat_every_90_seeds() {
    assert_eq!(
        generate_card(45).unwrap(),
        [
            "1,0,26,0,42,0,67,75,0",
            "0,18,0,37,0,51,68,0,82",
            "2,19,27,0,43,0,0,76,0"
        ]
    );
    let cards: HashSet<_> = (0..90).map(|value| seeded_card(seed(value))).collect();
    assert_eq!(cards.len(), 90);
    assert!(
        cards
            .iter()
            .all(|card| Ticket::new(card.rows(), Columns::Seeded).is_ok())
    );
    assert_eq!(generate_card(1_000_000_000), generate_card(10));
    assert_eq!(
        generate_card(u64::MAX).unwrap_err().to_string(),
        "18446744073709551615 is out of range: use a number from 0 to 1000000000"
    );
}

#[test]
fn every_ball_is_as_likely_to_come_first() {
    let mut luck = Luck::seeded(seed(1));
    let mut firsts = [0; 41];
    for _ in 0..31_000 {
        let bag = Bag::shuffled(Rules::Classic.balls(), &mut luck);
        firsts[usize::from(bag.next_after(NumberSet::EMPTY).unwrap())] += 1;
    }
    assert!(
        firsts[10..].iter().all(|n| (870..1_130).contains(n)),
        "{firsts:?}"
    );
}

#[test]
fn system_luck_differs_each_time() {
    let bag = || Bag::shuffled((1..=90).collect(), &mut Luck::system().unwrap());
    assert_ne!(bag(), bag());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_bag_gives_each_ball_once(value in 0..=1_000_000_000_u64, balls in prop::collection::btree_set(1..=90_u8, 0..90)) {
        let bag = Bag::shuffled(balls.iter().copied().collect(), &mut Luck::seeded(seed(value)));
        let mut drawn = Vec::new();
        while let Some(ball) = bag.next_after(drawn[..].into()) {
            drawn.push(ball);
        }
        drawn.sort();
        prop_assert_eq!(drawn, Vec::from_iter(balls));
    }

    #[test]
    fn a_random_fill_is_valid_and_keeps_what_was_typed(value in 0..1_000_u64, american: bool) {
        let rules = if american { Rules::SeventyFive } else { Rules::Classic };
        let mut draft = Draft::new(rules);
        draft.set(Cell::new(4, 0).unwrap(), 12).unwrap();
        let card = draft.fill(&mut Luck::seeded(seed(value)));
        prop_assert_eq!(card.rows()[4][0], 12);
        let numbers: Vec<u8> = card.rows().into_iter().flatten().filter(|&n| n != 0).collect();
        prop_assert_eq!(Card::new(rules, numbers.try_into().unwrap()), Ok(card));
    }

    #[test]
    fn a_set_holds_what_fits(numbers in prop::collection::btree_set(any::<u8>(), 0..40)) {
        let set: NumberSet = numbers.iter().copied().collect();
        prop_assert!(set.iter().eq(numbers.into_iter().filter(|&n| n < 128)));
    }
}
