use proptest::prelude::*;

use super::*;
use crate::formats::encoding::words;
use crate::testing::seeded;

const CLEAN: &str = r#"title = "Zoë’s Hall"
series = 7
books = "1-57, 60"

[[game]]
worth = ["£10", "€20", "A hamper, large"]
interval = 15

[[game]]
rules = 75
prizes = "kite"

[[game]]
prizes = "house"
worth = 2.50
"#;

#[test]
fn a_programme_says_what_each_game_is() {
    let programme = read(CLEAN).unwrap();
    let games = programme.games().iter().map(|game| {
        (
            game.prizes.text(),
            game.prizes.worths().join("|"),
            game.interval,
        )
    });
    assert_eq!(
        Vec::from_iter(games),
        [
            ("uk", "£10|€20|A hamper, large".into(), 15),
            ("kite", "".into(), 0),
            ("house", "2.50".into(), 0)
        ]
    );
    assert_eq!(programme.title(), "Zoë’s Hall");
    assert_eq!(
        programme.strips_of(2).unwrap().to_string(),
        "series 9, strips 1-57, 60"
    );
}

#[test]
fn only_the_games_are_needed() {
    let programme = read("[[game]]\n[[game]]").unwrap();
    assert_eq!(
        programme.strips_of(1).unwrap().to_string(),
        "series 2, strips 1-10"
    );
}

#[test]
fn it_reads_as_any_editor_saves_it() {
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for text in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        words(&utf16).unwrap(),
        CLEAN
            .replace("= \"", "= “")
            .replace("\"\n", "”\n")
            .replace("1-57", "1–57"),
        CLEAN
            .replace("\", \"", "”, “")
            .replace("[\"", "[“")
            .replace("\"Zoë’s Hall\"", "‘Zoë’s Hall’"),
        CLEAN.replace(" = ", "\u{a0}=\u{a0}"),
        CLEAN
            .replace("\"1-57, 60\"", "1-57, 60  # sold")
            .replace("\"kite\"", "kite")
            .replace("= 15", "= 15 mins"),
        CLEAN
            .replace("[[game]]\nrules", "[[Game]]\nRULES")
            .replace("kite", "Kite")
            .replace("title", "Title"),
        CLEAN
            .replace("= 15", "= \"15 Minutes\"")
            .replace("= 75", "= \"75-ball\""),
    ] {
        assert_eq!(read(&text), read(CLEAN), "{text}");
    }
}

#[test]
fn a_title_keeps_every_character_whether_or_not_the_file_needs_mending() {
    for (written, title) in [
        ("\"\"\"\nThe “Big” Night\"\"\"", "The “Big” Night"),
        ("'''\nbooks = a few'''", "books = a few"),
        ("Sam’s Night", "Sam’s Night"),
        ("Rock 'n' \"Roll\" \\ 2", "Rock 'n' \"Roll\" \\ 2"),
        ("“Café Bingo #3”  # this week’s", "Café Bingo #3"),
        ("“The “Big”, Bad Night”", "The “Big”, Bad Night"),
    ] {
        for game in ["", "worth = [\n“£5”, “£6”,\n“Sam’s cup”,\n]"] {
            let programme = read(&format!("title = {written}\n[[game]]\n{game}")).unwrap();
            assert_eq!(programme.title(), title);
        }
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (right, wrong, cause) in [
        (
            "title",
            "titel",
            "line 1: there is no key \"titel\": the nearest is title",
        ),
        (
            "[[game]]",
            "[[games]]",
            "line 5: there is no key \"games\": the nearest is game",
        ),
        (
            "interval",
            "intermission",
            "line 7: there is no key \"intermission\": the nearest is interval",
        ),
        (
            "kite",
            "kyte",
            "line 11: prizes: there is no prize called \"kyte\": the nearest is kite",
        ),
        (
            "rules = 75",
            "rules = 80",
            "line 10: rules: \"80\" is no number of balls",
        ),
        (
            "rules = 75",
            "books = 75",
            "line 10: books is for the whole night",
        ),
        (
            "rules = 75",
            "rules = 75\nRules = 90",
            "line 11: rules is given twice",
        ),
        ("\"£10\", ", "", "line 6: worth: 2 values for 3 prizes"),
        ("\"kite\"", "\"kite", "line 11: cannot read"),
        ("\"£10\",", "\"£5\" \"£10\",", "line 6: cannot read"),
        ("2.50", "[2,500]", "line 15: a comma may part two numbers"),
        (
            "\"1-57, 60\"",
            "100001",
            "line 3: books: 100,001 strips are too many",
        ),
        (
            "series = 7",
            "series = 999999999",
            "line 2: series: each game takes a series",
        ),
        (
            "1-57, 60",
            "1 200",
            "line 3: books: 1 200 may be one number or two",
        ),
        (
            "\"Zoë’s Hall\"",
            "Café Bingo #3",
            "line 1: cannot read \"title = Café Bingo #3\"",
        ),
        (
            "\"Zoë’s Hall\"",
            "“The “Big” #3”",
            "line 1: cannot read \"title = “The “Big” #3”\"",
        ),
        ("= 15", "= true", "line 7: interval: write a number"),
        ("title", "{\\rtf1 title", "it is rich text"),
    ] {
        let refusal = read(&CLEAN.replacen(right, wrong, 1)).unwrap_err().0;
        assert!(refusal.starts_with(cause), "{refusal}");
    }
    assert!(read("").unwrap_err().0.starts_with("it has 0 games"));
    assert!(read(&"[[game]]\n".repeat(90)).is_ok());
    assert!(
        read(&"[[game]]\n".repeat(91))
            .unwrap_err()
            .0
            .starts_with("line 91: a night has 90 games at most")
    );
}

#[test]
fn a_programme_cut_at_any_byte_is_read_or_refused() {
    let mut counts: Vec<usize> = (0..=CLEAN.len())
        .flat_map(|cut| read(&words(&CLEAN.as_bytes()[..cut])?))
        .map(|programme| programme.games().len())
        .collect();
    counts.dedup();
    assert_eq!(counts, [1, 2, 3]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_is_written_reads_back(title in "[a-z\"'“”\\\\#,=é山\\] \n\x1b]{0,12}") {
        let clean = read(&CLEAN.replace("\"1-57, 60\"", "60")).unwrap();
        let programme = Programme::new(&title, clean.strips_of(0), &[], clean.games().to_vec()).unwrap();
        prop_assert_eq!(read(&template::write(&programme)), Ok(programme));
    }
}
