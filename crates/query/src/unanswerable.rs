/// A question that is at fault, where any other error is the program's or the data's.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unanswerable(pub String);

/// Returns an [`Unanswerable`] with this message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::Unanswerable(format!($($message)+)).into())
    };
}

pub(crate) use refuse;
