use std::ops::Deref;
use std::sync::Arc;

use crate::Text;

/// Distinct names in code point order, so that an index never depends on the order of input rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names(Arc<[Text]>);

impl Names {
    /// For names of rows that were read together, where equal ones mostly share one allocation.
    pub fn of_rows<'a>(names: impl IntoIterator<Item = &'a Text>) -> Self {
        let mut seen = foldhash::HashSet::default();
        let is_new = |name: &&Text| seen.insert(name.as_ptr());
        let mut names = Vec::from_iter(names.into_iter().filter(is_new).cloned());
        // A stable sort gains from the runs of a table that is in order.
        names.sort();
        names.dedup();
        Self(names.into())
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.0.binary_search_by(|known| (**known).cmp(name)).ok()
    }

    /// The position of each of `names`. Both lists are in order, so one pass matches them.
    pub fn positions_of<'a>(&'a self, names: &'a Self) -> impl Iterator<Item = Option<usize>> {
        let mut own = self.iter().enumerate().peekable();
        names.iter().map(move |name| {
            while own.next_if(|(_, other)| *other < name).is_some() {}
            own.next_if(|(_, other)| *other == name).map(|(position, _)| position)
        })
    }

    pub fn with(&self, more: impl IntoIterator<Item = Text>) -> Self {
        let more = Self::of_rows(&Vec::from_iter(more));
        let mut names = [&self[..], &more[..]].concat();
        // A stable sort merges the two runs in one pass.
        names.sort();
        names.dedup();
        Self(names.into())
    }
}

impl<T: Into<Text>> FromIterator<T> for Names {
    fn from_iter<I: IntoIterator<Item = T>>(names: I) -> Self {
        // Names repeat many times over, and hashing them costs less than sorting them.
        let distinct: foldhash::HashSet<Text> = names.into_iter().map(Into::into).collect();
        let mut names = Vec::from_iter(distinct);
        names.sort_unstable();
        Self(names.into())
    }
}

impl Deref for Names {
    type Target = [Text];

    fn deref(&self) -> &[Text] {
        &self.0
    }
}
