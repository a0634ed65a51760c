//! Finds the runs of bytes of one class in a text, 64 bytes at a time.
//!
//! A loop over single bytes takes a branch at each end of each word, which no processor can predict.

use std::ops::Range;

/// The longest runs of bytes that pass a test, in order. The test should have no branch.
pub(crate) fn runs(bytes: &[u8], test: impl Fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    // A bit of `edges` stands for a byte of the block before `next` at which a run starts or stops.
    let (mut next, mut edges, mut is_inside) = (0, 0u64, false);
    let mut next_edge = move || {
        while edges == 0 {
            let passing = bits(bytes.get(next..).filter(|rest| !rest.is_empty())?, &test);
            edges = passing ^ (passing << 1 | u64::from(is_inside));
            (next, is_inside) = (next + 64, passing >> 63 == 1);
        }
        let edge = next - 64 + edges.trailing_zeros() as usize;
        edges &= edges - 1;
        Some(edge)
    };
    std::iter::from_fn(move || Some(next_edge()?..next_edge().unwrap_or(bytes.len())))
}

/// A letter, a digit or `_` of ASCII.
pub(crate) fn is_in_name(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_')
}

/// One bit for each of the first 64 bytes, the lowest for the first.
fn bits(bytes: &[u8], test: impl Fn(u8) -> bool) -> u64 {
    let mut flags = [0; 64];
    match bytes.first_chunk::<64>() {
        Some(block) => flags = block.map(|byte| u8::from(test(byte))),
        None => flags.iter_mut().zip(bytes).for_each(|(flag, &byte)| *flag = test(byte).into()),
    }
    // The product has the lowest bit of each of eight bytes in its top byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_runs_are_those_of_a_plain_split_wherever_they_meet_a_block() {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        assert!((0..=255).all(|byte| is_in_name(byte) == is_plain(byte)));
        for gap in 0..131 {
            for length in 0..131 {
                let text = format!("{}{}é_1 z", " ".repeat(gap), "a".repeat(length));
                for bytes in [text.as_bytes(), &text.as_bytes()[..gap + length]] {
                    let expected =
                        bytes.split(|&byte| !is_plain(byte)).filter(|run| !run.is_empty());
                    assert!(runs(bytes, is_in_name).map(|run| &bytes[run]).eq(expected), "{text}");
                }
            }
        }
    }
}
