use super::*;

/// A match to three against the hard computer, marked by hand, at 1-0 and five balls in.
const VERSION_1: &str = include_str!("../../../../../tests/saves/duel-version-1.json");

fn open(text: impl AsRef<[u8]>) -> Result<Memory, BadInput> {
    read(text.as_ref(), &mut Dealer::new(None, None).unwrap())
}

#[test]
fn a_version_1_file_opens_and_is_what_this_release_writes() {
    let Memory {
        last_cards,
        matchup,
    } = open(VERSION_1).unwrap();
    let matchup = matchup.unwrap();
    let round = matchup.round().unwrap();
    assert_eq!(
        (matchup.names[0].as_str(), matchup.score().wins),
        ("Ann", [1, 0])
    );
    assert_eq!(
        (matchup.options().first_to, matchup.options().computer),
        (Some(3), Some(Level::Hard))
    );
    assert_eq!(
        (round.balls(), round.missed(0).to_string()),
        (&[10, 40, 14, 29, 35][..], "29".to_owned())
    );
    assert_eq!(matchup.prize().map(Prize::title), Some("Tips"));
    assert!(!round.race().unwrap().is_running());
    assert_eq!(
        last_cards.0[1].as_ref().unwrap().card.rules(),
        bingo::Rules::SeventyFive
    );
    assert_eq!(write(&last_cards, Some(&matchup)), VERSION_1.as_bytes());
}

#[test]
fn a_file_that_breaks_a_rule_is_refused() {
    for (from, to, cause) in [
        ("\"version\":1", "\"version\":2", "later version"),
        ("\"daub\"", "\"dab\"", "not a remembered game"),
        ("[10,40,14", "[10,10,14", "10 cannot be the next ball"),
        ("[10,40,14", "[10,41,14", "41 cannot be the next ball"),
        ("[[10,14]", "[[10,11]", "marked that was not called"),
        ("[[10,14]", "[[10,40]", "marked that was not called"),
        ("\"first_to\":3", "\"first_to\":0", "out of range"),
        (":2500", ":0", "no pace"),
        ("[10,11,12", "[10,12", "24 numbers"),
    ] {
        let refusal = open(VERSION_1.replace(from, to)).err().expect(to).0;
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_file_cut_at_any_byte_is_refused() {
    for cut in 1..VERSION_1.len() - 1 {
        assert!(open(&VERSION_1[..cut]).is_err(), "cut at {cut}");
    }
}
