//! Long runs of whatever a user might do, through the whole app.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::*;
use crate::duel::memory;
use crate::hall::record;
use crate::testing::seeded;

#[derive(Clone, Debug)]
enum Step {
    Key(KeyCode),
    Ctrl(char),
    /// Keys that get somewhere, since chance alone rarely would.
    Phrase(&'static str),
    Paste(String),
    Click(u16, u16),
    Wheel(isize),
    Resize(u16, u16),
    Wait(u64),
}

fn step() -> impl Strategy<Value = Step> {
    use KeyCode::{
        BackTab, Backspace, Delete, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right,
        Tab, Up,
    };
    let special = [
        Enter,
        Enter,
        Enter,
        Esc,
        Tab,
        BackTab,
        Backspace,
        Delete,
        Left,
        Right,
        Up,
        Down,
        Home,
        End,
        PageUp,
        PageDown,
        F(1),
    ];
    let phrases = [
        "r\nr\n",
        "\x1b\x1b\n",
        "\x1b\x1b7",
        "\x1b\x1b8",
        "\x1b\x1b0",
        "\x1b\x1b5",
        "c001170\n",
        "e\n",
        "\tw→\n",
        "n→\n\n",
        "f\n",
        "17 ",
        "17\n23\n29\n",
        "o1\n",
        "o2\t→\n",
        "o\t→\t→\n",
        "r\nr\n",
        "wa d sd\n←\n",
        "←\n→\n←\n→\n",
        "          ",
    ];
    let paste = prop_oneof![
        Just(RISING.to_owned()),
        Just("000007-003-1-10".to_owned()),
        "[0-9 ,\n]{0,80}",
        ".{0,200}"
    ];
    prop_oneof![
        30 => select(Vec::from_iter("0123456789    ,+-?/.abcdefghijklmnopqrstuvwxyé山\u{301}".chars())).prop_map(|c| Step::Key(KeyCode::Char(c))),
        20 => select(special.to_vec()).prop_map(Step::Key),
        1 => select(vec!['a', 'u', 'w', 'z']).prop_map(Step::Ctrl),
        14 => select(phrases.to_vec()).prop_map(Step::Phrase),
        6 => (0..80_u16, 0..23_u16).prop_map(|(x, y)| Step::Click(x, y)),
        2 => select(vec![-1, 1]).prop_map(Step::Wheel),
        4 => paste.prop_map(Step::Paste),
        2 => (80..210_u16, 24..60_u16).prop_map(|(width, height)| Step::Resize(width, height)),
        1 => (1..80_u16, 1..24_u16).prop_map(|(width, height)| Step::Resize(width, height)),
        8 => Just(Step::Resize(80, 24)),
        6 => (0..8_000_u64).prop_map(Step::Wait),
    ]
}

/// The number that stands right before `after` on the screen.
fn number_before(screen: &str, after: &str) -> Option<usize> {
    screen.split_once(after)?.0.rsplit(' ').next()?.parse().ok()
}

/// Returns whether the table was there to check.
fn check_the_duel(player: &Player, screen: &str) -> bool {
    // At this size the cards are text, and each ball that was called is bold on the board.
    let (
        Some(draws),
        Size {
            width: 80,
            height: 24,
        },
        false,
    ) = (
        number_before(screen, " of 31"),
        player.app.cx.size,
        [
            "wins the match",
            "Paused",
            "Starting in",
            "Esc close",
            "Esc cancel",
        ]
        .iter()
        .any(|words| screen.contains(words)),
    )
    else {
        return false;
    };
    let (buffer, round) = (player.buffer(), player.table().round.as_ref().unwrap());
    // The board gives its place to how to play, and then to the banner.
    let has_board = draws > 1 && !screen.contains(" ball: ");
    let is_lit = |ball: u16| {
        if !has_board {
            return round.called().contains(ball as u8);
        }
        buffer[(9 + (ball - 10) % 16 * 4, 17 + (ball - 10) / 16)]
            .modifier
            .contains(ratatui::style::Modifier::BOLD)
    };
    assert_eq!(
        (10..=40).filter(|&ball| is_lit(ball)).count(),
        draws,
        "{screen}"
    );

    let way = player.table().options.way;
    let top = if screen.contains(" ball: ") { 2 } else { 5 };
    let mut has_winner = false;
    // Each card's first column of digits, less one, and the width from one cell to the next.
    let cards: &[_] = if screen.contains("card hidden") {
        &[(3, 7)]
    } else {
        &[(2, 5), (54, 5)]
    };
    for (left, pitch) in cards {
        let cell =
            |row: u16, column: u16, x: u16| &buffer[(left + column * pitch + x, top + row * 2)];
        let is_marked = |row, column| {
            cell(row, column, 1)
                .modifier
                .contains(ratatui::style::Modifier::REVERSED)
        };
        let cells = || (0..5).flat_map(|row| (0..5).map(move |column| (row, column)));
        for (row, column) in
            cells().filter(|&(row, column)| way != Way::Race && !is_marked(row, column))
        {
            let face = [1, 2].map(|x| cell(row, column, x).symbol()).concat();
            assert!(!is_lit(face.parse().unwrap()), "{screen}");
        }
        let is_whole = |pattern: &bingo::Pattern| {
            cells().all(|(row, column)| {
                !pattern.covers(row.into(), column.into()) || is_marked(row, column)
            })
        };
        has_winner |= match way {
            Way::FiveLines => crate::duel::board::lines().filter(is_whole).count() >= 5,
            // A frozen racer's cursor is filled too.
            _ => {
                bingo::Pattern::all().any(|pattern| is_whole(&pattern))
                    && !screen.contains("Frozen")
            }
        };
    }
    let has_verdict = screen.contains("Winning ball");
    assert_eq!(has_winner, has_verdict, "{screen}");
    true
}

/// The saved file replays under the game's rules, and has the ball that is on screen.
/// Returns whether there was one.
fn check_the_hall(player: &Player, screen: &str) -> bool {
    let saved = record::read(&std::fs::read(player.saved()).unwrap()).unwrap();
    let (state, _) = saved.state.unwrap();
    let game = state.game();
    assert_eq!(saved.torn, 0);
    let shown = number_before(screen, " of 90").filter(|_| screen.contains("Space draw"));
    assert!(
        shown.is_none_or(|shown| shown == game.calls().len()),
        "{screen}"
    );
    shown.is_some_and(|shown| shown > 0)
}

/// How many screens of each kind the monkey has reached.
#[derive(Debug, Default)]
struct Seen {
    tables: Cell<u32>,
    boards: Cell<u32>,
    races: Cell<u32>,
    offers: Cell<u32>,
    summaries: Cell<u32>,
    calls: Cell<u32>,
}

fn count(counter: &Cell<u32>, is_seen: bool) {
    counter.update(|count| count + u32::from(is_seen));
}

/// Takes the `steps`, and has `check` look at the screen after each.
fn run(player: &mut Player, steps: Vec<Step>, check: impl Fn(&Player, &str)) {
    let mut may_print = false;
    for step in steps {
        match step {
            // A print would write a file wherever the monkey had typed.
            Step::Key(KeyCode::Enter) | Step::Phrase(_) if may_print => player.keys("\x1b"),
            Step::Key(code) => player.press(code),
            Step::Ctrl(c) => player.ctrl(c),
            // A prompt takes every character, so it would swallow most of a run.
            Step::Phrase(keys) if player.shows("Esc cancel") => player.keys("\x1b").keys(keys),
            // The hall asks before it lets Esc lead to another view.
            Step::Phrase(keys) if keys.starts_with('\x1b') && player.shows("c claim") => {
                player.keys("\x1b→\n").keys(keys)
            }
            // An award by eye is asked about or refused, and either way the box must close again.
            Step::Phrase("e\n") if player.shows("c claim") => player.keys("e\n→\nc\x1b"),
            Step::Phrase(keys) => player.keys(keys),
            Step::Click(x, y) => player.send(Input::Click((x, y).into())),
            Step::Wheel(step) => player.send(Input::Wheel(step)),
            Step::Paste(text) => player.paste(&text),
            Step::Resize(width, height) => player.resize(width, height),
            Step::Wait(milliseconds) => player.wait(milliseconds),
        };
        let screen = player.screen();
        may_print = screen.contains("· Strips") && screen.contains("╭ Help")
            || screen.contains("Tickets a page")
            || screen.contains("Quit?");
        assert!(!screen.contains(|c: char| c.is_control() && c != '\n'));
        check(player, &screen);
    }
}

#[test]
fn nothing_panics_and_the_games_stay_sound() {
    let seen = Seen::default();
    let runs = (prop::collection::vec(step(), 400), any::<bool>());
    let outcome = TestRunner::new(seeded(24)).run(&runs, |(steps, motion)| {
        let duel = Some(DuelSetup::blank(Dealer::new(Some(seed(7)), None).unwrap()));
        let flags = HallFlags {
            series: Some(seed(7)),
            seed: Some(seed(7)),
            ..HallFlags::default()
        };
        let mut player = Player::new(
            Start {
                duel,
                ..Start::default()
            },
            flags,
        );
        player.app.cx.theme.motion = motion;
        run(&mut player, steps, |player, screen| {
            count(&seen.tables, check_the_duel(player, screen));
            count(&seen.boards, check_the_hall(player, screen));
        });
        Ok(())
    });
    outcome.unwrap();
    assert!(
        seen.tables.get() > 100 && seen.boards.get() > 100,
        "{seen:?}"
    );
}

/// The monkey stays in the duel. Whatever it has done there must read back as it was written.
#[test]
fn matches_races_and_the_computer_stay_sound_and_can_be_remembered() {
    let seen = Seen::default();
    let levels = select(vec![None, Some(Level::Easy), Some(Level::Hard)]);
    let runs = (
        prop::collection::vec(step(), 300),
        1..3_u32,
        select(Way::ALL.to_vec()),
        levels,
    );
    let outcome = TestRunner::new(seeded(20)).run(&runs, |(mut steps, wins, way, computer)| {
        steps.retain(|step| !matches!(step, Step::Phrase(keys) if keys.starts_with('\x1b')));
        let mut setup = DuelSetup::blank(Dealer::new(Some(seed(7)), None).unwrap());
        setup.table.set_options(Options {
            first_to: first_to(wins),
            way,
            opponent: computer.into(),
            ..BY_HAND
        });
        let mut player = Player::at_duel(setup);
        player.keys("r\n");
        for step in steps {
            run(&mut player, vec![step], |player, screen| {
                check_the_duel(player, screen);
                count(&seen.races, screen.contains("Esc pause"));
                count(&seen.offers, screen.contains("Enter pick"));
                count(&seen.calls, screen.contains("called by"));
                count(&seen.summaries, screen.contains("wins the match"));

                let table = Some(
                    player
                        .app
                        .find::<crate::tui::views::duel::DuelView>()
                        .unwrap()
                        .whole_table()
                        .clone(),
                );
                let written = memory::write(&memory::Memory {
                    table,
                    ..Default::default()
                });
                assert_eq!(memory::write(&memory::read(&written).unwrap()), written);
            });
            if player.shows("Seeded card The") {
                player.keys("\x1b\n");
            }
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(
        seen.races.get() > 100
            && seen.offers.get() > 100
            && seen.calls.get() > 100
            && seen.summaries.get() > 10,
        "{seen:?}"
    );
}

/// A monkey sits at each of two computers, and neither leaves the table.
#[test]
fn both_ends_of_a_game_at_two_computers_stay_sound_and_agree() {
    let played = Cell::new(0);
    let ways = select(vec!["o2\n", "o\t→\n", "o\t→→\n", "o\t←\n"]);
    let runs = (ways, prop::collection::vec((any::<bool>(), step()), 250));
    let outcome = TestRunner::new(seeded(8)).run(&runs, |(way, steps)| {
        let mut pair = two_computers::Pair::playing(way);
        for (is_guests, step) in steps {
            let leaves = matches!(&step, Step::Key(KeyCode::Esc | KeyCode::Char('x' | 'X')))
                || matches!(&step, Step::Phrase(keys) if keys.starts_with('\x1b'))
                || matches!(&step, Step::Click(_, y) if *y >= 23);
            let player = if is_guests {
                &mut pair.bob
            } else {
                &mut pair.ann
            };
            run(
                player,
                Vec::from_iter((!leaves).then_some(step)),
                |player, _| {
                    crate::testing::assert_is_legal(player.table());
                },
            );
            std::thread::yield_now();
            pair.ann.listen();
            pair.bob.listen();
        }
        pair.until(|pair| {
            let [ann, bob] = [&pair.ann, &pair.bob].map(Player::table);
            let is_same_game =
                ann.round.is_none() || bob.round.is_none() || pair.balls()[0] == pair.balls()[1];
            is_same_game
                && (&ann.names, &ann.score, ann.options) == (&bob.names, &bob.score, bob.options)
        });
        played.update(|count| count + u32::from(pair.ann.table().has_been_played()));
        Ok(())
    });
    outcome.unwrap();
    assert!(played.get() >= 4, "{played:?}");
}

/// A monkey taps whatever the page offers, and sometimes something that it does not, while another sits at the keyboard.
#[test]
fn a_phone_and_the_terminal_stay_sound_and_agree() {
    let played = Cell::new(0);
    let ways = select(vec!["o2\n", "o\t→\n", "o\t→→\n", "o\t←\n"]);
    let runs = (ways, prop::collection::vec((any::<usize>(), step()), 120));
    let outcome = TestRunner::new(seeded(6)).run(&runs, |(way, steps)| {
        let (mut pair, mut offered) = (phone::WithPhone::playing(way), vec!["{}".to_owned()]);
        for (choice, step) in steps {
            let buttons = pair.bob.listen().buttons();
            offered.extend(
                buttons
                    .get(choice % buttons.len().max(1))
                    .map(|(_, value)| value.clone()),
            );
            // One tap in four is on a button that has long gone.
            let value = if choice % 4 == 0 {
                &offered[choice / 4 % offered.len()]
            } else {
                offered.last().unwrap()
            };
            pair.bob
                .send(&serde_json::json!({ "tap": { "value": value } }));
            let leaves = matches!(&step, Step::Key(KeyCode::Esc))
                || matches!(&step, Step::Phrase(keys) if keys.contains('\x1b'));
            run(
                &mut pair.ann,
                Vec::from_iter((!leaves).then_some(step)),
                |player, _| crate::testing::assert_is_legal(player.table()),
            );
            // Taps that come faster than this are a flood.
            std::thread::sleep(Duration::from_millis(25));
            pair.ann.listen();
        }
        if pair.ann.table().options.has_guest() && !pair.bob.listen().is_closed {
            pair.until(|pair| {
                let [ann, bob] = pair.ann.table().score.wins;
                pair.bob.shows(&format!("You {bob}-{ann} "))
            });
        }
        played.update(|count| count + u32::from(pair.ann.table().has_been_played()));
        Ok(())
    });
    outcome.unwrap();
    assert!(played.get() >= 3, "{played:?}");
}
