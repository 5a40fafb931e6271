use super::*;
use crate::duel::options::Level;
use crate::duel::ways::Way;
use crate::pace::Pace;
use crate::prizes::prize::PrizeRule;
use crate::testing::first_to;

/// A match to three against the hard computer, marked by hand, at 1-0 and five balls in.
const VERSION_1: &str = include_str!("../../../../../tests/saves/duel-version-1.json");

/// Ann and Bob are three balls into a game of Pick, in which Bob picked first.
const VERSION_2: &str = include_str!("../../../../../tests/saves/duel-version-2.json");

fn rewritten(text: &str) -> String {
    String::from_utf8(write(&open(text).unwrap())).unwrap()
}

fn is_within(part: &serde_json::Value, whole: &serde_json::Value) -> bool {
    match (part.as_object(), part.as_array().zip(whole.as_array())) {
        (_, Some((items, all))) => {
            items.len() == all.len()
                && items
                    .iter()
                    .zip(all)
                    .all(|(item, other)| is_within(item, other))
        }
        (Some(fields), _) => fields
            .iter()
            .all(|(key, value)| is_within(value, &whole[key])),
        (None, None) => part == whole,
    }
}

fn open(text: impl AsRef<[u8]>) -> Result<Memory, Unreadable> {
    read(text.as_ref())
}

#[test]
fn a_version_1_file_opens_whole_with_its_race_under_way() {
    let Memory {
        last_cards, table, ..
    } = open(VERSION_1).unwrap();
    let table = table.unwrap();
    let round = table.round.as_ref().unwrap();
    assert_eq!((table.names[0].as_str(), table.score.wins), ("Ann", [1, 0]));
    assert_eq!(
        (table.options.first_to, table.options.computer()),
        (first_to(3), Some(Level::Hard))
    );
    assert_eq!(
        (round.balls(), round.unmarked(Seat::One).to_string()),
        (&[10, 40, 14, 29, 35][..], "29".to_owned())
    );
    assert_eq!(table.prize.as_ref().map(PrizeRule::title), Some("Tips"));
    assert!(round.race().unwrap().clock.is_paused());
    assert_eq!(
        (
            round.marked(Seat::Two).to_string(),
            round.race().unwrap().gap
        ),
        ("29 40".to_owned(), Pace::new(2_500))
    );
    assert_eq!(
        last_cards.0[1].as_ref().unwrap().card.rules(),
        bingo::Rules::SeventyFive
    );
    let upgraded = VERSION_1
        .replace(r#""version":1"#, r#""version":2"#)
        .replace(r#""evening""#, r#""records":[],"evening""#)
        .replace(r#""daub":true"#, r#""way":"race""#)
        .replace(r#""round""#, r#""first_pick":1,"round""#)
        .replace(r#""marks":[[10,14],[29,40]]"#, r#""offer":null,"race":{"marks":[[10,14],[29,40]],"gap_ms":2500,"reactions_ms":[[],[]]}"#);
    assert_eq!(rewritten(VERSION_1), rewritten(&upgraded));
}

#[test]
fn a_version_1_classic_game_opens_as_one() {
    let classic = VERSION_1
        .replace(r#""daub":true"#, r#""daub":false"#)
        .replace("[[10,14],[29,40]]", "[[],[]]");
    let table = open(classic).unwrap().table.unwrap();
    let round = table.round.as_ref().unwrap();
    assert_eq!(
        (round.way(), round.marked(Seat::One).to_string()),
        (Way::Classic, "10 14 29".to_owned())
    );
}

#[test]
fn a_version_2_file_opens_whole() {
    let Memory {
        rivalries, table, ..
    } = open(VERSION_2).unwrap();
    let offer = table.unwrap().round.unwrap().offer().unwrap();
    assert_eq!((offer.seat, offer.balls()), (Seat::One, [12, 33]));
    let [ann, bob] = &rivalries.all()[0];
    assert_eq!(
        (ann.games.total(), ann.streak, bob.games.of(Way::Race)),
        (5, 2, 4)
    );
    let upgraded = VERSION_2
        .replace(r#""version":2"#, r#""version":3"#)
        .replace(r#""records":"#, r#""records":{"pairs":"#)
        .replace(r#","evening""#, r#","counted":[]},"two_computers":{"name":null,"invited_at":null,"joined":null},"level":null,"table""#)
        .replace(r#""computer":null"#, r#""opponent":"here""#)
        .replace(r#""pick"}}"#, r#""pick"},"best_race_ms":null}"#)
 .replace(r#""race"}}"#, r#""race"},"best_race_ms":null}"#)
 .replace(r#""offer""#, r#""passed":[],"offer""#)
        .replace("first_pick", "first_turn")
        .replace(r#""round":{"#, r#""round":{"id":null,"#);
    assert_eq!(rewritten(VERSION_2), rewritten(&upgraded));
}

#[test]
fn a_version_2_file_that_breaks_a_rule_is_refused() {
    for (from, to, cause) in [
        ("[33,12]", "[33,33]", "cannot be offered"),
        ("[33,12]", "[33,10]", "cannot be offered"),
        ("[33,12]", "[33,255]", "cannot be offered"),
        (
            r#""way":"pick","pace"#,
            r#""way":"classic","pace"#,
            "cannot be offered",
        ),
        (r#""first_pick":2"#, r#""first_pick":0"#, "no player 0"),
        (
            r#""race":null"#,
            r#""race":{"marks":[[],[]],"gap_ms":9,"reactions_ms":[[],[]]}"#,
            "does not fit",
        ),
    ] {
        let refusal = open(VERSION_2.replace(from, to))
            .err()
            .expect(to)
            .to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_file_that_breaks_a_rule_is_refused() {
    for (from, to, cause) in [
        ("\"version\":1", "\"version\":5", "later version"),
        ("\"daub\"", "\"dab\"", "not a remembered game"),
        ("[10,40,14", "[10,10,14", "10 cannot be the next ball"),
        ("[10,40,14", "[10,41,14", "41 cannot be the next ball"),
        ("[[10,14]", "[[10,11]", "marked that was not called"),
        ("[[10,14]", "[[10,40]", "marked that was not called"),
        ("\"first_to\":3", "\"first_to\":0", "out of range"),
        (":2500", ":0", "no pace"),
        ("[10,11,12", "[10,12", "24 numbers"),
    ] {
        let refusal = open(VERSION_1.replace(from, to))
            .err()
            .expect(to)
            .to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_file_cut_at_any_byte_is_refused() {
    for cut in 1..VERSION_1.len() - 1 {
        assert!(open(&VERSION_1[..cut]).is_err(), "cut at {cut}");
    }
}

/// Ann's winning mark in a race against a guest is being held back.
const VERSION_3: &str = include_str!("../../../../../tests/saves/duel-version-3.json");
const PICK: &str = include_str!("../../../../../tests/saves/duel-version-3-pick.json");
const FIVE_LINES: &str = include_str!("../../../../../tests/saves/duel-version-3-five-lines.json");

#[test]
fn version_3_files_open_whole() {
    let [race, pick, five_lines] = [VERSION_3, PICK, FIVE_LINES].map(|text| {
        // Version 4 only adds to what version 3 had.
        assert!(is_within(
            &serde_json::from_str(&text.replace(r#""version":3"#, r#""version":4"#)).unwrap(),
            &serde_json::from_str(&rewritten(text)).unwrap()
        ));
        open(text).unwrap()
    });
    assert_eq!(
        (race.level, race.contacts.joined.as_deref()),
        (Some(Level::Hard), Some("laptop.local"))
    );
    assert_eq!(race.rivalries.all()[0][0].best_race_ms, Some(41_500));
    let [race, pick, five_lines] =
        [race, pick, five_lines].map(|memory| memory.table.unwrap().round.unwrap());
    assert!(!race.is_won() && race.shown_marked(Seat::One).to_string() == "10 14 29 33");
    let crate::duel::round::Play::Pick(game) = pick.play() else {
        panic!()
    };
    assert_eq!(
        Vec::from_iter(game.picks(&pick)),
        [(1, 40, 33), (0, 10, 11)]
    );
    assert_eq!(
        (five_lines.turn(), five_lines.lines(Seat::One)),
        (Some(Seat::Two), 1)
    );
}

#[test]
fn a_version_3_file_that_breaks_a_rule_is_refused() {
    for (text, from, to, cause) in [
        (VERSION_3, r#""held":33"#, r#""held":11"#, "not called"),
        (PICK, "[11,33]", "[11,10]", "not in the bag"),
        (
            FIVE_LINES,
            "[10,40,11",
            "[40,10,11",
            "40 is not on the card",
        ),
    ] {
        let refusal = open(text.replace(from, to)).err().expect(to).to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_version_4_file_opens_and_is_what_this_release_writes() {
    // Ann has won on one card and is ready with another. Bob's phone is two cells into his next.
    let text = include_str!("../../../../../tests/saves/duel-version-4.json");
    assert_eq!(rewritten(text), text);
    let Memory {
        table,
        rivalries,
        contacts,
        ..
    } = open(text).unwrap();
    let table = table.unwrap();
    assert_eq!(
        (table.stages, table.cards[0].unwrap().rows()[0][0]),
        ([Stage::Ready, Stage::AtForm], 40)
    );
    assert_eq!(table.round.unwrap().winners(), [true, false]);
    assert_eq!(rivalries.owed_to(&table.names[1]).count(), 1);
    assert_eq!(contacts.invitation.unwrap().draft[..3], [40, 39, 0]);
}

#[test]
fn version_3_gives_no_name_for_others_to_see_and_no_agreement_to_a_next_game() {
    let between_games = format!(
        "{}null}}}}",
        &VERSION_3[..VERSION_3.find(r#"{"id":52"#).unwrap()]
    );
    let Memory {
        table, contacts, ..
    } = open(between_games).unwrap();
    assert_eq!(
        (table.unwrap().stages, contacts.given_name()),
        ([Stage::AtForm; 2], None)
    );
}
