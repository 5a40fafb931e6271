use bingo::{Bag, Card, Draft, Duel, Luck, NumberSet, Odds, Rules};

use crate::{counting_card, seed};

fn chances(duel: &Duel) -> [f64; 3] {
    let odds = duel.odds();
    [odds.alone()[0], odds.alone()[1], odds.both()]
}

fn assert_close(left: [f64; 3], right: [f64; 3], within: f64) {
    assert!(
        left.iter().zip(right).all(|(l, r)| (l - r).abs() < within),
        "{left:?} is not {right:?}"
    );
}

/// Plays out every ordering of the remaining balls.
fn played_out(duel: &Duel) -> [f64; 3] {
    let [first, second] = duel.winners();
    if first || second {
        return [first && !second, second && !first, first && second].map(f64::from);
    }
    let left = duel.rules().balls() - duel.called();
    left.iter().fold([0.0; 3], |sum, ball| {
        let mut next = duel.clone();
        next.play(ball).unwrap();
        let after = played_out(&next);
        [0, 1, 2].map(|outcome| sum[outcome] + after[outcome] / left.len() as f64)
    })
}

#[test]
fn the_opening_odds_of_a_known_pair() {
    let other = [
        17, 28, 27, 14, 21, 29, 25, 30, 39, 12, 35, 10, 34, 18, 40, 16, 36, 26, 38, 22, 23, 32, 31,
        13,
    ];
    let duel = Duel::new([counting_card(), Card::new(Rules::Classic, other).unwrap()]).unwrap();
    assert_close(chances(&duel), [0.459_454, 0.462_727, 0.077_819], 5e-7);
}

#[test]
fn equal_cards_are_certain_to_win_together() {
    assert_eq!(
        chances(&Duel::new([counting_card(); 2]).unwrap()),
        [0.0, 0.0, 1.0]
    );
}

#[test]
fn late_positions_match_every_ordering_of_the_remaining_balls() {
    for (rules, value) in [Rules::Classic, Rules::SeventyFive]
        .into_iter()
        .flat_map(|r| (0..8).map(move |v| (r, v)))
    {
        let mut luck = Luck::seeded(seed(value));
        let mut duel = Duel::new([(); 2].map(|()| Draft::new(rules).fill(&mut luck))).unwrap();
        // Draw until every ball that is left would win, less a few to leave a real race.
        let bag = Bag::shuffled(rules.balls(), &mut luck);
        let mut history = vec![];
        while let Some(ball) = bag.next_after(
            duel.cards()
                .iter()
                .fold(duel.called(), |out, card| out | card.needs(duel.called())),
        ) {
            duel.play(ball).unwrap();
            history.push(duel.clone());
        }
        for position in history.iter().rev().take(4) {
            assert_close(chances(position), played_out(position), 1e-12);
        }
        duel.play(bag.next_after(duel.called()).unwrap()).unwrap();
        assert_eq!(chances(&duel), played_out(&duel));
    }
}

#[test]
fn a_race_of_any_patterns_has_odds_unless_they_would_take_long() {
    let set = |numbers: std::ops::RangeInclusive<u8>| NumberSet::from_iter(numbers);
    // Of the seven balls the last decides: it is one of 1-2, of 5-7, or of the shared 3-4.
    let odds = Odds::of_race([&[set(1..=4)], &[set(3..=7)]], NumberSet::EMPTY).unwrap();
    assert_close(
        [odds.alone()[0], odds.alone()[1], odds.both()],
        [3.0 / 7.0, 2.0 / 7.0, 2.0 / 7.0],
        1e-15,
    );

    let singles = Vec::from_iter((1..=24).map(|number| set(number..=number)));
    for patterns in [&singles[..], &[], &[set(1..=25)]] {
        assert_eq!(
            Odds::of_race([patterns, &[set(1..=4)]], NumberSet::EMPTY),
            None
        );
    }
}
