use bingo::{IdError, TicketId};
use proptest::prelude::*;

use crate::{seed, seeded, series};

fn any_id() -> impl Strategy<Value = TicketId> {
    let series = prop_oneof![0..100_u64, 0..2_000_000_u64, 0..=1_000_000_000_u64];
    let strip = prop_oneof![1..2_000_u32, 1..200_000_u32, 1..=10_000_000_u32];
    (series, strip, 1..=6_u8).prop_map(|(s, strip, place)| TicketId::new(seed(s), strip, place).unwrap())
}

/// Every wrong digit and every swap of neighbours.
fn slips(id: &str) -> Vec<String> {
    let digits = id.replace('-', "").into_bytes();
    let mut slips = vec![];
    for at in 0..digits.len() {
        for digit in b'0'..=b'9' {
            slips.push([&digits[..at], &[digit], &digits[at + 1..]].concat());
        }
        let mut swapped = digits.clone();
        swapped.swap(at, at.saturating_sub(1));
        slips.push(swapped);
    }
    slips.into_iter().filter(|slip| *slip != digits).map(|slip| String::from_utf8(slip).unwrap()).collect()
}

#[test]
fn each_fault_has_its_own_error() {
    let parse = |text: &str| text.parse::<TicketId>().unwrap_err();
    assert_eq!(parse("482113-OO3-5-51"), IdError::NotADigit('O'));
    assert_eq!(parse("482113-3-5-51"), IdError::Length(10));
    assert_eq!(parse(""), IdError::Length(0));
    assert_eq!(parse("003-5-51"), IdError::NeedsSeries);
    assert_eq!(parse("482113-003-5-52"), IdError::Mistyped);
    assert_eq!(parse("9999999999-99999999-9-99"), IdError::Mistyped);
    assert_eq!(TicketId::parse_in("003-5-51", seed(7)), Err(IdError::MistypedOrOtherSeries));
    assert_eq!(TicketId::parse_in("482113-003-5-51", seed(7)).unwrap().series(), seed(482_113));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_id_reads_back_with_any_separators(id in any_id(), separator in "[- ./_–]{0,2}") {
        prop_assert_eq!(id.to_string().replace('-', &separator).parse(), Ok(id));
        prop_assert_eq!(TicketId::parse_in(&id.short().replace('-', &separator), id.series()), Ok(id));
        prop_assert_eq!(id.to_string().replace('-', "").parse::<u128>().unwrap() % 97, 1);
    }

    #[test]
    fn an_id_rebuilds_its_ticket(id in any_id()) {
        let strip = series(id.series().get().into()).strip(id.strip()).unwrap();
        prop_assert!(strip.tickets().any(|listed| listed == (id, &id.ticket())));
    }

    #[test]
    fn every_slip_is_caught(id in any_id()) {
        for slip in [slips(&id.to_string()), slips(&id.short())].concat() {
            prop_assert!(TicketId::parse_in(&slip, id.series()).is_err(), "{} for {}", slip, id);
        }
    }

    #[test]
    fn no_text_panics(text in "\\PC{0,30}|[0-9]{0,25}") {
        if let Ok(id) = TicketId::parse_in(&text, seed(7)) {
            prop_assert!(id.place() <= 6);
        }
    }
}
