//! The rules of a match and of marking by hand, on a clock of the test's own.

use std::time::{Duration, Instant};

use bingo::{Card, Draft, NumberSet, Rules, Seed};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::dealer::Dealer;
use super::matchup::Matchup;
use super::options::{Level, Options, USUAL_PACE};
use super::round::Round;

/// Balls that win for player 1, for player 2 and for both, on the cards of [`matchup`].
const FIRST: &[u8] = &[10, 14, 29, 33];
const SECOND: &[u8] = &[40, 34, 23, 17];
const BOTH: &[u8] = &[10, 14, 29, 35, 34, 32, 31, 33];

const DAUB: Options = Options {
    first_to: None,
    daub: true,
    pace: USUAL_PACE,
    computer: None,
};

/// Player 1 holds 10 to 33 in order, and player 2 holds 40 down to 17.
fn matchup(options: Options) -> Matchup {
    let card = |number: fn(u8) -> u8| {
        Card::new(
            Rules::Classic,
            std::array::from_fn(|index| number(index as u8)),
        )
        .unwrap()
    };
    let mut matchup = Matchup::default();
    matchup.set_options(options);
    matchup.set_card(0, card(|index| 10 + index));
    matchup.set_card(1, card(|index| 40 - index));
    matchup
}

fn play(matchup: &mut Matchup, balls: &[u8]) {
    matchup.start_round(&mut Dealer::new(None, Some(balls.to_vec())).unwrap());
    // One draw too many, which must not count the win again.
    (0..=balls.len()).for_each(|_| matchup.draw());
}

struct Race {
    matchup: Matchup,
    now: Instant,
}

impl Race {
    fn start(mut matchup: Matchup, mut dealer: Dealer) -> Self {
        let now = Instant::now();
        matchup.start_round(&mut dealer);
        matchup.run(now);
        Self { matchup, now }
    }

    fn with_balls(options: Options, balls: &[u8]) -> Self {
        Self::start(
            matchup(options),
            Dealer::new(Seed::new(1).ok(), Some(balls.to_vec())).unwrap(),
        )
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        while let Some(next) = self.matchup.next_tick().filter(|&next| next <= end) {
            self.matchup.tick(next);
        }
        self.now = end;
        self
    }

    fn mark(&mut self, player: usize, numbers: &[u8]) -> &mut Self {
        numbers
            .iter()
            .for_each(|&number| self.matchup.mark(player, number, self.now));
        self
    }

    fn round(&self) -> &Round {
        self.matchup.round().unwrap()
    }
}

#[test]
fn a_shared_win_counts_for_both_and_the_match_goes_on_while_they_are_level() {
    let mut matchup = matchup(Options {
        first_to: Some(2),
        ..Options::default()
    });
    for (balls, wins, winner) in [
        (FIRST, [1, 0], None),
        (&[10, 11][..], [1, 0], None),
        (SECOND, [1, 1], None),
        (BOTH, [2, 2], None),
        (BOTH, [3, 3], None),
        (SECOND, [3, 4], Some(1)),
        // The next match.
        (FIRST, [1, 0], None),
        (BOTH, [2, 1], Some(0)),
    ] {
        play(&mut matchup, balls);
        assert_eq!(
            (matchup.score().wins, matchup.match_winner()),
            (wins, winner)
        );
    }
    let games = Vec::from_iter(
        matchup
            .score()
            .games
            .iter()
            .map(|game| (game.draws, game.won_with.each_ref().map(Option::as_deref))),
    );
    assert_eq!(
        games,
        [
            (4, [Some("four corners"), None]),
            (8, [Some("four corners"), Some("row 2")])
        ]
    );
}

#[test]
fn the_score_outlives_a_change_of_options_unless_the_contest_is_another() {
    let to_three = Options {
        first_to: Some(3),
        ..Options::default()
    };
    for (before, after, wins) in [
        (
            to_three,
            Options {
                first_to: Some(5),
                daub: true,
                ..to_three
            },
            [1, 0],
        ),
        (to_three, Options::default(), [1, 0]),
        (Options::default(), to_three, [0, 0]),
        (
            to_three,
            Options {
                computer: Some(Level::Easy),
                ..to_three
            },
            [0, 0],
        ),
    ] {
        let mut matchup = matchup(before);
        play(&mut matchup, FIRST);
        matchup.set_options(after);
        assert_eq!(matchup.score().wins, wins, "{after:?}");
    }
}

#[test]
fn balls_come_at_the_pace_and_not_in_a_pause() {
    let mut race = Race::with_balls(DAUB, BOTH);
    assert_eq!(race.wait(3_999).round().balls(), [10]);
    assert_eq!(race.wait(1).round().balls(), [10, 14]);
    race.wait(3_000);
    race.matchup.pause(race.now);
    race.wait(60_000).mark(0, &[10]);
    race.matchup.run(race.now);
    assert_eq!(
        (race.wait(999).round().balls().len(), race.round().marked(0)),
        (2, NumberSet::EMPTY)
    );
    assert_eq!(race.wait(1).round().balls().len(), 3);
    race.matchup
        .set_pace(DAUB.pace.faster(&super::options::PACES));
    assert_eq!(race.wait(6_000).round().balls().len(), 5);
}

#[test]
fn only_marks_win_and_they_may_come_after_the_last_ball() {
    let mut race = Race::with_balls(DAUB, &[FIRST, SECOND].concat());
    assert!(!race.wait(600_000).round().is_over() && !race.round().has_balls_left());
    // Player 1's corners were called first, but player 2 is the quicker.
    race.mark(0, &FIRST[..3]).mark(1, SECOND).mark(0, FIRST);
    assert_eq!(
        (race.round().winners(), race.matchup.score().wins),
        ([false, true], [0, 1])
    );
    assert_eq!(
        [0, 1].map(|player| race.round().missed(player).to_string()),
        ["17 23 33", "29 33"]
    );
}

#[test]
fn a_wrong_mark_freezes_that_player_alone_for_two_seconds_of_play() {
    let mut race = Race::with_balls(DAUB, &[20, 21, 22, 23]);
    race.mark(0, &[0, 21, 20]).mark(1, &[20, 20]);
    assert_eq!(
        [0, 1].map(|player| race.round().marked(player).len()),
        [0, 1]
    );
    race.wait(1_000);
    race.matchup.pause(race.now);
    race.wait(60_000);
    race.matchup.run(race.now);
    assert!(race.wait(999).mark(0, &[20]).round().marked(0).is_empty());
    assert_eq!(
        race.wait(1).mark(0, &[20]).round().marked(0).to_string(),
        "20"
    );
}

#[test]
fn the_computer_marks_nothing_early_and_everything_in_the_end() {
    for (level, soonest) in [
        (Level::Easy, 6_000),
        (Level::Normal, 2_500),
        (Level::Hard, 900),
    ] {
        let mut race = Race::with_balls(
            Options {
                computer: Some(level),
                ..DAUB
            },
            SECOND,
        );
        assert!(
            race.wait(soonest - 1).round().marked(1).is_empty(),
            "{level}"
        );
        for _ in 0..1_400 {
            assert!(
                race.wait(100)
                    .round()
                    .marked(1)
                    .is_subset(race.round().called())
            );
        }
        assert_eq!(race.round().winners(), [false, true]);
    }
}

/// How many games in 400 a model player wins, who marks a called number after so many
/// `milliseconds`, but overlooks a share of them for half a minute.
fn wins_against(level: Level, milliseconds: std::ops::Range<u64>, overlooks: f64) -> usize {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(12);
    let mut wins = 0;
    for seed in 0..400 {
        let mut dealer = Dealer::new(Seed::new(seed).ok(), None).unwrap();
        let mut matchup = Matchup::default();
        matchup.set_options(Options {
            computer: Some(level),
            ..DAUB
        });
        matchup.set_card(0, dealer.fill(Draft::new(Rules::Classic)));
        let mut race = Race::start(matchup, dealer);
        let mut plans: Vec<(Instant, u8)> = Vec::new();
        while !race.round().is_over() {
            for &ball in &race.round().balls()[plans.len()..] {
                let delay = if rng.random_bool(overlooks) {
                    30_000
                } else {
                    rng.random_range(milliseconds.clone())
                };
                plans.push((race.now + Duration::from_millis(delay), ball));
            }
            let missed = race.round().missed(0);
            let due = plans
                .iter()
                .filter(|(at, ball)| *at <= race.now && missed.contains(*ball));
            let due = Vec::from_iter(due.map(|&(_, ball)| ball));
            race.mark(0, &due).wait(250);
        }
        wins += usize::from(race.round().winners()[0]);
    }
    wins
}

#[test]
fn a_slow_player_beats_easy_and_a_quick_one_has_a_race_with_hard() {
    let levels = [Level::Easy, Level::Normal, Level::Hard];
    let slow = levels.map(|level| wins_against(level, 4_000..9_000, 0.25));
    let quick = levels.map(|level| wins_against(level, 1_000..2_500, 0.02));
    println!("wins in 400: slow {slow:?}, quick {quick:?}");
    assert!(
        slow[0] > 300 && slow[1] > slow[2] && slow[2] < 160,
        "{slow:?}"
    );
    assert!(
        (160..240).contains(&quick[2]) && quick[0] > quick[1] && quick[1] > quick[2],
        "{quick:?}"
    );
}

#[test]
fn a_classic_round_agrees_with_the_librarys_duel_after_every_ball() {
    for (seed, rules) in (0..12).zip([Rules::Classic, Rules::SeventyFive].into_iter().cycle()) {
        let mut dealer = Dealer::new(Seed::new(seed).ok(), None).unwrap();
        let cards = [(); 2].map(|()| dealer.fill(Draft::new(rules)));
        let mut duel = bingo::Duel::new(cards).unwrap();
        let mut round = Round::new(&duel, Options::default(), None, &mut dealer);
        while !round.is_over() {
            duel.play(round.draw().unwrap()).unwrap();
            assert_eq!(round.winners(), duel.winners());
            assert_eq!(
                [0, 1].map(|player| round.needs(player)),
                cards.map(|card| card.needs(duel.called()))
            );
            assert_eq!(round.odds_after(duel.balls().len()), Some(duel.odds()));
        }
    }
}
