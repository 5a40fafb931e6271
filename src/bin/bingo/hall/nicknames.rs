/// A line a ball, in order: the number, a space and its nickname.
const NICKNAMES: &str = include_str!("../../../../assets/nicknames.txt");

/// What a caller says with `ball`.
pub fn nickname(ball: u8) -> &'static str {
    let line = NICKNAMES.lines().nth(usize::from(ball).wrapping_sub(1));
    line.and_then(|line| line.split_once(' '))
        .map_or("", |(_, nickname)| nickname)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ball_has_its_own_line() {
        let numbers: Vec<u8> = NICKNAMES
            .lines()
            .map(|line| line.split_once(' ').unwrap().0.parse().unwrap())
            .collect();
        assert_eq!(numbers, Vec::from_iter(1..=90));
        assert_eq!(
            [1, 22, 90].map(nickname),
            ["Kelly's eye", "Two little ducks", "Top of the shop"]
        );
    }
}
