//! A list that may be cut, and always knows its whole length.

use serde::Serialize;

use crate::output::Text;

#[derive(Debug, Serialize)]
pub struct List<T> {
    pub total: usize,
    pub items: Vec<T>,
    #[serde(skip)]
    pub max: usize,
}

impl<T> List<T> {
    pub fn new(items: impl IntoIterator<Item = impl Into<T>>, max: usize) -> Self {
        let mut items = items.into_iter();
        let kept: Vec<T> = items.by_ref().take(max).map(Into::into).collect();
        Self { total: kept.len() + items.count(), items: kept, max }
    }

    /// For a list that only adds to the main one, and so gets a small share of `max`.
    pub fn aside(items: impl IntoIterator<Item = impl Into<T>>, max: usize) -> Self {
        Self::new(items, (max / 15).max(max.min(10)))
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    /// Says that the list was cut, if it was.
    pub fn write_cut(&self, text: &mut Text, plural: &str) {
        text.cut(self.items.len(), self.total, plural);
    }

    /// Writes the items along the current line, breaking it as it grows long, and how many are left out.
    pub fn write_inline(&self, text: &mut Text, mut write: impl FnMut(&mut Text, &T)) {
        for (index, item) in self.items.iter().enumerate() {
            write(if index == 0 { &mut *text } else { text.separate(",", "    ") }, item);
        }
        if self.total > self.items.len() {
            text.plain(' ').caution(format_args!("and {} more", self.total - self.items.len()));
        }
    }
}
