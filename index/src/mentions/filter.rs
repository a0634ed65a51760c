//! A small Bloom filter of a file's words, so that only the files that may hold a name are read.
//!
//! It never denies a word that is there. It admits about one absent word in two hundred.

use xxhash_rust::xxh3::xxh3_64;

use crate::runs::{is_in_name, runs};

/// A word sets this many bits, all in one block of 64, so a test reads one place.
const BITS_PER_WORD: u32 = 6;

/// A filter starts with a block for each this many bytes of text, which is room for any text.
const TEXT_BYTES_PER_BLOCK: usize = 24;

/// A text of very many different words fills a filter of this size, and is then always read.
const MAX_BLOCKS: usize = 16 << 10;

/// The filter of a text.
pub(crate) fn word_filter(text: &str) -> Vec<u8> {
    let size = (text.len() / TEXT_BYTES_PER_BLOCK).next_power_of_two().min(MAX_BLOCKS);
    let mut blocks = vec![0u64; size];
    let last = blocks.len() - 1;
    for hash in word_hashes(text) {
        blocks[hash as usize & last] |= bits_of(hash);
    }
    // Most words repeat, so the filter is folded in half until about a quarter of its bits are set.
    while blocks.len() > 1 && set_bits(&blocks) < blocks.len() * 12 {
        let upper = blocks.split_off(blocks.len() / 2);
        blocks.iter_mut().zip(upper).for_each(|(block, other)| *block |= other);
    }
    blocks.into_iter().flat_map(u64::to_le_bytes).collect()
}

/// A name, as filters are asked for it.
pub(super) struct Probe(Vec<u64>);

impl Probe {
    pub fn new(name: &str) -> Self {
        Self(word_hashes(name).collect())
    }

    /// Whether the name may stand in the text that this is the filter of.
    pub fn passes(&self, filter: &[u8]) -> bool {
        let blocks = filter.as_chunks().0;
        self.0.iter().all(|&hash| {
            let block = blocks.get(hash as usize & blocks.len().saturating_sub(1));
            block.is_some_and(|&block| u64::from_le_bytes(block) & bits_of(hash) == bits_of(hash))
        })
    }
}

/// The runs of ASCII letters, digits and `_`. Wherever `größe` or `items$` stands as a whole word,
/// so do its runs: `gr` and `e`, or `items`.
pub(super) fn word_hashes(text: &str) -> impl Iterator<Item = u64> {
    runs(text.as_bytes(), is_in_name).map(|run| xxh3_64(&text.as_bytes()[run]))
}

/// The low bits of a hash choose the block, so these come from the high ones.
fn bits_of(hash: u64) -> u64 {
    (1..=BITS_PER_WORD).fold(0, |bits, nth| bits | 1 << (hash >> (64 - 6 * nth) & 63))
}

fn set_bits(blocks: &[u64]) -> usize {
    blocks.iter().map(|block| block.count_ones() as usize).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_admits_every_word_and_few_others() {
        let words: Vec<String> = (0..3000).map(|number| format!("word_{number}")).collect();
        let filter = word_filter(&(words.join("(x), ") + " größe items$").repeat(20));
        assert!(words.iter().all(|word| Probe::new(word).passes(&filter)));
        assert!(["größe", "items$", "茶"].iter().all(|name| Probe::new(name).passes(&filter)));
        let admitted = (0..10_000).filter(|n| Probe::new(&format!("absent{n}")).passes(&filter));
        assert!(admitted.count() < 200);
        assert!(filter.len() <= 3000 * 6, "repeats cost nothing: {}", filter.len());
    }
}
