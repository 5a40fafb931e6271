//! Reads the tickets back out of a PDF, by where their numbers stand.

// Only on Linux can a test choose which fonts are installed.
#[cfg(target_os = "linux")]
mod fonts;

use std::fs;

use crate::User;
use crate::strips::{Tickets, tickets};

fn find(bytes: &[u8], what: &[u8]) -> Option<usize> {
    bytes.windows(what.len()).position(|window| window == what)
}

/// The drawing instructions of the empty ticket, and then of each page.
fn drawings(mut pdf: &[u8]) -> Vec<String> {
    let mut drawings = Vec::new();
    while let Some(start) = find(pdf, b"\nstream\n") {
        let length = find(&pdf[start..], b"\nendstream").unwrap();
        let stream = &pdf[start + 8..start + length];
        let plain = miniz_oxide::inflate::decompress_to_vec_zlib(stream)
            .unwrap_or_else(|_| stream.to_vec());
        drawings.push(String::from_utf8(plain).unwrap());
        pdf = &pdf[start + length..];
    }
    drawings
}

/// Each piece of text, with its centre if it is digits, which are 0.556 of their size wide.
fn texts(drawing: &str) -> Vec<(String, [f32; 2])> {
    let text = |block: &str| {
        let words: Vec<&str> = block.split_whitespace().collect();
        let [size, x, y] = [1, 3, 4].map(|index| words[index].parse::<f32>().unwrap());
        let text = words[6].trim_matches(['(', ')']).to_owned();
        let centre = [x + text.len() as f32 * 0.278 * size, y];
        (text, centre)
    };
    drawing.split("BT\n").skip(1).map(text).collect()
}

fn read_back(pages: &[String]) -> Tickets {
    let ticket = |drawing: &str| {
        let texts = texts(drawing.split("\nQ").next().unwrap());
        let ((id, _), numbers) = texts.split_first().unwrap();
        // Every row and every column holds a number, so ranking their places gives the grid.
        let rank = |axis: usize, at: f32, lines: f32| {
            let places = || numbers.iter().map(|(_, centre)| centre[axis]);
            let (low, high) = (
                places().fold(f32::MAX, f32::min),
                places().fold(0.0, f32::max),
            );
            let rank = (at - low) / (high - low) * (lines - 1.0);
            assert!((rank - rank.round()).abs() < 0.02, "off centre");
            rank.round() as usize
        };
        let mut cells = vec![0; 27];
        for (number, [x, y]) in numbers {
            cells[(2 - rank(1, *y, 3.0)) * 9 + rank(0, *x, 9.0)] = number.parse().unwrap();
        }
        (id.clone(), cells)
    };
    pages
        .iter()
        .flat_map(|page| page.split("/T Do").skip(1).map(ticket))
        .collect()
}

#[test]
fn every_layout_holds_exactly_the_strips_asked_for() {
    for (paper, sides) in [("a4", ["595.28", "841.89"]), ("letter", ["612", "792"])] {
        for (per_page, pages) in [(12, 3), (6, 5), (2, 15), (1, 30)] {
            let user = User::new();
            let out = user.run(&format!("print -o t.pdf --series 7 --start 998 --count 5 --paper {paper} --per-page {per_page}")).ok();
            let pdf = fs::read(user.path("t.pdf")).unwrap();
            let drawings = drawings(&pdf);
            assert_eq!(
                (drawings.len() - 1, read_back(&drawings[1..])),
                (pages, tickets(7, 998, 5))
            );
            let [width, height] = if per_page <= 2 {
                [sides[1], sides[0]]
            } else {
                sides
            };
            assert!(find(&pdf, format!("/MediaBox [0 0 {width} {height}]").as_bytes()).is_some());
            for said in [
                &format!("on {pages} pages"),
                "bingo hall --series 7 --start 998 --count 5\n",
                "--series 7 --start 1003",
            ] {
                assert!(out.contains(said), "{out}");
            }
        }
    }
}

#[test]
fn nothing_stands_where_an_inkjet_cannot_print() {
    for per_page in [12, 6, 2] {
        let user = User::new();
        user.run(&format!("print -o t.pdf --count 2 --per-page {per_page}"))
            .ok();
        let page = &drawings(&fs::read(user.path("t.pdf")).unwrap())[1];
        // After the last ticket come the cut lines and the footer, in the page's own coordinates.
        let points = page
            .rsplit("\nQ")
            .next()
            .unwrap()
            .lines()
            .filter_map(|line| {
                let [x, y, "m" | "l" | "Td"] = line.split(' ').collect::<Vec<_>>()[..] else {
                    return None;
                };
                Some([x, y].map(|value| value.parse::<f32>().unwrap()))
            });
        let [left, bottom] = points
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])])
            .unwrap();
        assert!(
            bottom > 43.0 && (per_page != 2 || left > 41.0),
            "{per_page}: {left}, {bottom}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_is_followed_and_stays_a_link() {
    for command in ["print", "print --force", "strips"] {
        let user = User::new();
        fs::create_dir(user.path("links")).unwrap();
        std::os::unix::fs::symlink("../target", user.path("links/out")).unwrap();
        user.run(&format!("{command} -o links/out")).ok();
        assert!(
            user.path("links/out").is_symlink() && user.path("target").is_file(),
            "{command}"
        );
    }
}

#[test]
fn a_title_stays_text() {
    for (title, set) in [
        (r"a) Tj \ (b", r"(a\) Tj \\ \(b) Tj"),
        ("Noël", "<4E6FEB6C> Tj"),
    ] {
        let user = User::new();
        user.pipe(&["print", "-o", "t.pdf", "--title", title], "")
            .ok();
        let drawings = drawings(&fs::read(user.path("t.pdf")).unwrap());
        assert!(drawings[0].contains(set), "{}", drawings[0]);
        assert_eq!(drawings.len() - 1, 10);
    }
}

#[test]
fn refusals_leave_the_folder_as_it_was() {
    let user = User::new();
    fs::write(user.path("mine.pdf"), "mine").unwrap();
    user.run("print -o mine.pdf").refused("add --force");
    user.run("print -o t.pdf --title a\u{10ffff}")
        .refused("(U+10FFFF)");
    user.run("print -o t.PNG").refused("--format png -o FOLDER");
    user.run("print --format png -o mine.pdf")
        .refused("is no folder");
    user.run("print --format png -o many --count 2001")
        .refused("2,000 at most");
    user.run("print -o t.pdf --count 50001")
        .refused("50,000 at most");
    user.run("print -o .").refused("is a folder");
    assert_eq!(
        (fs::read(user.path("mine.pdf")).unwrap(), user.files().len()),
        (b"mine".to_vec(), 1)
    );
    user.run("print -o mine.pdf --force").ok();
    assert!(
        fs::read(user.path("mine.pdf"))
            .unwrap()
            .starts_with(b"%PDF")
    );
}

#[test]
fn a_thousand_strips_take_under_three_megabytes() {
    for per_page in [12, 6, 2] {
        let user = User::new();
        user.run(&format!(
            "print -o t.pdf --series 7 --count 1000 --per-page {per_page}"
        ))
        .ok();
        assert!(
            fs::metadata(user.path("t.pdf")).unwrap().len() < 3_000_000,
            "{per_page}"
        );
    }
}

#[test]
fn every_75_ball_layout_holds_exactly_the_cards_asked_for() {
    let series = bingo::CardSeries::new(bingo::Seed::new(7).unwrap());
    let card = |(id, card): (bingo::CardId, bingo::Card)| {
        let numbers = card
            .rows()
            .concat()
            .into_iter()
            .filter(|&number| number != 0);
        Vec::from_iter(
            std::iter::once(id.to_string()).chain(numbers.map(|number| number.to_string())),
        )
    };
    let cards: Vec<Vec<String>> = (1..=3)
        .flat_map(|strip| series.strip(strip).unwrap())
        .map(card)
        .collect();
    for (per_page, pages) in [(12, 2), (6, 3), (4, 5), (2, 9), (1, 18)] {
        let user = User::new();
        let out = user
            .run(&format!(
                "print -o t.pdf --rules 75 --series 7 --count 3 --per-page {per_page}"
            ))
            .ok();
        assert!(out.contains("bingo hall --rules 75 --series 7"), "{out}");
        let drawings = drawings(&fs::read(user.path("t.pdf")).unwrap());
        assert_eq!(drawings.len() - 1, pages);
        let in_reading_order = |drawing: &str| {
            let mut texts = texts(drawing.split("\nQ").next().unwrap());
            texts[1..].sort_by_key(|&(_, [x, y])| (-y as i32, x as i32));
            Vec::from_iter(texts.into_iter().map(|(text, _)| text))
        };
        let printed: Vec<Vec<String>> = drawings[1..]
            .iter()
            .flat_map(|page| page.split("/T Do").skip(1).map(in_reading_order))
            .collect();
        assert_eq!(printed, cards);
    }
}

/// A night of three games from series 7, and the drawings of its pages.
fn pages_of_books(flags: &str) -> Vec<String> {
    let user = User::new();
    user.run("plan -o night.toml --games 3 --books 5 --series 7")
        .ok();
    user.run(&format!("print --night night.toml -o books.pdf {flags}"))
        .ok();
    // Each game has an empty ticket and a banner.
    let mut drawings = drawings(&fs::read(user.path("books.pdf")).unwrap());
    for game in 0..3 {
        let banner = &drawings[2 * game + 1];
        for text in [
            &format!("(Game {}) Tj", game + 1),
            "(One line) Tj",
            "(Full house) Tj",
        ] {
            assert!(banner.contains(text), "{banner}");
        }
    }
    let pages = drawings.split_off(6);
    pages
        .iter()
        .map(|page| page.replace("/T2 Do", "/T Do").replace("/T4 Do", "/T Do"))
        .collect()
}

#[test]
fn book_b_is_strip_b_of_each_game_s_series() {
    let pages = pages_of_books("--start 4 --count 3");
    assert_eq!(pages.len(), 9);
    for (index, page) in (0..).zip(pages) {
        let (book, game) = (4 + index / 3, index % 3);
        assert!(page.contains(&format!("(Book {book}) Tj")));
        assert_eq!(read_back(&[page]), tickets(7 + u64::from(game), book, 1));
    }
}

#[test]
fn cut_stacks_of_books_are_in_order() {
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for page in pages_of_books("--per-page 12") {
        let mut tickets = read_back(&[page]);
        right.extend(tickets.split_off(6));
        left.extend(tickets);
    }
    let collated =
        (1..=5).flat_map(|book| (7..10).flat_map(move |series| tickets(series, book, 1)));
    assert_eq!([left, right].concat(), Vec::from_iter(collated));
}

#[test]
fn a_title_beyond_western_letters_embeds_just_its_own_glyphs() {
    let user = User::new();
    user.run("print -o t.pdf --count 1 --title Łódź-₹5-Ωж").ok();
    let pdf = fs::read(user.path("t.pdf")).unwrap();
    // The last is how the text says that a glyph is ₹.
    for part in ["/FontFile2", "+NotoSans-Bold", "<20B9>"] {
        assert!(find(&pdf, part.as_bytes()).is_some(), "{part}");
    }
    assert!(pdf.len() < 15_000, "{}", pdf.len());
}
