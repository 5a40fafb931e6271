//! Series of 75-ball cards. The pinned values come from `tests/reference/card_series.py`.

use std::collections::HashSet;

use bingo::{Card, CardId, CardSeries, IdError, Rules, TicketId};
use proptest::prelude::*;

use crate::fairness::assert_share;
use crate::{seed, seeded};

fn id(series: u64, strip: u32, place: u8) -> CardId {
    CardId::new(seed(series), strip, place).unwrap()
}

fn cards(series: u64, strips: u32) -> impl Iterator<Item = Card> {
    let series = CardSeries::new(seed(series));
    (1..=strips).flat_map(move |strip| series.strip(strip).unwrap().map(|(_, card)| card))
}

#[test]
fn cards_and_ids_keep_their_meaning() {
    let (first, last) = (id(7, 1, 1), id(1_000_000_000, 10_000_000, 6));
    assert_eq!(
        first.card().rows(),
        [
            [3, 21, 35, 46, 75],
            [11, 28, 32, 51, 65],
            [8, 23, 0, 47, 70],
            [9, 19, 42, 56, 71],
            [5, 22, 36, 58, 69]
        ]
    );
    assert_eq!(
        last.card().rows(),
        [
            [4, 30, 35, 55, 61],
            [5, 26, 38, 56, 75],
            [2, 24, 0, 60, 64],
            [9, 25, 43, 49, 70],
            [11, 20, 39, 46, 71]
        ]
    );
    assert_eq!(
        [first, last].map(|id| id.to_string()),
        ["000007-001-A-12", "1000000000-10000000-F-94"]
    );
    let all = [0, 7, 482_113, 1_000_000_000]
        .into_iter()
        .flat_map(|series| cards(series, 250));
    let digest = all
        .flat_map(|card| card.rows().concat())
        .fold(0_u64, |digest, cell| {
            digest.wrapping_mul(31).wrapping_add(cell.into())
        });
    assert_eq!(digest, 15736171520279640054);
}

#[test]
fn every_card_is_valid_and_none_has_the_numbers_of_another() {
    let mut seen = HashSet::new();
    for card in cards(7, 20_000) {
        let numbers = Vec::from_iter(
            card.rows()
                .into_iter()
                .flatten()
                .filter(|&number| number != 0),
        );
        assert_eq!(
            Card::new(Rules::SeventyFive, numbers.try_into().unwrap()),
            Ok(card)
        );
        assert!(seen.insert(card.numbers()));
    }
    assert!(
        CardSeries::new(seed(7)).strip(0).is_err()
            && CardSeries::new(seed(7)).strip(10_000_001).is_err()
    );
}

/// Each number is as likely in each cell of its column, and tells nothing of another column or of the next card.
fn assert_fair(cards: &[Card]) {
    for (row, column) in (0..25)
        .filter(|&cell| cell != 12)
        .map(|cell| (cell / 5, cell % 5))
    {
        for number in Rules::SeventyFive.columns()[column].clone() {
            let seen = cards
                .iter()
                .filter(|card| card.rows()[row][column] == number)
                .count();
            assert_share(seen, cards.len(), 1.0 / 15.0);
        }
    }
    let sets = Vec::from_iter(cards.iter().map(Card::numbers));
    for (one, other, share) in [
        (1, 2, 2.0 / 21.0),
        (1, 16, 1.0 / 9.0),
        (31, 75, 4.0 / 45.0),
        (31, 45, 2.0 / 35.0),
    ] {
        assert_share(
            sets.iter()
                .filter(|set| set.contains(one) && set.contains(other))
                .count(),
            sets.len(),
            share,
        );
    }
    for number in [1, 15, 16, 46, 75] {
        let both = sets
            .chunks(2)
            .filter(|pair| pair.iter().all(|set| set.contains(number)));
        assert_share(both.count(), sets.len() / 2, 1.0 / 9.0);
    }
}

#[test]
fn fair_along_a_series_and_across_series() {
    assert_fair(&Vec::from_iter(cards(7, 20_000)));
    assert_fair(&Vec::from_iter(
        (0..120_000).map(|series| id(series, 1, 1).card()),
    ));
}

#[test]
fn neither_kind_of_id_is_taken_for_the_other() {
    assert_eq!("000007-003-1-10".parse::<CardId>(), Err(IdError::NotACard));
    assert_eq!(
        "000007-001-A-12".parse::<TicketId>(),
        Err(IdError::NotADigit('A'))
    );
    assert_eq!(
        id(7, 1, 1).short().parse::<CardId>(),
        Err(IdError::NeedsSeries)
    );
    for text in [
        "",
        "A",
        "003-G-10",
        "003-é-10",
        "003-A-100",
        "003-A-B-10",
        "99999999999-A-10",
    ] {
        assert!(CardId::parse_in(text, seed(7)).is_err(), "{text}");
    }
}

fn any_id() -> impl Strategy<Value = CardId> {
    let series = prop_oneof![0..100_u64, 0..2_000_000_u64, 0..=1_000_000_000_u64];
    let strip = prop_oneof![1..2_000_u32, 1..200_000_u32, 1..=10_000_000_u32];
    (series, strip, 1..=6_u8).prop_map(|(series, strip, place)| id(series, strip, place))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_id_reads_back_however_it_is_typed(id in any_id(), separator in "[- ./]{0,2}") {
        prop_assert_eq!(id.to_string().to_lowercase().replace('-', &separator).parse(), Ok(id));
        prop_assert_eq!(CardId::parse_in(&id.short().replace('-', &separator), id.series()), Ok(id));
        let tail = &id.short()[id.short().len() - 4..];
        prop_assert_eq!(format!("{}-{}-{tail}", id.series(), id.strip()).parse(), Ok(id));
    }

    #[test]
    fn every_wrong_character_and_every_swap_is_caught(id in any_id()) {
        for text in [id.to_string(), id.short()].map(|text| text.replace('-', "").into_bytes()) {
            for at in 0..text.len() {
                let mut slips = Vec::from_iter(b"0123456789ABCDEF".map(|c| [&text[..at], &[c], &text[at + 1..]].concat()));
                slips.push(text.clone());
                slips[16].swap(at, at.saturating_sub(1));
                for slip in slips.into_iter().filter(|slip| *slip != text).map(|slip| String::from_utf8(slip).unwrap()) {
                    prop_assert!(CardId::parse_in(&slip, id.series()).is_err(), "{} for {}", slip, id);
                }
            }
        }
    }
}
