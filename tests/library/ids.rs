use bingo::{IdError, TicketId};
use proptest::prelude::*;

use crate::{seed, seeded, series};

fn any_id() -> impl Strategy<Value = TicketId> {
    let series = prop_oneof![0..100_u64, 0..2_000_000_u64, 0..=1_000_000_000_u64];
    let strip = prop_oneof![1..2_000_u32, 1..200_000_u32, 1..=10_000_000_u32];
    (series, strip, 1..=6_u8)
        .prop_map(|(s, strip, place)| TicketId::new(seed(s), strip, place).unwrap())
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
    slips
        .into_iter()
        .filter(|slip| *slip != digits)
        .map(|slip| String::from_utf8(slip).unwrap())
        .collect()
}

#[test]
fn each_fault_has_its_own_error() {
    let parse = |text: &str| text.parse::<TicketId>().unwrap_err();
    assert_eq!(parse("482113-OO3-5-51"), IdError::NotADigit('O'));
    assert_eq!(parse("4821133551"), IdError::Length(10));
    assert_eq!(parse(""), IdError::Length(0));
    assert_eq!(parse("003-5-51"), IdError::NeedsSeries);
    assert_eq!(parse("482113-003-5-52"), IdError::Mistyped);
    assert_eq!(parse("9999999999-99999999-9-99"), IdError::Mistyped);
    assert_eq!(
        TicketId::parse_in("003-5-51", seed(7)),
        Err(IdError::MistypedOrOtherSeries)
    );
    assert_eq!(
        TicketId::parse_in("482113-003-5-51", seed(7))
            .unwrap()
            .series(),
        seed(482_113)
    );
}

#[test]
fn the_groups_decide_where_the_zeros_go() {
    assert_eq!(
        "7-3-1-10".parse(),
        Ok(TicketId::new(seed(7), 3, 1).unwrap())
    );
    assert_eq!(
        TicketId::parse_in("0 03 1 10", seed(7)),
        Ok(TicketId::new(seed(7), 3, 1).unwrap())
    );
    // The same digits as the short ID of strip 173, in other groups.
    let short = TicketId::new(seed(7), 173, 1).unwrap().short();
    assert_eq!(
        TicketId::parse_in(&short.replace("173", "17-3"), seed(7)),
        Err(IdError::Mistyped)
    );
}

#[test]
fn a_short_id_passes_in_every_97th_series_and_no_other() {
    let passes = (0..300).filter(|&series| TicketId::parse_in("003-1-10", seed(series)).is_ok());
    assert_eq!(Vec::from_iter(passes), [7, 104, 201, 298]);
}

#[test]
fn of_all_six_digits_one_for_each_ticket_is_a_short_id() {
    let ids = (0..1_000_000)
        .filter(|digits| TicketId::parse_in(&format!("{digits:06}"), seed(7)).is_ok());
    assert_eq!(ids.count(), 999 * 6);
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
    fn an_id_needs_no_zeros_where_its_groups_show(id in any_id(), separator in "[- ./]") {
        let bare = |text: String| {
            Vec::from_iter(text.split('-').map(|group| group.parse::<u32>().unwrap().to_string())).join(&separator)
        };
        prop_assert_eq!(TicketId::parse_in(&bare(id.to_string()), seed(7)), Ok(id));
        prop_assert_eq!(TicketId::parse_in(&bare(id.short()), id.series()), Ok(id));
    }

    #[test]
    fn an_id_rebuilds_its_ticket(id in any_id()) {
        let strip = series(id.series().get().into()).strip(id.strip()).unwrap();
        prop_assert!(strip.tickets().any(|listed| listed == (id, &id.ticket())));
    }

    #[test]
    fn its_parts_spell_an_id_that_leaves_1_over_97(id in any_id()) {
        let text = id.to_string();
        let parts: Vec<u32> = text.split('-').map(|part| part.parse().unwrap()).collect();
        prop_assert_eq!(parts, [id.series().get(), id.strip(), id.place().into(), id.check_digits().into()]);
        prop_assert_eq!(text.replace('-', "").parse::<u128>().unwrap() % 97, 1);
    }

    #[test]
    fn every_slip_is_caught(id in any_id()) {
        for slip in [slips(&id.to_string()), slips(&id.short())].concat() {
            prop_assert!(TicketId::parse_in(&slip, id.series()).is_err(), "{} for {}", slip, id);
        }
    }

    #[test]
    fn any_other_text_is_refused(before in "\\PC{0,12}", letter in "[a-zA-Zéж山]", id in any_id()) {
        let refusal = TicketId::parse_in(&format!("{before}{letter}{id}"), id.series());
        prop_assert!(matches!(refusal, Err(IdError::NotADigit(_))), "{:?}", refusal);
    }
}
