//! The record between two names.

use super::*;
use crate::duel::memory;
use crate::duel::name::Name;
use crate::duel::rivalry::{Outcome, Rivalries};

fn names(names: [&str; 2]) -> [Name; 2] {
    names.map(|name| Name::new(One, name).unwrap())
}

#[test]
fn it_follows_the_names_from_seat_to_seat_and_from_match_to_match() {
    let mut rivalries = Rivalries::default();
    let mut sit_down = |pair, games: &[&[u8]]| {
        let mut table = table(Options {
            first_to: first_to(2),
            ..Options::default()
        });
        table.names = names(pair);
        let mut game = Game::waiting(table);
        game.referee.records = rivalries.clone();
        games.iter().for_each(|balls| game.replay(balls));
        rivalries = game.referee.records;
    };
    sit_down(["Ann", "Bob"], &[BOTH, &[10, 11], FIRST]);
    sit_down(["Ann", "Cy"], &[SECOND]);
    sit_down(["BOB", "ann"], &[FIRST, SECOND, SECOND]);

    let told = |pair| {
        rivalries
            .between(&names(pair))
            .unwrap()
            .each_ref()
            .map(|rival| {
                let quickest = rival.quickest.map(|win| win.draws);
                (
                    rival.name.as_str(),
                    rival.games.of(Way::Classic),
                    rival.matches.total(),
                    rival.streak,
                    quickest,
                )
            })
    };
    assert_eq!(
        told(["Ann", "Bob"]),
        [("BOB", 2, 0, 0, Some(4)), ("ann", 4, 2, 2, Some(4))]
    );
    assert_eq!(
        told(["Cy", "Ann"]),
        [("Ann", 0, 0, 0, None), ("Cy", 1, 0, 1, Some(4))]
    );
    assert_eq!(rivalries.between(&names(["Bob", "Cy"])), None);
}

#[test]
fn the_most_that_it_keeps_fits_in_the_file() {
    let mut game = Game::waiting(table(Options::default()));
    game.replay(BOTH);
    let (mut rivalries, mut table) = (Rivalries::default(), game.table().clone());
    for pair in 0..510 {
        table.names = names([&format!("{pair}{}", "🂡".repeat(37)), &"🂢".repeat(40)]);
        rivalries.count(Outcome::of(&table).unwrap());
    }
    let file = memory::write(&memory::Memory {
        rivalries: rivalries.clone(),
        ..Default::default()
    });
    assert!(
        rivalries.all().len() == 500 && file.len() < 1 << 19,
        "{}",
        file.len()
    );
}
