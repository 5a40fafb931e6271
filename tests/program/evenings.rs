//! Planning and printing for the evenings that need more than plain books.

use std::fs;

use crate::User;

fn with_programme(text: &str) -> User {
    let user = User::new();
    fs::write(user.path("night.toml"), text).unwrap();
    user
}

#[test]
fn a_copy_for_next_week_differs_only_in_a_series_that_shares_no_game() {
    let text = "# Fridays\ntitle = \"Hall\"\nseries = 500 # keep\n[[game]]\n[[game]]\n";
    let user = with_programme(text);
    user.run("plan night.toml -o next.toml").ok();
    let next = fs::read_to_string(user.path("next.toml")).unwrap();
    let series: u32 = next.split("series = ").nth(1).unwrap()[..6]
        .parse()
        .unwrap();
    assert_eq!(next, text.replace("500", &series.to_string()));
    assert!(!(series - 500).is_multiple_of(97));

    user.run("plan night.toml -o next.toml")
        .refused("already exists");
    for clashing in [499, 500, 501] {
        user.run(&format!("plan night.toml -o - --series {clashing}"))
            .refused("old books would still claim");
    }
    assert_eq!(
        user.run("plan night.toml -o - --series 502").ok(),
        text.replace("500", "502")
    );
    assert_eq!(
        with_programme("[[game]]\n")
            .run("plan night.toml -o - --series 9")
            .ok(),
        "series = 9\n[[game]]\n"
    );
}

#[test]
fn bought_tickets_have_a_forecast_with_the_jackpots_chance_and_nothing_to_print() {
    let user = with_programme(
        "books = 0\n[[game]]\nname = 'Snowball'\nrules = 75\nprizes = 'blackout'\nworth = '$500'\nwithin = 50\nconsolation = '$50'",
    );
    let outlook = user.run("plan night.toml").ok();
    // The published odds of a coverall in 50 calls.
    for part in [
        "1 game, on bought tickets",
        "Game 1 (Snowball): ",
        "($500 within 50 calls, then $50)",
        "is 1 in 212,085",
    ] {
        assert!(outlook.contains(part), "{outlook}");
    }
    user.run("print --night night.toml -o books.pdf")
        .refused("nothing to print");
}

#[test]
fn each_guest_gets_a_picture_a_game_under_a_name_that_stays_in_its_folder() {
    let user = with_programme(
        "series = 7\ntickets_per_book = 1\nplayers = ['Asha Rao', '../..\\Zoë:', '=Ян']\n[[game]]\n[[game]]",
    );
    let said = user
        .run("print --night night.toml --format png -o out")
        .ok();
    assert!(said.starts_with("Wrote 6 pictures"), "{said}");
    for file in [
        "book-1-Asha-Rao/Asha-Rao-game-1-000007-001-1-70.png",
        "book-2-Zoë/Zoë-game-1-000007-002-1-40.png",
        "book-3-Ян/Ян-game-1-000007-003-1-10.png",
    ] {
        assert!(user.path("out").join(file).is_file(), "{file}");
    }
    assert_eq!(user.files(), ["night.printed.json", "night.toml", "out"]);
    assert!(!said.contains("other file"));
    user.run("plan night.toml -o next.toml").ok();
    let said = user.run("print --night next.toml --format png -o out").ok();
    assert!(said.contains("also hold 6 other files"), "{said}");
    for (per_page, pages) in [(1, 6), (6, 6), (12, 4)] {
        let said = user
            .run(&format!(
                "print --night night.toml -o {per_page}.pdf --per-page {per_page}"
            ))
            .ok();
        assert!(said.contains(&format!("on {pages} pages")), "{said}");
    }
}

#[test]
fn the_new_keys_are_refused_by_their_line_when_they_make_no_sense() {
    for (text, cause) in [
        (
            "players = ['Ann', 'Bob', 'ANN ']\n[[game]]",
            "line 1: players: books 1 and 3 are both for",
        ),
        ("players = ['Ann', '7']\n[[game]]", "for book 2, is no name"),
        ("players = 'Ann, Bob'\n[[game]]", "one name or several"),
        (
            "players = ['Ann']\nbooks = 0\n[[game]]",
            "line 2: books: 0 is for bought tickets",
        ),
        (
            "tickets_per_book = 7\n[[game]]",
            "line 1: tickets_per_book: 7 is out of range",
        ),
        (
            "[[game]]\nconsolation = '£5'",
            "line 2: consolation: it is for a jackpot",
        ),
        ("[[game]]\nwithin = 14", "use a number from 15 to 90"),
    ] {
        with_programme(text).run("plan night.toml").refused(cause);
    }
}

#[cfg(unix)]
#[test]
fn the_hall_names_the_colours_of_books_that_were_printed_in_them() {
    let user = with_programme("books = 1\n[[game]]");
    user.run("print --night night.toml -o books.pdf --colour")
        .ok();
    user.open("hall --night night.toml --save other.jsonl")
        .sees("BLUE page");
}

#[test]
fn words_in_an_old_code_page_are_refused_by_their_line() {
    let user = User::new();
    fs::write(
        user.path("night.toml"),
        b"series = 5\ntitle = \"Ren\xe9e\"\n[[game]]\n",
    )
    .unwrap();
    user.run("plan night.toml")
        .refused("night.toml: line 2 is not UTF-8");
    fs::write(user.path("ours.csv"), b"1,Un\r\n2,Deux\r\n3,Z\xe9ro\r\n").unwrap();
    user.run("hall --nicknames ours.csv")
        .refused("ours.csv: line 3 is not UTF-8");
}

#[test]
fn plan_warns_of_books_with_no_series() {
    for (text, is_warned) in [
        ("[[game]]", true),
        ("Series = 1\n[[game]]", false),
        ("books = 0\n[[game]]", false),
    ] {
        let ran = with_programme(text).run("plan night.toml");
        assert_eq!(ran.err.contains("has no series"), is_warned, "{text}");
        assert!(ran.ok().starts_with("1 game"));
    }
}

#[test]
fn the_print_command_that_plan_suggests_works_week_after_week() {
    let user = User::new();
    for plan in [
        "-o night.toml --games 1 --books 1",
        "night.toml -o next.toml",
        "-o other.toml --games 1",
    ] {
        let said = user.run(&format!("plan {plan}")).ok();
        user.run(said.split_once("Print the books: bingo ").unwrap().1)
            .ok();
    }
    for file in ["books.pdf", "next-books.pdf", "books-2.pdf"] {
        assert!(user.path(file).is_file(), "{file}");
    }
}

#[cfg(unix)]
#[test]
fn a_plain_report_after_a_night_says_how_to_get_the_nights() {
    let user = with_programme("books = 1\n[[game]]");
    user.open("hall --night night.toml")
        .sees("0 of 90")
        .send("q\r")
        .end();
    let said = user.run("hall --report").err;
    let advice = said
        .lines()
        .next()
        .unwrap()
        .split_once("For its report: bingo ");
    assert!(user.run(advice.unwrap().1).ok().starts_with("Night:"));

    user.open("hall")
        .sees("Back to the night?")
        .types("4\r")
        .sees("1 of 90")
        .send("q\r")
        .end();
    assert_eq!(user.run("hall --report").err, "");
}
