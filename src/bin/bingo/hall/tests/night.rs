use super::super::night::{Night, NightEvent, Stage};
use super::*;

const NIGHT_1: &[u8] = include_bytes!("../../../../../tests/saves/night-version-1.jsonl");

const PROGRAMME: &str = r#"title = "Village Hall"
series = 7
books = 60
[[game]]
prizes = "line"
worth = "£10"
interval = 15
[[game]]
[[game]]
rules = 75
prizes = "corners"
"#;

impl Folder {
    fn edit(&self, text: &str) -> HallFlags {
        let path = self.0.path().join("night.toml");
        fs::write(&path, text).unwrap();
        HallFlags {
            night: Some(path),
            ..HallFlags::default()
        }
    }

    fn night(&self) -> Hall {
        self.open(self.edit(PROGRAMME)).unwrap().hall
    }

    fn report(&self, format: report::Format) -> String {
        report::read(&self.path(), format).unwrap().0
    }
}

fn night(hall: &Hall) -> &Night {
    hall.state().night().unwrap()
}

fn sold(series: u64, list: &str) -> GameEvent {
    InPlay(in_play::InPlay::new(Seed::new(series).unwrap(), Runs::parse(list).unwrap()).unwrap())
}

fn go_on(hall: &mut Hall) -> Stage {
    hall.change_night(night(hall).next().unwrap()).unwrap();
    night(hall).stage()
}

/// A night with every kind of event.
fn play_everything(folder: &Folder) -> Hall {
    let mut hall = folder.night();
    hall.play(&[sold(7, "1-57, 60"), Draw(9), TakeBack(9)])
        .unwrap();
    hall.play(&TOP.map(Hand)).unwrap();
    let name = |award, name: &str| GameEvent::Name(award, name.to_owned());
    hall.play(&[
        Award(LINE, Some(id(1, 1))),
        name(0, "=Zoë, \"Z\""),
        Award(LINE, None),
        GameEvent::Withdraw,
        Award(LINE, None),
        name(1, "007"),
    ])
    .unwrap();
    go_on(&mut hall);
    folder.edit(&format!("{PROGRAMME}[[game]]\nprizes = \"house\""));
    assert!(hall.follow_programme());
    go_on(&mut hall);
    hall.change_night(NightEvent::GoTo(2)).unwrap();
    hall.play(&[GameEvent::SkipColumns(true), Draw(3)]).unwrap();
    hall.change_night(NightEvent::Replay(2)).unwrap();
    let kite = PrizeList::parse("kite", HallRules::SeventyFive).unwrap();
    hall.change_night(NightEvent::Prizes(kite.worth(&["5".to_owned()]).unwrap()))
        .unwrap();
    hall.play(&[Draw(70)]).unwrap();
    hall.change_night(NightEvent::End).unwrap();
    hall
}

#[test]
fn a_version_1_night_differs_from_todays_only_in_its_first_line() {
    let folder = Folder::new();
    let hall = play_everything(&folder);
    assert_eq!(
        fs::read_to_string(folder.path()).unwrap(),
        str::from_utf8(NIGHT_1)
            .unwrap()
            .replace(r#""version":1"#, r#""version":5"#)
    );
    assert_eq!(
        &record::read(NIGHT_1).unwrap().state.unwrap().0,
        hall.state()
    );
}

#[test]
fn the_report_tells_of_every_game() {
    let folder = Folder::holding(NIGHT_1);
    assert_eq!(
        folder.report(report::Format::Text),
        r#"Night: Village Hall, 2026-03-06

Game 1 of 4: played, 19:30 to 19:30
Calls: 4 26 36 53 82
Taken back: 9 at call 1
Withdrawn: one line, checked by eye, at call 5, worth £10
Winner: one line, ticket 000007-001-1-70, at call 5, worth £10, shared by 2, won by =Zoë, "Z"
Winner: one line, checked by eye, at call 5, worth £10, shared by 2, won by 007
Game: series 7, strips 1-57, 60, prizes line

Game 2 of 4: skipped
Not won: one line
Not won: two lines
Not won: full house

Game 3 of 4: replayed, 19:30 to 19:30
Calls: 3
Game: series 9, strips 1-57, 60, 75 balls, prizes corners
Not won: corners

Game 3 of 4: unfinished, 19:30 to 19:30
Calls: 70
Game: series 9, strips 1-57, 60, 75 balls, prizes kite
Not won: kite (5)

Game 4 of 4: skipped
Not won: full house

Total for =Zoë, "Z": £5
Total for 007: £5
Paid in all: £10
"#
    );

    let json: serde_json::Value =
        serde_json::from_str(&folder.report(report::Format::Json)).unwrap();
    let first = &json["games"][0];
    assert_eq!(first["began"], "2026-03-06T19:30:00+01:00");
    assert_eq!(first["calls"], serde_json::json!(TOP));
    assert_eq!(
        first["corrections"][0],
        serde_json::json!({"kind": "taken-back", "ball": 9, "call": 1})
    );
    assert_eq!(
        first["prizes"][0]["winners"][0],
        serde_json::json!({"ticket": "000007-001-1-70", "strip": 1, "name": "=Zoë, \"Z\"", "call": 5, "completed_at": 5, "worth": "£10", "numbers": null, "share": "£5"})
    );

    let csv = folder.report(report::Format::Csv);
    let rows: Vec<csv::StringRecord> = csv::Reader::from_reader(csv.as_bytes())
        .records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(rows.len(), 8);
    assert_eq!(
        [&rows[0][5], &rows[0][8], &rows[1][8], &rows[0][11]],
        ["£10", "'=Zoë, \"Z\"", "'007", "4 26 36 53 82"]
    );
}

#[test]
fn a_night_goes_through_its_interval_and_keeps_the_books_sold() {
    let folder = Folder::new();
    let mut hall = folder.night();
    assert_eq!(night(&hall).stage(), Stage::Welcome);
    hall.play(&[sold(7, "1-57, 60"), Draw(1)]).unwrap();
    assert_eq!(
        go_on(&mut hall),
        Stage::Interval("2026-03-06T19:45:00+01:00".parse().ok())
    );
    assert!(
        hall.play(&[Draw(1)])
            .unwrap_err()
            .0
            .contains("the interval")
    );
    assert_eq!(go_on(&mut hall), Stage::Game);
    assert_eq!(
        hall.game().in_play().unwrap().to_string(),
        "series 8, strips 1-57, 60"
    );
    assert_eq!(
        [go_on(&mut hall), go_on(&mut hall)],
        [Stage::Game, Stage::Results]
    );
    assert_eq!(night(&hall).next(), None);
    hall.change_night(NightEvent::GoTo(0)).unwrap();
    assert_eq!(hall.game().calls(), [1]);
}

#[test]
fn after_a_replay_the_night_goes_on_from_where_it_was_with_no_second_interval() {
    let folder = Folder::new();
    let mut hall = folder.night();
    for game in 0..3 {
        hall.change_night(NightEvent::GoTo(game)).unwrap();
        draw(&mut hall);
    }
    hall.change_night(NightEvent::Replay(0)).unwrap();
    assert_eq!(night(&hall).next(), Some(NightEvent::GoTo(2)));
}

#[test]
fn a_claim_from_another_page_or_an_unsold_book_is_refused_as_that() {
    let folder = Folder::new();
    let mut hall = folder.night();
    hall.play(&[sold(7, "1-57, 60")]).unwrap();
    let refused = |text: &str| hall.state().claimant(text).unwrap_err().0;
    let second = HallRules::Ninety.id(Seed::new(8).unwrap(), 3, 1).unwrap();
    let third = HallRules::SeventyFive
        .id(Seed::new(9).unwrap(), 3, 1)
        .unwrap();
    assert!(refused(&second.to_string()).starts_with("this is game 2's page:"));
    assert!(refused(&second.short()).starts_with("this is game 2's page, or the ID is mistyped"));
    assert!(refused(&third.short()).starts_with("this is game 3's page"));
    assert!(refused(&id(58, 1).short()).starts_with("book 58 was not sold"));
    assert_eq!(hall.state().claimant(&id(60, 1).short()), Ok(id(60, 1)));
}

#[test]
fn an_edit_that_contradicts_a_begun_game_is_refused_and_loses_nothing() {
    let folder = Folder::new();
    let mut hall = folder.night();
    hall.change_night(NightEvent::GoTo(1)).unwrap();
    hall.play(&[Draw(1)]).unwrap();
    let before = hall.state().clone();
    let edits = [
        (
            PROGRAMME.replace("series = 7", "series = 8"),
            "put back series = 7",
        ),
        (
            PROGRAMME.replace("[[game]]\n[[game]]", "[[game]]"),
            "game 2 has begun, so only its worth can change",
        ),
        (
            PROGRAMME.replace("[[game]]\n[[game]]", "[[game]]\nprizes = 'line'\n[[game]]"),
            "game 2 has begun",
        ),
        (
            "series = 7\n[[game]]".to_owned(),
            "game 2 has begun, and is no longer there",
        ),
        (PROGRAMME.replace("prizes", "prices"), "line 5"),
    ];
    for (edit, cause) in &edits {
        folder.edit(edit);
        assert!(!hall.follow_programme());
        assert!(hall.programme_error().unwrap().0.contains(cause), "{edit}");
        assert_eq!(*hall.state(), before);
    }
    drop(hall);
    for (edit, cause) in &edits {
        assert!(folder.refusal(folder.edit(edit)).contains(cause), "{edit}");
    }

    let mut hall = folder
        .open(folder.edit(&PROGRAMME.replace("corners", "kite").replace("£10", "£15")))
        .unwrap()
        .hall;
    assert_eq!(hall.game().calls(), [1]);
    go_on(&mut hall);
    assert_eq!(hall.game().prizes().text(), "kite");
}

#[test]
fn a_night_starts_afresh_only_when_asked_and_is_kept() {
    let folder = Folder::new();
    folder.night().play(&[Draw(1)]).unwrap();
    let new = |text: &str| HallFlags {
        new: true,
        ..folder.edit(text)
    };
    assert!(
        folder
            .refusal(HallFlags {
                seed: Seed::new(1).ok(),
                ..folder.edit(PROGRAMME)
            })
            .contains("--new")
    );
    assert!(
        folder
            .refusal(HallFlags {
                count: Some(3),
                ..HallFlags::default()
            })
            .contains("a night is saved here")
    );
    let asked = folder.open(new(PROGRAMME)).unwrap();
    assert!(asked.proposed.is_some() && asked.hall.game().has_begun());
    drop(asked);

    let before = fs::read(folder.path()).unwrap();
    let next_week = folder
        .open(new(&PROGRAMME.replace("series = 7", "series = 70")))
        .unwrap();
    assert_eq!(night(&next_week.hall).stage(), Stage::Welcome);
    assert_eq!(
        fs::read(folder.0.path().join("night-1.jsonl")).unwrap(),
        before
    );

    let single = Folder::holding(VERSION_1);
    assert!(
        single
            .refusal(single.edit(PROGRAMME))
            .contains("a single game")
    );
}

#[test]
fn a_night_cut_at_any_byte_stands_where_its_whole_lines_leave_it() {
    let folder = Folder::new();
    for cut in 0..NIGHT_1.len() {
        let whole = NIGHT_1[..=cut]
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1);
        let state = |bytes| record::read(bytes).unwrap().state.map(|(state, _)| state);
        let expected = state(&NIGHT_1[..whole]);
        assert_eq!(state(&NIGHT_1[..cut]), expected, "cut at {cut}");
        // Opening a hall syncs the disk, which is slow, so only some of the cuts are opened.
        if cut % 41 == 0 || NIGHT_1[cut] == b'\n' {
            fs::write(folder.path(), &NIGHT_1[..cut]).unwrap();
            let mut hall = folder.night();
            assert_eq!(
                hall.game().calls(),
                expected
                    .as_ref()
                    .map_or(&[][..], |state| state.game().calls()),
                "cut at {cut}"
            );
            hall.change_night(NightEvent::GoTo(1)).unwrap();
            draw(&mut hall);
            let saved = record::read(&fs::read(folder.path()).unwrap()).unwrap();
            assert_eq!((&saved.state.unwrap().0, saved.torn), (hall.state(), 0));
        }
    }
}

#[test]
fn an_edit_never_changes_the_record_of_a_finished_night() {
    const ONE_GAME: &str = "title = \"March\"\n[[game]]\nprizes = \"line\"\n";
    for has_shown_results in [false, true] {
        let folder = Folder::new();
        let mut hall = folder.open(folder.edit(ONE_GAME)).unwrap().hall;
        hall.play(&[Draw(1), Award(LINE, None)]).unwrap();
        if has_shown_results {
            go_on(&mut hall);
        }
        drop(hall);
        let record = fs::read(folder.path()).unwrap();
        let mut hall = folder
            .open(folder.edit(&ONE_GAME.replace("March", "April")))
            .unwrap()
            .hall;
        assert!(hall.programme_error().unwrap().0.contains("add --new"));
        assert_eq!(fs::read(folder.path()).unwrap(), record);

        folder.edit(&format!("{ONE_GAME}[[game]]"));
        assert_eq!(hall.follow_programme(), !has_shown_results);
    }
}

#[test]
fn a_version_2_night_opens_whole() {
    let folder = Folder::holding(include_bytes!(
        "../../../../../tests/saves/night-version-2.jsonl"
    ));
    let report = folder.report(report::Format::Text);
    // The line took six calls, which is one too many for its jackpot.
    let told = "Name: Early bird\nCalls: 4 26 36 53 9 82\nCorrected: 62 to 26 at call 2\n\
        Winner: one line, ticket 000007-001-1-70, at call 6, worth £5, won by Annie\n";
    assert!(report.contains(told), "{report}");
    let hall = folder.hall();
    let in_play = hall.game().in_play().unwrap();
    assert_eq!(
        (
            hall.state().night().unwrap().programme().player(2),
            in_play.series().get(),
            in_play.per_strip()
        ),
        (Some("Bob"), 8, 1)
    );
}

fn with_players(names: &str) -> String {
    format!("series = 7\nplayers = [{names}]\n[[game]]\n[[game]]")
}

#[test]
fn an_edit_that_moves_a_name_to_another_book_is_refused_before_and_after_the_first_ball() {
    for balls in [&[][..], &[Hand(4)]] {
        for (names, cause) in [
            ("'Ann', 'Cy'", "Cy has book 3, and would move to book 2"),
            (
                "'BOB', 'Ann', 'Cy'",
                "Ann has book 1, and would move to book 2",
            ),
            (
                "'Ann', 'Di', 'Bob', 'Cy'",
                "Bob has book 2, and would move to book 3",
            ),
        ] {
            let folder = Folder::new();
            let flags = folder.edit(&with_players("'Ann', 'Bob', 'Cy'"));
            let mut hall = folder.open(flags).unwrap().hall;
            hall.play(balls).unwrap();
            let flags = folder.edit(&with_players(names));
            assert!(!hall.follow_programme());
            let refusal = &hall.programme_error().unwrap().0;
            assert!(
                refusal.contains(cause) && refusal.contains("did not come"),
                "{refusal}"
            );
            assert_eq!(
                hall.state().holder_called("Cy"),
                Ok(Some(crate::hall::holders::Holder::Book(3)))
            );
            drop(hall);
            assert!(folder.refusal(flags).contains(cause));
        }
    }
}

#[test]
fn a_name_cannot_be_moved_by_taking_it_out_and_putting_it_back() {
    let folder = Folder::new();
    let everyone = with_players("'Ann', 'Bob', 'Cy', 'Di'");
    let mut hall = folder.open(folder.edit(&everyone)).unwrap().hall;
    hall.play(&[Hand(4)]).unwrap();
    let flags = folder.edit(&with_players("'Ann', 'Bob'"));
    assert!(hall.follow_programme());
    drop(hall);
    let mut hall = folder.open(flags).unwrap().hall;
    folder.edit(&with_players("'Ann', 'Bob', 'Di'"));
    assert!(!hall.follow_programme());
    let refusal = &hall.programme_error().unwrap().0;
    assert!(refusal.contains("Di has book 4, and would move to book 3"));
    folder.edit(&everyone);
    assert!(hall.follow_programme());
}

#[test]
fn a_record_in_which_an_edit_moved_a_name_still_opens() {
    let folder = Folder::new();
    let mut hall = folder
        .open(folder.edit(&with_players("'Ann', 'Bob'")))
        .unwrap()
        .hall;
    hall.play(&[Hand(4)]).unwrap();
    let moved = programme::read(&with_players("'Bob'")).unwrap();
    hall.change_night(NightEvent::Programme(moved)).unwrap();
    drop(hall);
    assert_eq!(night(&folder.hall()).programme().players(), ["Bob"]);
    let longer = programme::read(&with_players("'Bob', 'Cy'")).unwrap();
    assert_eq!(night(&folder.hall()).check_edit(&longer), Ok(()));
}

#[test]
fn a_name_added_at_the_end_puts_its_book_in_play_and_no_other() {
    let folder = Folder::new();
    let mut hall = folder
        .open(folder.edit(&with_players("'Ann', 'Bob', 'Cy'")))
        .unwrap()
        .hall;
    hall.play(&[sold(7, "1, 3"), Hand(4)]).unwrap();
    folder.edit(&with_players("'Anne', 'Bob', 'Cy', 'Di'"));
    assert!(hall.follow_programme());
    let books = |hall: &Hall| Vec::from_iter(hall.game().in_play().unwrap().strips().iter());
    assert_eq!(books(&hall), [1, 3, 4]);
    go_on(&mut hall);
    assert_eq!(books(&hall), [1, 3, 4]);
}

#[test]
fn the_reports_give_each_winners_share_and_the_numbers_that_were_read_back() {
    let folder = Folder::holding(include_bytes!(
        "../../../../../tests/saves/night-version-3.jsonl"
    ));
    let csv = folder.report(report::Format::Csv);
    let endings = [
        ",shared_by,game_name,numbers,share,total",
        ",2,,,£5,£5",
        ",2,,4 26 36 53 82,£5,",
    ];
    assert_eq!(csv.lines().count(), 3);
    assert!(
        csv.lines()
            .zip(endings)
            .all(|(line, end)| line.ends_with(end)),
        "{csv}"
    );
    let told = "Winner: one line, checked by numbers, at call 5, worth £10, shared by 2\nRead back: 4 26 36 53 82\n";
    assert!(folder.report(report::Format::Text).contains(told));
    let json: serde_json::Value =
        serde_json::from_str(&folder.report(report::Format::Json)).unwrap();
    assert_eq!(
        json["games"][0]["prizes"][0]["winners"][1]["numbers"],
        serde_json::json!(TOP)
    );
}

#[test]
fn a_name_is_found_without_its_accents_or_its_punctuation() {
    let names = r#"'Zoë', "Pat O'Brien", 'Renée', 'Renee', 'Łukasz', 'D’Arcy', 'राम', 'रीमा'"#;
    let folder = Folder::new();
    let hall = folder.open(folder.edit(&with_players(names))).unwrap().hall;
    for (typed, book) in [
        ("zoe", 1),
        ("ZOË", 1),
        ("brien", 2),
        ("obrien", 2),
        ("o'b", 2),
        ("pat o brien", 2),
        ("renée", 3),
        ("renee", 4),
        ("luk", 5),
        ("d'arcy", 6),
        ("राम", 7),
        ("री", 8),
    ] {
        assert_eq!(
            hall.state().holder_called(typed),
            Ok(Some(crate::hall::holders::Holder::Book(book))),
            "{typed}"
        );
    }
    assert!(
        hall.state()
            .holder_called("ren")
            .unwrap_err()
            .0
            .contains("may be Renée book 3 or Renee")
    );
}

#[test]
fn no_edit_ends_a_night() {
    let folder = Folder::new();
    let mut hall = folder
        .open(folder.edit(&"[[game]]\n".repeat(3)))
        .unwrap()
        .hall;
    hall.play(&[Hand(4)]).unwrap();
    hall.change_night(NightEvent::GoTo(1)).unwrap();
    folder.edit("[[game]]");
    assert!(!hall.follow_programme() && hall.state().is_under_way());
    assert!(
        hall.programme_error()
            .unwrap()
            .0
            .contains("the hall is at game 2")
    );
    folder.edit(&"[[game]]\n".repeat(2));
    assert!(hall.follow_programme());
}

#[test]
fn each_named_winner_has_a_total_of_each_unit() {
    let folder = Folder::new();
    let worths = ["£10", "£2.50", "50p", "A ham", "£100"];
    let games = worths.map(|worth| format!("[[game]]\nprizes = 'line'\nworth = '{worth}'\n"));
    let mut hall = folder.open(folder.edit(&games.concat())).unwrap().hall;
    let winners = [
        &["Ann", "Bob", ""][..],
        &["ann"],
        &["Ann"],
        &["Bob", "Ann"],
        &["Bob"],
    ];
    for (game, names) in winners.into_iter().enumerate() {
        hall.change_night(NightEvent::GoTo(game)).unwrap();
        hall.play(&TOP.map(Hand)).unwrap();
        for (award, &name) in names.iter().enumerate() {
            hall.play(&[Award(LINE, None), GameEvent::Name(award, name.to_owned())])
                .unwrap();
        }
    }
    hall.change_night(NightEvent::Replay(4)).unwrap();

    let (ann, bob) = (
        "£5.83 + 50p + A ham (shared by 2)",
        "£3.33 + A ham (shared by 2)",
    );
    let text = folder.report(report::Format::Text);
    assert!(
        text.ends_with(&format!(
            "\n\nTotal for Ann: {ann}\nTotal for Bob: {bob}\nPaid in all: £12.49 + 50p\n"
        )),
        "{text}"
    );
    let csv = folder.report(report::Format::Csv);
    let last_column = Vec::from_iter(csv.lines().map(|line| line.rsplit(',').next().unwrap()));
    assert_eq!(last_column, ["total", ann, bob, "", "", "", "", "", "", ""]);
    let json: serde_json::Value =
        serde_json::from_str(&folder.report(report::Format::Json)).unwrap();
    assert_eq!(
        json["totals"][1],
        serde_json::json!({"name": "Bob", "total": bob})
    );
}

#[test]
fn a_worth_is_put_right_after_the_first_ball_and_the_record_says_so() {
    let folder = Folder::new();
    let mut hall = folder.night();
    hall.play(&TOP.map(Hand)).unwrap();
    hall.play(&[Award(LINE, Some(id(1, 1)))]).unwrap();
    let worth = |prizes, worth: &str| {
        let prizes = PrizeList::parse(prizes, HallRules::Ninety).unwrap();
        NightEvent::Prizes(prizes.worth(&[worth.to_owned()]).unwrap())
    };
    assert!(hall.change_night(worth("house", "£1")).is_err());
    hall.change_night(worth("line", "£1")).unwrap();
    go_on(&mut hall);
    // An edit of another game leaves the correction alone.
    for edit in [
        PROGRAMME.replace("corners", "kite"),
        PROGRAMME.replace("£10", "£15"),
    ] {
        folder.edit(&edit);
        assert!(hall.follow_programme());
    }
    let told = "Corrected: the worth of one line from £10 to £1 at call 5\n\
        Corrected: the worth of one line from £1 to £15 at call 5\n\
        Winner: one line, ticket 000007-001-1-70, at call 5, worth £15\n";
    assert!(folder.report(report::Format::Text).contains(told));
    let json: serde_json::Value =
        serde_json::from_str(&folder.report(report::Format::Json)).unwrap();
    assert_eq!(
        json["games"][0]["corrections"][0],
        serde_json::json!({"kind": "worth", "prize": "line", "from": "£10", "to": "£1", "call": 5})
    );
}

#[test]
fn a_version_4_night_keeps_its_tie_and_its_corrected_worth() {
    let folder = Folder::holding(include_bytes!(
        "../../../../../tests/saves/night-version-4.jsonl"
    ));
    let report = folder.report(report::Format::Text);
    for told in [
        "Corrected: the worth of one line from 50p to 60p at call 6\n",
        "Winner: one line, ticket 000007-001-1-70, at call 5, worth 60p, shared by 2, won by Ann\n",
        "Total for Ann: 30p\n",
        "Winner: full house, ticket 0900000007-001-1-78, at call 20, worth £10, won by Di\n",
    ] {
        assert!(report.contains(told), "{report}");
    }
}
