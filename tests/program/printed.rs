//! A programme is held to the books that were printed from it.

use std::fs;

use crate::User;

const NOTE: &str = include_str!("../saves/printed-version-1.json");
const NOTE_2: &str = include_str!("../saves/printed-version-2.json");
const SECOND_GAME: &str = "[[game]]\nprizes = 'corners'\n";
const PROGRAMME: &str = "series = 7
tickets_per_book = 2
players = ['Ann', 'Bob', 'Cy']
[[game]]
prizes = 'line,house'
[[game]]
prizes = 'corners'
[[game]]
name = 'Flyer'
prizes = 'house'
worth = '£50'
";
const PRINT: &str = "print --night night.toml -o books.pdf --force";

impl User {
    fn plans(&self, programme: &str) -> &Self {
        fs::write(self.path("night.toml"), programme).unwrap();
        self
    }

    fn note(&self) -> String {
        fs::read_to_string(self.path("night.printed.json")).unwrap()
    }
}

#[test]
fn pages_and_pictures_leave_the_same_note_in_one_go_or_in_several() {
    let pictures = "print --night night.toml -o tickets --format png";
    let parts = [" --start 3", " --count 2"].map(|part| format!("{PRINT}{part}"));
    for commands in [&[PRINT][..], &[pictures], &[&parts[0], &parts[1]]] {
        let user = User::new();
        for command in commands {
            user.plans(PROGRAMME).run(command).ok();
        }
        user.plans(&PROGRAMME.replace("Bob", "Rob").replace("£50", "£5"))
            .run("plan night.toml --yes")
            .ok();
        assert_eq!(user.note(), NOTE_2);
    }
}

#[test]
fn any_difference_from_the_paper_is_shown_and_needs_a_yes() {
    let user = User::new();
    let without_second = PROGRAMME.replace(SECOND_GAME, "");
    for (edit, difference) in [
        (
            PROGRAMME.replace("'Bob', ", ""),
            "Book 3 says Cy, and the programme has no name",
        ),
        (
            PROGRAMME.replace("'Bob', 'Cy'", "'Cy Jones', 'Dan'"),
            "Book 3 says Cy, and the programme has Dan",
        ),
        (
            PROGRAMME.replace("'Bob'", "'Rob'"),
            "Book 2 says Bob, and the programme has Rob",
        ),
        (
            without_second.clone(),
            "game 2 says name = \"\", prizes = \"corners\"",
        ),
        (
            without_second.replace("50", "60") + "[[game]]",
            "game 3 says name = \"Flyer\"",
        ),
        (
            PROGRAMME.replace("£50", "£5"),
            "says worth = [\"£50\"], and the programme has worth = [\"£5\"].",
        ),
        (
            PROGRAMME.replace("'corners'", "'corners'\nrules = 75"),
            "the programme has rules = 75",
        ),
        (
            PROGRAMME.replace("= 7", "= 8"),
            "of series 7, and the programme has series 8",
        ),
        (
            PROGRAMME.replace("= 2", "= 1"),
            "2 tickets a game, and the programme has 1",
        ),
        (
            "books = 0\n[[game]]".to_owned(),
            "the programme has no books",
        ),
    ] {
        fs::write(user.path("night.printed.json"), NOTE).unwrap();
        user.plans(&edit).run("plan night.toml").refused(difference);
        user.run(PRINT).refused("bingo plan night.toml --yes");
        assert_eq!(user.note(), NOTE);
        user.run("plan night.toml --yes").ok();
        user.run("plan night.toml").ok();
    }
    // A yes holds for that difference alone, and the paper still says what it did.
    fs::write(user.path("night.printed.json"), NOTE_2).unwrap();
    user.plans(&PROGRAMME.replace("Bob", "Rob"))
        .run("plan night.toml")
        .ok();
    user.plans(&PROGRAMME.replace("Bob", "Tom"))
        .run("plan night.toml")
        .refused("Book 2 says Bob");
    user.run("plan night.toml -o next.toml").ok();
}

#[test]
fn what_is_not_printed_yet_is_named_with_the_command_that_prints_just_that() {
    let user = User::new();
    user.plans(PROGRAMME).run(PRINT).ok();
    for (edit, what, printed) in [
        (
            format!("{PROGRAMME}[[game]]"),
            "Game 4 is not printed yet: bingo ",
            "books 1-3 of 1 game",
        ),
        (
            format!("books = 5\n{PROGRAMME}[[game]]"),
            "Not printed yet, books 4-5: bingo ",
            "books 4-5 of 4 games",
        ),
    ] {
        let advice = user
            .plans(&edit)
            .run("plan night.toml")
            .last_line()
            .to_owned();
        assert!(
            user.run(advice.strip_prefix(what).unwrap())
                .ok()
                .contains(printed)
        );
        assert!(!user.run("plan night.toml").ok().contains("printed"));
    }
}

#[test]
fn plan_counts_phones_and_says_who_has_no_book_or_a_worse_chance() {
    let user = User::new();
    user.plans("books = 2\nplayers = ['Al', 'Bo', 'Cy']\n[[game]]\nprizes = 'house'");
    assert_eq!(
        user.run("plan night.toml").last_line(),
        "Cy has no book: put books = 3."
    );
    let calls = |text: &str| {
        text.split("about ").nth(1).unwrap()[..2]
            .parse::<u32>()
            .unwrap()
    };
    let [few, many] =
        ["", " --phones 200"].map(|flag| user.run(&format!("plan night.toml{flag}")).ok());
    assert!(calls(&many) + 10 < calls(&few), "{few}{many}");
    assert!(many.contains("A book has 6 tickets and a phone 3"));
}

#[test]
fn no_output_replaces_a_record_a_note_or_a_programme() {
    let user = User::new();
    let record = include_bytes!("../saves/night-version-4.jsonl");
    for (bytes, what) in [
        (&record[..], "a record"),
        (NOTE.as_bytes(), "a record"),
        (b"books = 2\r\n[[Game]]\r\nprizes = 'house'", "programme"),
        (b"books = 2\r[[ game ]]\r", "programme"),
        ("books = 2\u{2028}[[game]]".as_bytes(), "programme"),
        (b"[game]", "programme"),
        (b"game = [{ prizes = 'line' }]", "programme"),
        (b"title = No quotes\n[[game]]\nworth = '\xa35'", "programme"),
    ] {
        fs::write(user.path("night.txt"), bytes).unwrap();
        for command in ["strips", "print --force"] {
            let run = user.run(&format!("{command} -o night.txt"));
            assert!(run.err.contains(what), "{}", run.err);
            assert_eq!(fs::read(user.path("night.txt")).unwrap(), bytes);
        }
    }
}

#[test]
fn an_earlier_report_is_no_programme() {
    let user = User::new();
    for report in ["Game 1\nGame 2: One line\n", "game,prize\n1,line\n"] {
        fs::write(user.path("out.txt"), report).unwrap();
        assert!(user.run("strips -o out.txt").err.contains("Wrote 1 strip"));
    }
}

#[test]
fn a_note_that_cannot_be_read_is_refused_and_kept() {
    let user = User::new();
    for (note, cause) in [
        (
            NOTE.replace("\"version\":1", "\"version\":3"),
            "a later version",
        ),
        (NOTE.replace("\"1\"", "\"0\""), "is damaged"),
        (NOTE[..60].to_owned(), "is damaged"),
    ] {
        fs::write(user.path("night.printed.json"), &note).unwrap();
        user.plans(PROGRAMME).run(PRINT).refused(cause);
        assert_eq!(user.note(), note);
    }
}

#[cfg(unix)]
#[test]
fn the_hall_holds_to_the_paper_as_it_opens_and_as_it_runs() {
    let (user, hall) = (User::new(), "hall --night night.toml");
    user.plans(PROGRAMME).run(PRINT).ok();
    user.plans(&PROGRAMME.replace("'Bob', ", ""));
    user.open(hall).sees("Book 2 says Bob");
    let mut host = user.plans(PROGRAMME).open(hall);
    host.sees("Game 1 of 3");
    user.plans(&PROGRAMME.replace(SECOND_GAME, ""));
    host.types("4\r").sees("press y").sees("Game 1 of 3");
    host.send("y")
        .sees("The page of game 2 says")
        .taps("y")
        .taps("\r");
    host.sees("Game 1 of 2");
}

#[test]
fn the_hint_for_more_books_keeps_their_look() {
    let user = User::new();
    for flags in [
        "",
        " --format png",
        " --colour --paper letter --per-page 2 --title=Fair",
    ] {
        let print = format!("print --night night.toml -o out{}{flags}", flags.len());
        assert_eq!(
            user.plans(PROGRAMME).run(&print).last_line(),
            format!("Print more books: --night night.toml --start 4 --count 10{flags}")
        );
        let flags = flags.replace(" --colour", "");
        let print = format!("print --series 7 --count 1 -o strips{}{flags}", flags.len());
        assert_eq!(
            user.run(&print).last_line(),
            format!("Print more, with no repeats: --series 7 --start 2{flags}")
        );
    }
}

#[cfg(unix)]
#[test]
fn a_few_more_books_in_black_and_white_leave_the_colours_named() {
    let user = User::new();
    user.plans(PROGRAMME).run(&format!("{PRINT} --colour")).ok();
    user.run(&format!("{PRINT} --start 4")).ok();
    user.open("hall --night night.toml").sees("BLUE page");
}

#[test]
fn plan_refuses_the_words_that_print_has_no_font_for() {
    let user = User::new();
    for text in [
        "title = '@'\n[[game]]",
        "players = ['A@']\n[[game]]",
        "[[game]]\nname = '@'",
        "[[game]]\nprizes = 'line'\nworth = '@'",
    ] {
        user.plans(&text.replace('@', "\u{10ffff}"));
        user.run(PRINT).refused("U+10FFFF");
        user.run("plan night.toml").refused("U+10FFFF");
    }
    user.run("plan -o new.toml --title \u{10ffff}")
        .refused("U+10FFFF");
    user.run("plan -o new.toml --books 0 --title \u{10ffff}")
        .ok();
}
