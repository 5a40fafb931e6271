use bingo::{Bag, Batch, Luck, Seed, Verdict};
use proptest::prelude::*;

use super::list::{PrizeList, parse_one};
use super::prize::PrizeRule;
use super::{catalogue, odds, thirds};
use crate::testing::seeded;
use crate::tickets::HallRules::{self, Ninety, SeventyFive};
use crate::tickets::{Face, Places};

const TICKET: Face = Face::Ticket([
    [4, 0, 26, 36, 0, 53, 0, 0, 82],
    [7, 10, 0, 38, 40, 0, 0, 73, 0],
    [0, 11, 29, 0, 49, 0, 65, 76, 0],
]);

const CARD: Face = Face::Card([
    [3, 21, 35, 46, 75],
    [11, 28, 32, 51, 65],
    [8, 23, 0, 47, 70],
    [9, 19, 42, 56, 71],
    [5, 22, 36, 58, 69],
]);

fn prize(text: &str, rules: HallRules) -> PrizeRule {
    parse_one(text, rules).unwrap()
}

/// The numbers of each way to win on `TICKET` or `CARD`.
fn ways(text: &str, rules: HallRules) -> Vec<Vec<u8>> {
    let face = if rules == Ninety { TICKET } else { CARD };
    prize(text, rules)
        .ways(&face.places())
        .iter()
        .map(|way| way.numbers().iter().collect())
        .collect()
}

fn choose(from: usize, count: usize) -> f64 {
    (0..count)
        .map(|taken| from.saturating_sub(taken) as f64 / (taken + 1) as f64)
        .product()
}

#[test]
fn every_named_prize_differs_from_the_others_and_survives_a_save() {
    assert!(catalogue::names(SeventyFive).count() >= 30);
    for rules in [Ninety, SeventyFive] {
        let prizes: Vec<PrizeRule> = catalogue::names(rules)
            .map(|name| prize(name, rules))
            .collect();
        for (index, prize) in prizes.iter().enumerate() {
            assert!(
                prizes[..index]
                    .iter()
                    .all(|other| other.targets() != prize.targets()),
                "{}",
                prize.name()
            );
            assert_eq!(prize.save().read(rules).unwrap(), *prize);
        }
    }
}

#[test]
fn the_new_90_ball_prizes_take_the_right_numbers() {
    for (name, numbers) in [
        ("pyramid", &[10, 11, 36, 40, 49, 76][..]),
        ("corners-and-centre", &[4, 11, 38, 76, 82]),
        ("breakfast", &[4, 7, 10, 11, 26, 29]),
        ("lunch", &[36, 38, 40, 49, 53]),
        ("dinner", &[65, 73, 76, 82]),
        ("temperature", &[4, 82]),
    ] {
        assert_eq!(ways(name, Ninety), [numbers], "{name}");
    }
    let early = |calls: &[u8]| prize("Early 3", Ninety).judge(&TICKET.places(), calls);
    assert!(matches!(
        early(&[4, 1, 76]),
        Verdict::Incomplete { needed: 1, .. }
    ));
    assert_eq!(early(&[4, 1, 76, 40]), Verdict::Valid);
    assert!(matches!(
        early(&[4, 1, 76, 40, 7]),
        Verdict::Late { call: 4, .. }
    ));
}

#[test]
fn the_75_ball_prizes_have_all_their_placements() {
    for (name, count) in [
        ("line", 12),
        ("two-lines", 66),
        ("stamp", 4),
        ("six-pack", 24),
        ("nine-pack", 9),
        ("kite", 4),
        ("railroad", 2),
        ("L", 1),
    ] {
        assert_eq!(ways(name, SeventyFive).len(), count, "{name}");
    }
    assert_eq!(ways("x", SeventyFive), [[3, 5, 19, 28, 51, 56, 69, 75]]);
    assert_eq!(ways("plus", SeventyFive), [[8, 23, 32, 35, 36, 42, 47, 70]]);
    assert!(ways("kite", SeventyFive).contains(&vec![5, 19, 46, 51, 65, 75]));
    assert!(ways("six-pack", SeventyFive).contains(&vec![19, 23, 28, 32, 42]));
    for name in ["coverall", "house", "Full House"] {
        assert_eq!(prize(name, SeventyFive), prize("blackout", SeventyFive));
    }
}

#[test]
fn a_host_s_own_picture_may_move_and_turn() {
    for (text, rules, count) in [
        ("Tick=x..../.x.../…../...../.....", SeventyFive, 1),
        (
            "Tick=x..../.x.../...../...../..... : any way up",
            SeventyFive,
            4,
        ),
        ("domino=xx:anywhere", SeventyFive, 20),
        ("domino=xx:anywhere:any-way-up", SeventyFive, 40),
        ("one=x:anywhere", SeventyFive, 24),
        ("domino=XX:any-way-up:anywhere", Ninety, 22),
        ("hook=xx.../x..../.....:any-way-up", Ninety, 2),
    ] {
        assert_eq!(ways(text, rules).len(), count, "{text}");
    }
    assert_eq!(
        ways("hook=xx.../x..../.....:any-way-up", Ninety),
        [[4, 7, 26], [65, 73, 76]]
    );
    assert!(
        !prize("\x1b[2JRaffle=x:anywhere", Ninety)
            .title()
            .contains('\x1b')
    );
}

#[test]
fn a_list_has_stages_and_counts_its_repeats() {
    let list = PrizeList::parse("Early Five + top line, full house,house", Ninety).unwrap();
    let stages: Vec<Vec<String>> = list
        .stages()
        .map(|stage| stage.iter().map(ToString::to_string).collect())
        .collect();
    assert_eq!(
        stages,
        [
            &["early five", "top line"][..],
            &["full house"],
            &["second full house"]
        ]
    );
    assert_eq!(list.text(), "early-five+top,house,house");
    assert_eq!(
        PrizeList::parse("line, two lines, house", Ninety)
            .unwrap()
            .text(),
        "uk"
    );
    assert_eq!(
        PrizeList::parse("Cup=x:anywhere,cup", Ninety)
            .unwrap()
            .listed()[1]
            .nth,
        2
    );
}

#[test]
fn a_bad_list_is_refused_with_its_cause() {
    for (text, rules, cause) in [
        ("pyramd", Ninety, "the nearest is pyramid"),
        ("tombola", Ninety, "the nearest is tambola"),
        ("kite", Ninety, "is a 75-ball prize"),
        ("early-16", Ninety, "no prize called"),
        ("line,,house", Ninety, "a prize is missing"),
        ("a=...../...../.....", Ninety, "is empty"),
        ("a=...../...../..x../...../.....", SeventyFive, "is empty"),
        (
            "a=xxxx/...../.....",
            Ninety,
            "row 1 of the picture has 4 cells",
        ),
        ("a=xxxxx/...../.....", SeventyFive, "has 3 rows"),
        ("a=xxoxx/...../.....", Ninety, "in it"),
        ("a=x:sideways", Ninety, "cannot follow a picture"),
        ("xxxxx/...../.....", Ninety, "has no name"),
        ("a=x:anywhere,a=xx:anywhere", Ninety, "two different prizes"),
        (
            &format!("{}=x:anywhere", "a".repeat(25)),
            Ninety,
            "24 characters",
        ),
        (&["line"; 21].join(","), Ninety, "over 20 prizes"),
    ] {
        let refusal = PrizeList::parse(text, rules).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn odds_match_closed_forms() {
    let all_of = |numbers, balls| move |call| choose(call, numbers) / choose(balls, numbers);
    let any_row =
        |call| 3.0 * all_of(5, 90)(call) - 3.0 * all_of(10, 90)(call) + all_of(15, 90)(call);
    let early_five = |call: usize| {
        (5..=call.min(15))
            .map(|marked| choose(15, marked) * choose(75, call - marked))
            .sum::<f64>()
            / choose(90, call)
    };
    let either_diagonal = |call| 2.0 * all_of(4, 75)(call) - all_of(8, 75)(call);
    let forms: [(_, _, &dyn Fn(usize) -> f64); 5] = [
        ("house", Ninety, &all_of(15, 90)),
        ("temperature", Ninety, &all_of(2, 90)),
        ("line", Ninety, &any_row),
        ("early-five", Ninety, &early_five),
        ("diagonal", SeventyFive, &either_diagonal),
    ];
    for (name, rules, by) in forms {
        let chances = odds::by_call(&prize(name, rules));
        assert_eq!(chances.len(), rules.balls().len());
        for (call, chance) in (1..).zip(chances) {
            assert!(
                (chance.by_then - by(call)).abs() < 1e-12,
                "{name} by {call}"
            );
            assert!(
                (chance.exactly - (by(call) - by(call - 1))).abs() < 1e-12,
                "{name} on {call}"
            );
        }
    }
}

#[test]
fn a_third_of_a_ticket_holds_a_sixth_of_its_columns_balls_on_average() {
    for (third, balls) in [29.0, 30.0, 31.0].into_iter().enumerate() {
        let mean: f64 = (3..)
            .zip(thirds::shares(third))
            .map(|(numbers, share)| f64::from(numbers) * share)
            .sum();
        assert!((mean - balls / 6.0).abs() < 1e-12, "{mean}");
    }
}

#[test]
fn odds_match_a_simulation() {
    const STRIPS: u32 = 2_000;
    let seed = Seed::new(7).unwrap();
    let mut luck = Luck::seeded(seed);
    for (name, rules) in [
        ("two-lines", Ninety),
        ("breakfast", Ninety),
        ("dinner", Ninety),
        ("six-pack", SeventyFive),
    ] {
        let prize = prize(name, rules);
        let tickets: Vec<Places> = rules
            .strips(Batch::new(seed, 1, STRIPS).unwrap())
            .flatten()
            .map(|(_, face)| face.places())
            .collect();
        let mut wins_by = vec![0.0; rules.balls().len()];
        for ticket in &tickets {
            let bag = Bag::shuffled(rules.balls().collect(), &mut luck);
            let mut calls = Vec::new();
            while let Some(ball) = bag.next_after(calls[..].into()) {
                calls.push(ball);
            }
            let is_short = |count: &usize| {
                matches!(
                    prize.judge(ticket, &calls[..*count]),
                    Verdict::Incomplete { .. }
                )
            };
            let call = Vec::from_iter(0..calls.len()).partition_point(is_short);
            wins_by[call - 1..]
                .iter_mut()
                .for_each(|share| *share += 1.0 / tickets.len() as f64);
        }
        // Kolmogorov's bound, which a sample from the right distribution exceeds once in a thousand.
        let bound = 1.95 / (tickets.len() as f64).sqrt();
        for (share, chance) in wins_by.iter().zip(odds::by_call(&prize)) {
            assert!(
                (share - chance.by_then).abs() < bound,
                "{name}: {share} and {chance:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_prizes_of_the_library_get_the_same_verdicts_here(strip in 1..1000_u32, balls in Just((1..=90).collect::<Vec<u8>>()).prop_shuffle(), count in 0..=90_usize) {
        let ticket = bingo::TicketId::new(Seed::new(7).unwrap(), strip, 1).unwrap().ticket();
        let (places, calls) = (Face::from(ticket).places(), &balls[..count]);
        for old in bingo::Prize::all() {
            let new = prize(old.name(), Ninety);
            let verdict = new.judge(&places, calls);
            prop_assert_eq!(verdict, old.judge(&ticket, calls));
            let to_go = new.to_go(&places, calls.into());
            prop_assert_eq!(to_go, if let Verdict::Incomplete { needed, .. } = verdict { needed } else { 0 });
        }
    }

    #[test]
    fn no_list_causes_a_panic(text in "(a=|line|uk|[xX./,+: …é=]|:anywhere|:any-way-up){0,24}") {
        for rules in [Ninety, SeventyFive] {
            if let Ok(list) = PrizeList::parse(&text, rules) {
                prop_assert!(list.listed().iter().all(|listed| listed.prize.fewest_numbers() > 0));
            }
        }
    }
}

#[test]
fn a_listed_prize_can_take_a_name_of_the_host_s_own() {
    let renamed = super::list::parse_one("Jaldi = Early five", HallRules::Ninety).unwrap();
    assert_eq!(
        (renamed.title(), renamed.targets()),
        ("Jaldi", &[super::target::Target::Any(5)][..])
    );
}

#[test]
fn the_chance_of_any_full_ticket_matches_a_count_by_hand() {
    // Of the 10 ways to draw 3 of 5 balls, these hold 1 2 or 2 3: 123, 124, 125, 234 and 235.
    let tickets = [[1, 2], [2, 3]].map(bingo::NumberSet::from_iter);
    assert_eq!(
        [1, 2, 3, 5].map(|calls| super::odds::any_full_by(&tickets, calls, 5)),
        [0.0, 0.2, 0.5, 1.0]
    );
}
