use std::fs;

use bingo::{Batch, Prize, Seed, TicketId, Verdict};
use tempfile::TempDir;

use super::game::Event::{Award, Draw, Hand, InPlay, TakeBack};
use super::prizes::PrizeList;
use super::standings::Field;
use super::*;

/// Written by a separate program, from the format's description.
const VERSION_1: &[u8] = include_bytes!("../../tests/saves/version-1.jsonl");

/// The first two rows of series 7, strip 1, ticket 1.
const TOP: [u8; 5] = [4, 26, 36, 53, 82];
const MIDDLE: [u8; 5] = [7, 10, 38, 40, 73];

fn strips(start: u32, count: u32) -> Batch {
    Batch::new(Seed::new(7).unwrap(), start, count).unwrap()
}

fn id(strip: u32, place: u8) -> TicketId {
    TicketId::new(Seed::new(7).unwrap(), strip, place).unwrap()
}

fn game(prizes: PrizeList, calls: &[&[u8]]) -> Game {
    let mut game = Game::new(Setup { prizes, tickets: Some(strips(1, 10)), seed: None });
    calls.concat().into_iter().for_each(|ball| game.apply(Hand(ball)).unwrap());
    game
}

fn refusal(game: &mut Game, event: Event) -> String {
    let before = game.clone();
    let refusal = game.apply(event).unwrap_err().0;
    assert_eq!(*game, before);
    refusal
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn holding(bytes: &[u8]) -> Self {
        let folder = Self::new();
        fs::write(folder.path(), bytes).unwrap();
        folder
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("night.jsonl")
    }

    fn open(&self, wishes: Wishes) -> anyhow::Result<Opened> {
        Hall::open(self.path(), &wishes)
    }

    fn hall(&self) -> Hall {
        self.open(Wishes::default()).unwrap().hall
    }

    fn refusal(&self, wishes: Wishes) -> String {
        let before = fs::read(self.path()).unwrap();
        let refusal = self.open(wishes).err().unwrap().to_string();
        assert_eq!(fs::read(self.path()).unwrap(), before);
        refusal
    }
}

fn draw(hall: &mut Hall) -> u8 {
    let ball = hall.next_ball().unwrap();
    hall.play(&[Draw(ball)]).unwrap();
    ball
}

#[test]
fn a_prize_is_shared_on_its_own_call_and_not_a_call_late() {
    // Strip 3's first ticket has 1 22 51 60 72 on top.
    let mut game = game(PrizeList::Uk, &[&[1, 22, 51, 60, 72], &TOP]);
    assert_eq!(game.open_prizes(), [Prize::Line]);
    game.apply(Award(Prize::Line, Some(id(1, 1)))).unwrap();
    assert_eq!(game.open_prizes(), [Prize::Line, Prize::TwoLines]);
    assert_eq!(game.playing_for(), [Prize::TwoLines]);
    assert!(refusal(&mut game, Award(Prize::Line, Some(id(1, 1)))).contains("already won"));
    assert!(refusal(&mut game, Award(Prize::Line, Some(id(1, 2)))).contains("incomplete"));
    game.clone().apply(Award(Prize::Line, Some(id(3, 1)))).unwrap();

    game.apply(Draw(90)).unwrap();
    assert_eq!(refusal(&mut game, Award(Prize::Line, Some(id(3, 1)))), "one line is not open");
    assert_eq!(refusal(&mut game, Award(Prize::House, None)), "full house is not open");
}

#[test]
fn tambola_has_all_its_prizes_open_at_once() {
    let mut game = game(PrizeList::Tambola, &[&TOP]);
    assert_eq!(game.open_prizes().len(), 6);
    game.apply(Award(Prize::Top, Some(id(1, 1)))).unwrap();
    game.apply(Award(Prize::EarlyFive, Some(id(1, 1)))).unwrap();
    assert_eq!(game.playing_for(), [Prize::Middle, Prize::Bottom, Prize::Corners, Prize::House]);
}

#[test]
fn a_take_back_withdraws_just_the_awards_that_rested_on_the_ball() {
    let mut game = game(PrizeList::Tambola, &[&TOP, &MIDDLE]);
    for prize in [Prize::Top, Prize::Middle] {
        game.apply(Award(prize, Some(id(1, 1)))).unwrap();
    }
    game.apply(Award(Prize::Corners, None)).unwrap();
    game.apply(TakeBack(73)).unwrap();
    let prizes = |awards: &[super::game::Award]| awards.iter().map(|award| award.prize).collect::<Vec<_>>();
    assert_eq!(prizes(game.awards()), [Prize::Top]);
    assert_eq!(prizes(&game.take_backs()[0].withdrawn), [Prize::Middle, Prize::Corners]);
}

#[test]
fn a_uk_stage_falls_with_the_one_before_it() {
    let mut game = game(PrizeList::Uk, &[&TOP, &MIDDLE, &[90]]);
    game.apply(Award(Prize::Line, None)).unwrap();
    game.apply(Award(Prize::TwoLines, Some(id(1, 1)))).unwrap();
    game.apply(TakeBack(90)).unwrap();
    assert_eq!((game.awards(), &game.playing_for()[..]), (&[][..], &[Prize::Line][..]));
}

#[test]
fn each_kind_of_wrong_ticket_has_its_own_message() {
    let mut game = game(PrizeList::Uk, &[]);
    assert_eq!(game.claimant("003 1 10"), Ok(id(3, 1)));
    let refused = |game: &Game, text: &str| game.claimant(text).unwrap_err().0;
    assert!(refused(&game, "000007-003-1-11").contains("is mistyped:"));
    assert!(refused(&game, "003-1-11").contains("mistyped, or from another series"));
    assert!(refused(&game, "482113-003-5-51").contains("is from another series, 482113"));
    assert!(refused(&game, &id(11, 1).to_string()).starts_with("strip 11 is not in play"));

    assert!(refusal(&mut game, InPlay(strips(2, 20))).contains("leaves out"));
    assert!(refusal(&mut game, InPlay(strips(1, 100_001))).contains("100,000 at most"));
    game.apply(InPlay(strips(1, 11))).unwrap();
    assert!(game.claimant(&id(11, 1).short()).is_ok());

    let open = Game::new(Setup::default());
    assert!(open.claimant("482113-003-5-51").is_ok());
    assert!(refused(&open, "003-5-51").contains("lacks its series"));
}

#[test]
fn a_ball_by_hand_is_new_and_in_range() {
    let mut game = game(PrizeList::Uk, &[&TOP]);
    assert_eq!(refusal(&mut game, Hand(26)), "26 was already called, at call 2");
    assert_eq!(refusal(&mut game, Hand(91)), "91 is outside 1-90");
    assert_eq!(refusal(&mut game, Hand(0)), "0 is outside 1-90");
}

#[test]
fn standings_agree_with_judging_every_ticket() {
    let mut hall = Folder::new().open(Wishes { seed: Seed::new(7).ok(), ..Wishes::default() }).unwrap().hall;
    let field = Field::new(strips(1, 10));
    let mut game = game(PrizeList::Uk, &[]);
    let tickets: Vec<TicketId> =
        (1..=10).flat_map(|strip| (1..=6).map(move |place| id(strip, place))).collect();
    while let [prize] = game.playing_for()[..] {
        game.apply(Draw(draw(&mut hall))).unwrap();
        let needed = |id: &TicketId| match prize.judge(&id.ticket(), game.calls()) {
            Verdict::Incomplete { needed, .. } => needed,
            _ => 0,
        };
        let mut ranked = tickets.clone();
        ranked.sort_by_key(needed);
        let standings = field.standings(&game);
        assert_eq!(Vec::from_iter(standings.nearest.iter().map(|near| near.ticket)), ranked[..40]);
        ranked.retain(|id| needed(id) == 0);
        assert_eq!(standings.winners.map(|won| won.tickets).unwrap_or_default(), ranked);
        ranked.into_iter().for_each(|id| game.apply(Award(prize, Some(id))).unwrap());
    }
    assert!(game.is_awarded(Prize::House));
}

#[test]
fn drawing_on_past_a_winner_does_not_hand_the_prize_to_the_next() {
    let game = game(PrizeList::Uk, &[&[1, 22, 51, 60, 72], &TOP]);
    let winners = Field::new(strips(1, 10)).standings(&game).winners.unwrap();
    assert_eq!((winners.tickets, winners.call), (vec![id(3, 1)], 5));
}

#[test]
fn a_version_1_save_opens_and_is_what_this_release_writes() {
    let Opened { hall, notice, .. } = Folder::holding(VERSION_1).open(Wishes::default()).unwrap();
    assert_eq!(notice, "Resumed after 7 balls, paused.");
    assert_eq!(hall.game().calls(), [4, 26, 36, 53, 90, 82, 1]);
    assert_eq!((hall.game().in_play(), hall.next_ball()), (Some(strips(1, 5)), Some(45)));

    let folder = Folder::new();
    let mut hall =
        folder.open(Wishes { series: Seed::new(7).ok(), count: Some(2), ..Wishes::default() }).unwrap().hall;
    let line = Award(Prize::Line, Some(id(1, 1)));
    hall.play(&[
        Draw(4),
        Draw(26),
        Draw(36),
        Draw(53),
        Hand(82),
        line,
        TakeBack(82),
        Draw(90),
        Draw(82),
        Draw(1),
    ])
    .unwrap();
    hall.play(&[line, Award(Prize::Line, None), InPlay(strips(1, 5)), Draw(45), TakeBack(45)]).unwrap();
    assert_eq!(fs::read(folder.path()).unwrap(), VERSION_1);
}

#[test]
fn balls_taken_back_come_out_in_the_same_order_after_a_restart() {
    let folder = Folder::new();
    let mut hall = folder.hall();
    let drawn: Vec<u8> = (0..8).map(|_| draw(&mut hall)).collect();
    hall.play(&[Award(Prize::Line, None)]).unwrap();
    hall.play(&Vec::from_iter(drawn.iter().rev().map(|&ball| TakeBack(ball)))).unwrap();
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
    // How many balls are out once so many lines have been read.
    const CALLS: [usize; 18] = [0, 0, 0, 1, 2, 3, 4, 5, 5, 4, 5, 6, 7, 7, 7, 7, 8, 7];
    let folder = Folder::new();
    for cut in 0..VERSION_1.len() {
        let lines = VERSION_1[..=cut].iter().filter(|&&byte| byte == b'\n').count();
        let is_clean = cut == 0 || VERSION_1[cut - 1] == b'\n' || VERSION_1[cut] == b'\n' && lines > 1;
        fs::write(folder.path(), &VERSION_1[..cut]).unwrap();
        let Opened { mut hall, notice, .. } = folder.open(Wishes::default()).unwrap();
        assert_eq!(
            (hall.game().calls().len(), notice.contains("torn")),
            (CALLS[lines], !is_clean),
            "cut at {cut}"
        );
        draw(&mut hall);
        let saved = record::read(&fs::read(folder.path()).unwrap()).unwrap();
        assert_eq!((&saved.game.unwrap().0, saved.torn), (hall.game(), false), "cut at {cut}");
    }
}

#[test]
fn zeros_left_by_a_power_cut_are_a_torn_write() {
    let saved = record::read(&[VERSION_1, &[0; 45]].concat()).unwrap();
    assert!(saved.torn);
    assert_eq!(saved.game.unwrap().1.bytes(), VERSION_1);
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
    let game = |text: &str| record::read(text.as_bytes()).unwrap().game.unwrap().0;
    assert_eq!(game(&format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"))), game(text));
}

#[test]
fn a_file_that_is_not_ours_to_write_is_never_overwritten() {
    let text = str::from_utf8(VERSION_1).unwrap();
    for (bytes, cause) in [
        (text.replace(":26", ":27"), "line 4 is damaged"),
        (text.replace("\"version\":1", "\"version\":2"), "from a later version"),
        ("milk, eggs".to_owned(), "not a saved bingo game"),
        ("{\"format\":\"other\",\"version\":1}\n".to_owned(), "not a saved bingo game"),
    ] {
        for new in [false, true] {
            let refusal = Folder::holding(bytes.as_bytes()).refusal(Wishes { new, ..Wishes::default() });
            assert!(refusal.contains(cause) && refusal.contains("--save"), "{refusal}");
        }
    }
}

#[test]
fn flags_resume_a_game_that_they_suit_and_are_refused_otherwise() {
    let folder = Folder::holding(VERSION_1);
    let none = Wishes::default();
    for count in [None, Some(2), Some(5)] {
        let opened = folder.open(Wishes { series: Seed::new(7).ok(), count, ..none }).unwrap();
        assert_eq!((opened.hall.game().calls().len(), opened.proposed), (7, None));
    }
    for wishes in [
        Wishes { series: Seed::new(8).ok(), ..none },
        Wishes { start: Some(2), ..none },
        Wishes { count: Some(3), ..none },
        Wishes { prizes: Some(PrizeList::Tambola), ..none },
        Wishes { seed: Seed::new(1).ok(), ..none },
    ] {
        assert!(folder.refusal(wishes).contains("--new"));
    }
}

#[test]
fn the_next_game_is_on_the_same_tickets_and_keeps_the_last() {
    let folder = Folder::holding(VERSION_1);
    let Opened { mut hall, proposed, .. } = folder.open(Wishes { new: true, ..Wishes::default() }).unwrap();
    assert_eq!(fs::read(folder.path()).unwrap(), VERSION_1, "nothing changes until the host agrees");

    let taken = folder.0.path().join("night-1.jsonl");
    fs::write(&taken, "someone's").unwrap();
    assert!(hall.start_next(proposed.unwrap()).unwrap().contains("night-2.jsonl"));
    assert_eq!(fs::read(folder.0.path().join("night-2.jsonl")).unwrap(), VERSION_1);
    assert_eq!(fs::read(taken).unwrap(), b"someone's");
    let saved = record::read(&fs::read(folder.path()).unwrap()).unwrap().game.unwrap().0;
    assert_eq!((saved.in_play(), saved.has_begun()), (Some(strips(1, 5)), false));
}

#[test]
fn a_second_copy_is_refused_but_a_report_is_not() {
    let folder = Folder::holding(VERSION_1);
    let _first = folder.hall();
    assert!(folder.refusal(Wishes::default()).contains("in use by another"));
    assert!(report::read(&folder.path()).unwrap().0.starts_with("Calls: 4 26 36 53 90 82 1\n"));
}

#[test]
fn play_goes_on_while_saving_fails_and_the_disk_catches_up() {
    let folder = Folder::holding(VERSION_1);
    let mut hall = folder.hall();
    fs::remove_file(folder.path()).unwrap();
    fs::create_dir(folder.path()).unwrap();
    assert_eq!(draw(&mut hall), 45);
    hall.start_next(Setup::default()).unwrap();
    let ball = draw(&mut hall);
    assert!(hall.save_error().is_some());

    fs::remove_dir(folder.path()).unwrap();
    hall.save();
    assert!(hall.save_error().is_none());
    assert!(report::read(&folder.path()).unwrap().0.starts_with(&format!("Calls: {ball}\n")));
    assert!(
        report::read(&folder.0.path().join("night-1.jsonl"))
            .unwrap()
            .0
            .starts_with("Calls: 4 26 36 53 90 82 1 45\n")
    );
}
