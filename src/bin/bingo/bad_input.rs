use bingo::{BatchError, CardError, DuelError, IdError, RangeError};

/// A refusal of something that the user gave, as opposed to a failure while
/// running. The message names the value, the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

/// Returns a [`BadInput`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::bad_input::BadInput(format!($($message)*)).into())
    };
}
pub(crate) use refuse;

impl BadInput {
    /// Says where the input came from, such as a flag or a file.
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {self}"))
    }
}

/// [`BadInput::within`], for a result.
pub trait Within {
    fn within(self, place: impl std::fmt::Display) -> Self;
}

impl<T> Within for Result<T, BadInput> {
    fn within(self, place: impl std::fmt::Display) -> Self {
        self.map_err(|error| error.within(place))
    }
}

macro_rules! from_library {
    ($($error:ty),*) => {$(
        impl From<$error> for BadInput {
            fn from(error: $error) -> Self {
                Self(error.to_string())
            }
        }
    )*};
}
from_library!(BatchError, CardError, DuelError, IdError, RangeError);
