use super::*;
use crate::hall::report::Format::{Csv, Json, Text};

#[test]
fn a_version_1_save_opens_and_goes_on() {
    let folder = Folder::holding(VERSION_1);
    let Opened {
        mut hall, notice, ..
    } = folder.open(HallFlags::default()).unwrap();
    assert_eq!(notice, "Resumed after 7 balls, paused.");
    assert_eq!(hall.game().calls(), [4, 26, 36, 53, 90, 82, 1]);
    assert_eq!(
        (hall.game().in_play().cloned(), draw(&mut hall)),
        (Some(strips(1, 5)), 45)
    );
    assert_eq!(hall.game().times(), None, "its first ball has no time");
}

#[test]
fn every_save_is_upgraded_by_its_first_write_and_keeps_its_meaning() {
    let saves = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves")).unwrap();
    let mut records = Vec::from_iter(saves.map(|save| save.unwrap().path()));
    records.retain(|path| path.extension().unwrap() == "jsonl");
    assert!(records.len() >= 11);
    for sample in records {
        let bytes = fs::read(&sample).unwrap();
        let folder = Folder::holding(&bytes);
        let reports =
            || [Text, Csv, Json].map(|format| report::read(&folder.path(), format).unwrap());
        let (before, mut hall) = (reports(), folder.hall());
        assert_eq!(fs::read(folder.path()).unwrap(), bytes, "{sample:?}");

        // Giving a winner the same name again writes a line, and changes nothing.
        let (win, _, award) = hall.state().wins()[0];
        let naming = hall.state().naming(win, &award.name);
        hall.apply(naming).unwrap();
        hall.save();
        let latest = match hall.state().night() {
            None => r#"{"format":"bingo-hall","version":6}"#,
            Some(_) => r#"{"format":"bingo-night","version":5}"#,
        };
        assert!(
            fs::read_to_string(folder.path())
                .unwrap()
                .starts_with(latest)
        );
        assert_eq!(reports(), before, "{sample:?}");
    }
}

#[test]
fn an_upgraded_game_takes_the_events_that_its_first_version_lacked() {
    let folder = Folder::holding(VERSION_1);
    let mut hall = folder.hall();
    let (name, insert) = (
        GameEvent::Name(0, "Ann".to_owned()),
        GameEvent::Insert { ball: 2, before: 6 },
    );
    hall.play(&[
        name,
        Hand(5),
        GameEvent::Correct(5, 6),
        insert,
        InPlay(strips(1, 1)),
    ])
    .unwrap();
    let game = saved_game(&fs::read(folder.path()).unwrap());
    assert_eq!(game.calls(), [4, 26, 36, 53, 90, 82, 1, 2, 6]);
    assert_eq!(game.awards()[0].name, "Ann");
}

#[test]
fn a_version_1_take_back_keeps_its_meaning() {
    // The host gave two lines again, after the take-back had withdrawn them.
    let folder = Folder::holding(include_bytes!(
        "../../../../../tests/saves/version-1-award-given-again.jsonl"
    ));
    let report = report::read(&folder.path(), report::Format::Text)
        .unwrap()
        .0;
    assert!(
        report.contains(
            "Withdrawn: two lines, ticket 000007-001-2-67, at call 15, late from call 10\n"
        )
    );
    assert!(
        report
            .contains("Winner: two lines, ticket 000007-001-2-67, at call 14, late from call 10\n")
    );
}

#[test]
fn a_version_2_save_differs_from_todays_only_in_its_first_line() {
    let folder = Folder::new();
    let mut hall = folder
        .open(HallFlags {
            series: Seed::new(7).ok(),
            count: Some(2),
            ..HallFlags::default()
        })
        .unwrap()
        .hall;
    hall.play(&[15, 31, 51, 71, 81, 8, 17, 27, 42, 54].map(Draw))
        .unwrap();
    hall.play(&TOP.map(Hand)).unwrap();
    let awards = [(LINE, 1), (TWO_LINES, 2), (LINE, 2)];
    hall.play(&awards.map(|(prize, place)| Award(prize, Some(id(1, place)))))
        .unwrap();
    hall.play(&[
        TakeBack(82),
        InPlay(strips(1, 5)),
        Award(HOUSE, None),
        GameEvent::Withdraw,
        GameEvent::Name(0, "Zoë".to_owned()),
        InPlay(
            in_play::InPlay::new(Seed::new(7).unwrap(), Runs::parse("1-5, 9").unwrap()).unwrap(),
        ),
    ])
    .unwrap();
    let today = str::from_utf8(VERSION_2)
        .unwrap()
        .replace(r#""version":2"#, r#""version":6"#);
    assert_eq!(fs::read_to_string(folder.path()).unwrap(), today);
    let old = saved_game(VERSION_2);
    assert_eq!(
        (
            old.calls(),
            old.awards(),
            old.corrections(),
            old.setup_now()
        ),
        (
            hall.game().calls(),
            hall.game().awards(),
            hall.game().corrections(),
            hall.game().setup_now()
        )
    );
}

#[test]
fn a_saved_prize_keeps_its_own_picture_whatever_the_catalogue_says() {
    // Its two prizes are called corners, but take the first two cells of the top row.
    let folder = Folder::holding(include_bytes!(
        "../../../../../tests/saves/version-2-75-ball.jsonl"
    ));
    let report = report::read(&folder.path(), report::Format::Text)
        .unwrap()
        .0;
    assert!(report.starts_with("Calls: 3 21 4\nWinner: corners, ticket 000007-001-A-12, at call 2\nWinner: second corners, checked by eye, at call 3\n"), "{report}");
    assert!(folder.hall().game().skips_columns());
}

#[test]
fn a_game_of_a_host_s_own_prizes_opens_as_it_was_left() {
    let folder = Folder::new();
    let flags = HallFlags {
        series: Seed::new(7).ok(),
        rules: Some(HallRules::SeventyFive),
        prizes: Some("Mum's \"cup\"=xx:anywhere+line,house,house".to_owned()),
        ..HallFlags::default()
    };
    let mut hall = folder.open(flags.clone()).unwrap().hall;
    let card = HallRules::SeventyFive.id(Seed::new(7).unwrap(), 1, 1);
    hall.play(&[Hand(3), Hand(21), Award(PrizeIndex::at(0), card)])
        .unwrap();
    let game = hall.game().clone();
    drop(hall);
    assert_eq!(*folder.open(flags).unwrap().hall.game(), game);
}

#[test]
fn only_a_command_with_the_seed_starts_a_rehearsal() {
    let real = HallFlags {
        series: Seed::new(9).ok(),
        ..HallFlags::default()
    };
    let rehearsal = HallFlags {
        seed: Seed::new(7).ok(),
        ..real.clone()
    };
    for (events, flags) in [
        (&[][..], real.clone()),
        (&[], HallFlags::default()),
        (&[Draw(68), TakeBack(68)], real.clone()),
    ] {
        let folder = Folder::new();
        folder
            .open(rehearsal.clone())
            .unwrap()
            .hall
            .play(events)
            .unwrap();
        let hall = folder.open(flags).unwrap().hall;
        let setup = hall.game().setup_now();
        assert_eq!(
            (setup.seed, setup.tickets.map(|tickets| tickets.series())),
            (None, real.series)
        );
        assert_eq!(hall.game().ever_drawn(), [0; 0]);
    }
}

#[test]
fn the_usual_count_stops_at_the_end_of_the_series() {
    let hall = Folder::new()
        .open(HallFlags {
            start: Some(9_999_999),
            ..HallFlags::default()
        })
        .unwrap()
        .hall;
    assert_eq!(
        hall.game()
            .in_play()
            .map(|tickets| tickets.strips().count()),
        Some(2)
    );
}

#[cfg(unix)]
#[test]
fn a_pipe_in_place_of_the_save_is_a_failure_and_no_hang() {
    let folder = Folder::holding(VERSION_1);
    let mut hall = folder.hall();
    fs::remove_file(folder.path()).unwrap();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(folder.path())
            .status()
            .unwrap()
            .success()
    );
    draw(&mut hall);
    assert!(
        hall.save_error()
            .unwrap()
            .to_string()
            .contains("not a file")
    );
}

#[test]
fn what_a_kill_leaves_of_a_kept_game_is_used_again() {
    let folder = Folder::holding(VERSION_1);
    let kept = folder.0.path().join("night-1.jsonl");
    fs::write(&kept, "").unwrap();
    folder
        .hall()
        .start_next(HallSetup::Game(GameSetup::default()))
        .unwrap();
    assert_eq!(fs::read(kept).unwrap(), VERSION_1);
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2);
}

#[test]
fn balls_taken_back_come_out_in_the_same_order_after_a_restart() {
    let folder = Folder::new();
    let mut hall = folder.hall();
    let drawn: Vec<u8> = (0..8).map(|_| draw(&mut hall)).collect();
    hall.play(&[Award(LINE, None)]).unwrap();
    hall.play(&Vec::from_iter(
        drawn.iter().rev().map(|&ball| TakeBack(ball)),
    ))
    .unwrap();
    drop(hall);

    let mut hall = folder.hall();
    assert!(hall.game().awards().is_empty());
    let mut all: Vec<u8> = (0..90).map(|_| draw(&mut hall)).collect();
    assert_eq!(all[..8], drawn);
    all.sort_unstable();
    assert_eq!((all, hall.next_ball()), (Vec::from_iter(1..=90), None));
}

#[test]
fn a_save_cut_at_any_byte_keeps_its_whole_lines_and_plays_on() {
    // How many balls are out, indexed by the number of lines that have been read.
    const CALLS: [usize; 20] = [0, 0, 0, 1, 2, 3, 4, 5, 5, 4, 5, 6, 7, 7, 7, 7, 8, 7, 7, 7];
    let folder = Folder::new();
    for cut in 0..VERSION_1.len() {
        let lines = VERSION_1[..=cut]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        let is_clean =
            cut == 0 || VERSION_1[cut - 1] == b'\n' || VERSION_1[cut] == b'\n' && lines > 1;
        fs::write(folder.path(), &VERSION_1[..cut]).unwrap();
        let Opened {
            mut hall, notice, ..
        } = folder.open(HallFlags::default()).unwrap();
        assert_eq!(
            (hall.game().calls().len(), notice.contains("torn")),
            (CALLS[lines], !is_clean),
            "cut at {cut}"
        );
        draw(&mut hall);
        let saved = record::read(&fs::read(folder.path()).unwrap()).unwrap();
        assert_eq!(
            (saved.state.unwrap().0.game(), saved.torn),
            (hall.game(), 0),
            "cut at {cut}"
        );
    }
}

#[test]
fn zeros_left_by_a_power_cut_are_a_torn_write() {
    let saved = record::read(&[VERSION_1, &[0; 45]].concat()).unwrap();
    assert_eq!(
        (saved.torn, saved.state.unwrap().1.bytes()),
        (45, VERSION_1)
    );

    let much = [VERSION_1, &[0; 2_000]].concat();
    let folder = Folder::holding(&much);
    assert!(
        folder
            .open(HallFlags::default())
            .unwrap()
            .notice
            .contains("2,000 bytes are torn")
    );
    assert_eq!(
        fs::read(folder.0.path().join("night-1.jsonl")).unwrap(),
        much
    );
}

#[test]
fn any_changed_byte_or_lost_line_is_refused() {
    for at in 0..VERSION_1.len() - 1 {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] ^= 1;
        assert!(record::read(&bytes).is_err(), "byte {at}");
    }
    let lines: Vec<&[u8]> = VERSION_1.split_inclusive(|&byte| byte == b'\n').collect();
    for lost in 0..lines.len() - 1 {
        assert!(
            record::read(&[&lines[..lost], &lines[lost + 1..]].concat().concat()).is_err(),
            "line {lost}"
        );
    }
}

#[test]
fn what_an_editor_adds_is_no_damage() {
    let text = str::from_utf8(VERSION_1).unwrap();
    let game = |text: &str| saved_game(text.as_bytes());
    assert_eq!(
        game(&format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"))),
        game(text)
    );
}

#[test]
fn a_file_that_is_not_ours_to_write_is_never_overwritten() {
    let text = str::from_utf8(VERSION_1).unwrap();
    for (bytes, cause) in [
        (text.replace(":26", ":27"), "line 4 is damaged"),
        (
            text.replace("\"version\":1", "\"version\":7"),
            "from a later version",
        ),
        ("milk, eggs".to_owned(), "not a saved bingo game"),
        (
            "{\"format\":\"other\",\"version\":1}\n".to_owned(),
            "not a saved bingo game",
        ),
    ] {
        for new in [false, true] {
            let refusal = Folder::holding(bytes.as_bytes()).refusal(HallFlags {
                new,
                ..HallFlags::default()
            });
            assert!(
                refusal.contains(cause) && refusal.contains("--save"),
                "{refusal}"
            );
        }
    }
}

#[test]
fn flags_resume_a_game_that_they_suit_and_are_refused_otherwise() {
    let folder = Folder::holding(VERSION_1);
    for count in [None, Some(2), Some(5)] {
        let opened = folder
            .open(HallFlags {
                series: Seed::new(7).ok(),
                count,
                ..HallFlags::default()
            })
            .unwrap();
        assert_eq!(
            (opened.hall.game().calls().len(), opened.proposed),
            (7, None)
        );
    }
    for flags in [
        HallFlags {
            series: Seed::new(8).ok(),
            ..HallFlags::default()
        },
        HallFlags {
            start: Some(2),
            ..HallFlags::default()
        },
        HallFlags {
            count: Some(3),
            ..HallFlags::default()
        },
        HallFlags {
            prizes: Some("tambola".to_owned()),
            ..HallFlags::default()
        },
        HallFlags {
            seed: Seed::new(1).ok(),
            ..HallFlags::default()
        },
    ] {
        assert!(folder.refusal(flags).contains("--new"));
    }
}

#[test]
fn the_next_game_is_on_the_same_tickets_and_keeps_the_last() {
    let folder = Folder::holding(VERSION_1);
    let Opened {
        mut hall, proposed, ..
    } = folder
        .open(HallFlags {
            new: true,
            ..HallFlags::default()
        })
        .unwrap();
    assert_eq!(
        fs::read(folder.path()).unwrap(),
        VERSION_1,
        "nothing changes until the host agrees"
    );

    let taken = folder.0.path().join("night-1.jsonl");
    fs::write(&taken, "someone's").unwrap();
    assert!(
        hall.start_next(proposed.unwrap())
            .unwrap()
            .contains("night-2.jsonl")
    );
    assert_eq!(
        fs::read(folder.0.path().join("night-2.jsonl")).unwrap(),
        VERSION_1
    );
    assert_eq!(fs::read(taken).unwrap(), b"someone's");
    let saved = record::read(&fs::read(folder.path()).unwrap())
        .unwrap()
        .state
        .unwrap()
        .0
        .game()
        .clone();
    assert_eq!(
        (saved.in_play().cloned(), saved.has_begun()),
        (Some(strips(1, 5)), false)
    );
    assert!(
        HallFlags {
            count: Some(2),
            ..HallFlags::default()
        }
        .agree_with(&saved),
        "the first command still resumes it"
    );
}

#[test]
fn a_second_copy_is_refused_but_a_report_is_not() {
    let folder = Folder::holding(VERSION_1);
    let _first = folder.hall();
    assert!(
        folder
            .refusal(HallFlags::default())
            .contains("in use by another")
    );
    assert!(
        report::read(&folder.path(), report::Format::Text)
            .unwrap()
            .0
            .starts_with("Calls: 4 26 36 53 90 82 1\n")
    );
}

#[test]
fn play_goes_on_while_saving_fails_and_the_disk_catches_up() {
    let folder = Folder::holding(VERSION_1);
    let mut hall = folder.hall();
    // Moved and not removed, since some file systems keep an open file's name taken.
    fs::rename(folder.path(), folder.0.path().join("away")).unwrap();
    fs::create_dir(folder.path()).unwrap();
    assert_eq!(draw(&mut hall), 45);
    hall.start_next(HallSetup::Game(GameSetup::default()))
        .unwrap();
    assert!(hall.has_unsaved_play(), "the last game is not kept yet");
    let ball = draw(&mut hall);
    assert!(hall.save_error().is_some());

    fs::remove_dir(folder.path()).unwrap();
    hall.save();
    assert!(hall.save_error().is_none());
    assert!(
        report::read(&folder.path(), report::Format::Text)
            .unwrap()
            .0
            .starts_with(&format!("Calls: {ball}\n"))
    );
    assert!(
        report::read(&folder.0.path().join("night-1.jsonl"), report::Format::Text)
            .unwrap()
            .0
            .starts_with("Calls: 4 26 36 53 90 82 1 45\n")
    );
}

#[test]
fn a_file_swapped_for_a_copy_is_taken_up() {
    let folder = Folder::holding(VERSION_1);
    let (mut hall, away) = (folder.hall(), folder.0.path().join("away"));
    fs::rename(folder.path(), away).unwrap();
    fs::write(folder.path(), VERSION_1).unwrap();
    draw(&mut hall);
    assert!(
        report::read(&folder.path(), report::Format::Text)
            .unwrap()
            .0
            .starts_with("Calls: 4 26 36 53 90 82 1 45\n")
    );
    assert!(folder.refusal(HallFlags::default()).contains("in use"));
}

#[test]
fn a_file_that_is_written_over_is_left_alone() {
    let folder = Folder::holding(VERSION_1);
    let mut hall = folder.hall();
    fs::write(folder.path(), "milk").unwrap();
    draw(&mut hall);
    assert!(
        hall.save_error()
            .unwrap()
            .to_string()
            .contains("move it away")
    );
    assert_eq!(fs::read(folder.path()).unwrap(), b"milk");
}

#[test]
fn a_version_3_save_opens_whole() {
    let game = saved_game(include_bytes!("../../../../../tests/saves/version-3.jsonl"));
    let award = &game.awards()[0];
    assert_eq!(game.calls(), [1, 15, 61, 75, 30]);
    assert_eq!(
        (award.numbers.to_string(), award.call, award.rests_on),
        ("1 15 61 75".to_owned(), 5, 4)
    );
}

#[test]
fn a_version_5_save_keeps_its_strict_take_back() {
    let game = saved_game(include_bytes!("../../../../../tests/saves/version-5.jsonl"));
    let told = Vec::from_iter(game.awards().iter().map(|award| game.describe(award)));
    assert_eq!(game.corrections().len(), 3, "a ball and two awards");
    assert_eq!(
        told[1],
        "two lines, ticket 000007-001-2-67, at call 14, late from call 10, won by Ann"
    );
}
