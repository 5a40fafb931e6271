//! A programme is held to the books that were printed from it.

use std::fs;

use crate::User;

const NOTE: &str = include_str!("../saves/printed-version-1.json");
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
        assert_eq!(user.note(), NOTE);
    }
}

#[test]
fn an_edit_that_no_longer_fits_the_paper_is_refused_with_what_to_put_back() {
    let user = User::new();
    fs::write(user.path("night.printed.json"), NOTE).unwrap();
    let without_second = PROGRAMME.replace(SECOND_GAME, "");
    let second = "put back game 2, with prizes = \"corners\"";
    for (edit, cure) in [
        (PROGRAMME.replace("'Bob', ", ""), "put back Bob as name 2"),
        (
            PROGRAMME.replace("'Bob', 'Cy'", "'Cyril'"),
            "put back Bob as name 2",
        ),
        (
            PROGRAMME.replace("'Ann'", "'Di', 'Ann'"),
            "put back Ann as name 1",
        ),
        (without_second.clone(), second),
        (without_second.clone() + SECOND_GAME, second),
        (
            without_second.replace("50", "60") + "[[game]]",
            "put back game 3, with name = \"Flyer\"",
        ),
        (
            PROGRAMME.replace("'corners'", "'corners'\nrules = 75"),
            "game 2 is printed on 90-ball tickets: put back rules = 90",
        ),
        (PROGRAMME.replace("= 7", "= 8"), "put back series = 7"),
        (
            PROGRAMME.replace("= 2", "= 1"),
            "put back tickets_per_book = 2",
        ),
        ("books = 0\n[[game]]".to_owned(), "in place of books = 0"),
    ] {
        user.plans(&edit).run("plan night.toml").refused(cure);
        user.run(PRINT).refused("delete night.printed.json");
        assert_eq!(user.note(), NOTE);
    }
    user.plans(&without_second)
        .run("plan night.toml -o next.toml")
        .ok();
    fs::remove_file(user.path("night.printed.json")).unwrap();
    user.run(PRINT).ok();
}

#[test]
fn additions_at_the_end_and_slips_put_right_are_free() {
    let user = User::new();
    for edit in [
        PROGRAMME.replace("'Cy'", "'Cy', 'Di'"),
        PROGRAMME.replace("'Bob'", "'Rob'"),
        PROGRAMME.replace("£50", "£5"),
        PROGRAMME.replace("corners", "line"),
        format!("books = 20\n{PROGRAMME}[[game]]\nrules = 75"),
    ] {
        fs::write(user.path("night.printed.json"), NOTE).unwrap();
        user.plans(&edit).run(PRINT).ok();
    }
}

#[test]
fn a_note_that_cannot_be_read_is_refused_and_kept() {
    let user = User::new();
    for (note, cause) in [
        (
            NOTE.replace("\"version\":1", "\"version\":2"),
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
    user.open(hall).sees("put back Bob");
    let mut host = user.plans(PROGRAMME).open(hall);
    host.sees("Game 1 of 3");
    user.plans(&PROGRAMME.replace(SECOND_GAME, ""));
    host.types("4\r").sees("printed pages").sees("Game 1 of 3");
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
