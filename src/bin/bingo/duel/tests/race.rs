//! Race, on a clock of the test's own.

use super::*;

const RACE: Options = Options {
    first_to: None,
    way: Way::Race,
    pace: RacePace::USUAL,
    opponent: Opponent::Here,
};

impl Game {
    fn started(mut self) -> Self {
        self.play(One, Move::GoOn).unwrap();
        self.wait(3_000);
        self
    }

    fn with_balls(options: Options, balls: &[u8]) -> Self {
        let dealer = Dealer::new(Seed::new(1).ok(), Some(balls.to_vec())).unwrap();
        Self::new(table(options), dealer).started()
    }

    /// Some of the marks may be refused.
    fn mark(&mut self, seat: Seat, numbers: &[u8]) -> &mut Self {
        for &number in numbers {
            let _ = self.play(seat, Move::Mark(number));
        }
        self
    }

    fn pause_for_a_minute(&mut self) -> &mut Self {
        self.play(One, Move::Pause).unwrap();
        self.wait(60_000).play(One, Move::GoOn).unwrap();
        self.wait(3_000)
    }
}

#[test]
fn balls_come_at_the_pace_and_not_in_a_pause() {
    let mut race = Game::with_balls(RACE, BOTH);
    assert_eq!(race.wait(3_999).round().balls(), [10]);
    assert_eq!(race.wait(1).round().balls(), [10, 14]);
    race.wait(3_000);
    race.play(One, Move::Pause).unwrap();
    race.wait(60_000).mark(One, &[10]);
    race.play(One, Move::GoOn).unwrap();
    race.wait(2_999).mark(One, &[10]).wait(1);
    assert_eq!(
        (
            race.wait(599).round().balls().len(),
            race.round().marked(One)
        ),
        (2, NumberSet::EMPTY)
    );
    assert_eq!(race.wait(1).round().balls().len(), 3);
    let faster = Move::SetPace(RacePace::USUAL.faster());
    assert_eq!(race.play(One, faster), Err(Refusal::GameUnderWay));
    assert_eq!(race.wait(3_239).round().balls().len(), 3);
}

#[test]
fn only_marks_win_and_they_may_come_after_the_last_ball() {
    let mut race = Game::with_balls(RACE, &[FIRST, SECOND].concat());
    assert!(!race.wait(600_000).round().is_over() && !race.round().has_balls_left());
    // Player 1's corners were called first, but player 2 is the quicker.
    race.mark(One, &FIRST[..3])
        .mark(Two, SECOND)
        .mark(One, FIRST);
    assert_eq!(
        (race.round().winners(), race.table().score.wins),
        ([false, true], [0, 1])
    );
    assert_eq!(
        Seat::BOTH.map(|player| race.round().unmarked(player).to_string()),
        ["17 23 33", "29 33"]
    );
}

#[test]
fn a_wrong_mark_freezes_that_player_alone_for_two_seconds_of_play() {
    let mut race = Game::with_balls(RACE, &[20, 21, 22, 23]);
    race.mark(One, &[0, 21, 20]).mark(Two, &[20, 20]);
    assert_eq!(
        Seat::BOTH.map(|player| race.round().marked(player).len()),
        [0, 1]
    );
    race.wait(1_000);
    race.pause_for_a_minute();
    assert!(
        race.wait(999)
            .mark(One, &[20])
            .round()
            .marked(One)
            .is_empty()
    );
    assert_eq!(
        race.wait(1)
            .mark(One, &[20])
            .round()
            .marked(One)
            .to_string(),
        "20"
    );
}

#[test]
fn the_computer_marks_nothing_early_and_everything_in_the_end() {
    for (level, soonest) in [
        (Level::Easy, 2_600),
        (Level::Normal, 1_420),
        (Level::Hard, 900),
    ] {
        let mut race = Game::with_balls(
            Options {
                opponent: Opponent::Computer(level),
                ..RACE
            },
            SECOND,
        );
        assert!(
            race.wait(soonest - 1).round().marked(Two).is_empty(),
            "{level:?}"
        );
        for _ in 0..1_400 {
            assert!(
                race.wait(100)
                    .round()
                    .marked(Two)
                    .is_subset(race.round().called())
            );
        }
        assert_eq!(race.round().winners(), [false, true]);
    }
}

/// A model of a person, who takes so many milliseconds to look for a ball and to press a key.
/// The model sees to the balls in order, walks the cursor the shortest way, and makes no mistakes.
#[derive(Clone, Copy)]
struct Hands(u64, u64);

const QUICK: Hands = Hands(1_000, 150);
const AVERAGE: Hands = Hands(1_500, 220);
const SLOW: Hands = Hands(2_200, 300);

/// How many games in 1,000 player 1 wins. Player 2 is the `computer`, or else has the second pair of hands.
fn wins(hands: &[Hands], computer: Option<Level>) -> usize {
    let is_won = |&seed: &u64| {
        let mut race = Game::dealt(
            Options {
                opponent: computer.into(),
                ..RACE
            },
            seed,
        )
        .started();
        let (mut busy_until, mut cursors) = ([race.now; 2], [[2_usize, 2]; 2]);
        let (mut plans, mut heard) = (Vec::<(Instant, usize, u8)>::new(), 0);
        while !race.round().is_over() {
            for &ball in &race.round().balls()[heard..] {
                for (player, &Hands(to_look, to_press)) in hands.iter().enumerate() {
                    let cells = race.round().rows(Seat::BOTH[player]).concat();
                    let mut keys = 0;
                    if let Some(index) = cells.iter().position(|&number| number == ball) {
                        let cell = [index / 5, index % 5];
                        let apart = [0, 1].map(|axis| cell[axis].abs_diff(cursors[player][axis]));
                        keys = 1 + apart
                            .iter()
                            .map(|&steps| steps.min(5 - steps) as u64)
                            .sum::<u64>();
                        cursors[player] = cell;
                    }
                    busy_until[player] = busy_until[player].max(race.now)
                        + Duration::from_millis(to_look + keys * to_press);
                    plans.push((busy_until[player], player, ball));
                }
            }
            heard = race.round().balls().len();
            plans.sort_unstable();
            match (plans.first(), race.referee.next_tick()) {
                (Some(&(at, player, ball)), tick) if tick.is_none_or(|tick| at < tick) => {
                    race.now = at;
                    race.mark(Seat::BOTH[player], &[ball]);
                    plans.remove(0);
                }
                (_, tick) => {
                    race.now = tick.unwrap();
                    race.referee.tick(race.now);
                }
            }
        }
        race.round().winners()[0]
    };
    (0..1_000).filter(is_won).count()
}

#[test]
fn speed_decides_a_race() {
    let [average, slow] = [AVERAGE, SLOW].map(|other| wins(&[QUICK, other], None));
    println!(
        "wins in 1,000 of a quick player: {average} against an average one, {slow} against a slow one"
    );
    assert!(average >= 700 && slow > average, "{average}, {slow}");
}

#[test]
fn speed_decides_a_race_against_the_computer_too() {
    let [slow, average, quick] =
        [SLOW, AVERAGE, QUICK].map(|hands| Level::ALL.map(|level| wins(&[hands], Some(level))));
    println!(
        "wins in 1,000 against easy, normal and hard: slow {slow:?}, average {average:?}, quick {quick:?}"
    );
    assert!(slow[0] > 650, "{slow:?}");
    assert!((450..650).contains(&average[1]), "{average:?}");
    assert!((450..600).contains(&quick[2]), "{quick:?}");
}

#[test]
fn each_gap_is_a_tenth_shorter_down_to_a_quarter() {
    let mut race = Game::dealt(RACE, 1).started();
    let mut gaps = Vec::new();
    while let Some(next) = race.referee.next_tick() {
        gaps.push((next - race.now).as_millis());
        race.wait(*gaps.last().unwrap() as u64);
    }
    assert_eq!(gaps[..4], [4_000, 3_600, 3_240, 2_916]);
    // 4 s times 0.9 to the 13th is 1.017 s.
    assert!(gaps[13] > 1_000 && gaps[14..] == [1_000; 16], "{gaps:?}");
}

#[test]
fn the_reaction_time_is_the_median_and_leaves_pauses_out() {
    let mut race = Game::with_balls(RACE, FIRST);
    race.wait(500).mark(One, &[10]).wait(3_700);
    race.pause_for_a_minute().wait(800).mark(One, &[14]);
    let time = |race: &Game, player| {
        race.round()
            .race()
            .unwrap()
            .reaction_time(player)
            .map(|time| time.as_millis())
    };
    assert_eq!([time(&race, One), time(&race, Two)], [Some(750), None]);
    race.wait(60_000).mark(One, &[29]);
    assert_eq!(time(&race, One), Some(1_000));
}

/// How many games in 2,000 the inviter wins, when a message takes half the `round_trip` each way.
/// Both have the same card, and hands that take from 0.6 to 1 s over each ball.
fn inviters_wins(round_trip: Duration, is_timed: bool) -> usize {
    use rand::{RngExt, SeedableRng};
    let mut luck = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(5);
    let is_won = |&seed: &u64| {
        let mut dealer = Dealer::new(Seed::new(seed).ok(), None).unwrap();
        let mut table = Table::default().afresh(Options {
            opponent: Opponent::Guest,
            ..RACE
        });
        let card = dealer.fill(Draft::new(Rules::Classic));
        Seat::BOTH
            .into_iter()
            .for_each(|seat| table.hand_in(seat, card));
        let mut race = Game::new(table, dealer);
        race.referee
            .set_presence(crate::duel::table::Presence::Here, race.now);
        race.referee.round_trip = if is_timed { round_trip } else { Duration::ZERO };
        race.play(One, Move::GoOn).unwrap();
        let (mut marks, mut heard) = (Vec::<(Instant, bool, u8)>::new(), 0);
        while !race.round().is_over() {
            for &ball in &race.round().balls()[heard..] {
                for (is_guest, delay) in [(false, Duration::ZERO), (true, round_trip)] {
                    let reaction = Duration::from_micros(luck.random_range(600_000..1_000_000));
                    marks.push((race.now + reaction + delay, is_guest, ball));
                }
            }
            heard = race.round().balls().len();
            marks.sort_unstable();
            match (marks.first(), race.referee.next_tick()) {
                (Some(&(at, is_guest, ball)), tick) if tick.is_none_or(|tick| at < tick) => {
                    race.now = at;
                    race.mark(Seat::BOTH[usize::from(is_guest)], &[ball]);
                    marks.remove(0);
                }
                (_, tick) => {
                    race.now = tick.unwrap();
                    race.referee.tick(race.now);
                }
            }
        }
        assert_eq!(race.table().score.wins.iter().sum::<u32>(), 1);
        race.round().winners()[One]
    };
    (0..2_000).filter(is_won).count()
}

#[test]
fn the_link_decides_no_race() {
    let [fair, unfair] =
        [true, false].map(|is_timed| inviters_wins(Duration::from_millis(150), is_timed));
    println!(
        "the inviter's wins in 2,000 at a round trip of 150 ms: {fair}, and {unfair} with no mark held back"
    );
    assert!(
        (900..=1_100).contains(&fair) && unfair > 1_400,
        "{fair}, {unfair}"
    );
}

#[test]
fn no_seat_is_told_of_a_card_or_a_ball_from_a_pause_until_its_count_has_ended() {
    let mut race = Game::with_balls(RACE, BOTH);
    race.mark(One, &[10]).play(Two, Move::Pause).unwrap();
    let seen = |race: &Game| {
        let table = race.referee.table_for(One);
        let round = table.round.unwrap();
        let cards = [table.cards, round.cards()].concat();
        (
            cards.iter().flatten().count(),
            round.balls().to_vec(),
            round.marked(One).len(),
            round.draws(),
        )
    };
    assert_eq!(seen(&race), (0, vec![], 0, 1));
    race.play(One, Move::GoOn).unwrap();
    assert_eq!(seen(race.wait(2_999)), (0, vec![], 0, 1));
    assert_eq!(seen(race.wait(1)), (4, vec![10], 1, 1));
}
