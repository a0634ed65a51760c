//! Leads from a node or a name to the files whose parts mention it.
//!
//! A posting is a 32-bit hash, so it may lead to a part that lacks what is sought, but never past one
//! that has it. Postings lie sorted in a fixed number of buckets: a build writes a few thousand blobs,
//! and an update only the buckets that it changes.

use ctxgraph_core::graph::NodeKey;
use xxhash_rust::xxh3::xxh3_64;

use super::FileId;

const BUCKET_BITS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Posting(pub(super) u32);

impl Posting {
    /// The part holds the node, or edges that leave it.
    pub fn home(key: NodeKey) -> Self {
        Self(key.bits() as u32)
    }

    /// The part has edges to a node that it does not hold.
    pub fn target(key: NodeKey) -> Self {
        Self((key.bits() >> 32) as u32)
    }

    pub fn name(name: &str) -> Self {
        Self::hashed_name(name_hash(name))
    }

    pub(super) fn hashed_name(hash: u64) -> Self {
        Self(hash as u32)
    }

    pub fn unknown_call(name: &str) -> Self {
        Self((name_hash(name) >> 32) as u32)
    }

    pub(super) fn bucket(self) -> u32 {
        self.0 >> (u32::BITS - BUCKET_BITS)
    }
}

pub(super) fn name_hash(name: &str) -> u64 {
    xxh3_64(name.as_bytes())
}

pub(super) fn files_in(bucket: &[u8], posting: Posting) -> impl Iterator<Item = FileId> {
    let entries = bucket.as_chunks().0;
    let start = entries.partition_point(|&entry| PostedFile::read(entry).posting() < posting);
    let matching = entries[start..].iter().map(|&entry| PostedFile::read(entry));
    matching.take_while(move |entry| entry.posting() == posting).map(PostedFile::file)
}

/// A posting and a file, ordered by the posting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PostedFile(u64);

impl PostedFile {
    fn new(posting: Posting, file: FileId) -> Self {
        Self(u64::from(posting.0) << 32 | u64::from(file.0))
    }

    fn read(bytes: [u8; 8]) -> Self {
        Self(u64::from_le_bytes(bytes))
    }

    fn posting(self) -> Posting {
        Posting((self.0 >> 32) as u32)
    }

    fn file(self) -> FileId {
        FileId(self.0 as u32)
    }
}

/// The rows to toggle in each bucket: a row that the bucket has is removed, and any other is added.
#[derive(Default)]
pub(super) struct Flips {
    buckets: Vec<Vec<PostedFile>>,
}

impl Flips {
    /// Both lists are sorted.
    pub fn record(&mut self, file: FileId, old: &[Posting], new: &[Posting]) {
        self.buckets.resize(1 << BUCKET_BITS, Vec::new());
        for posting in differing(old, new) {
            self.buckets[posting.bucket() as usize].push(PostedFile::new(posting, file));
        }
    }

    pub fn into_buckets(self) -> impl Iterator<Item = (u32, Vec<PostedFile>)> {
        (0..).zip(self.buckets).filter(|(_, flips)| !flips.is_empty())
    }
}

pub(super) fn flipped(bucket: &[u8], mut flips: Vec<PostedFile>) -> Vec<u8> {
    flips.sort_unstable();
    let old: Vec<PostedFile> =
        bucket.as_chunks().0.iter().map(|&entry| PostedFile::read(entry)).collect();
    let new: Vec<[u8; 8]> =
        differing(&old, &flips).into_iter().map(|e| e.0.to_le_bytes()).collect();
    new.into_flattened()
}

/// What is in just one of two sorted lists, sorted.
pub(crate) fn differing<T: Ord + Copy>(mut left: &[T], mut right: &[T]) -> Vec<T> {
    let mut found = Vec::new();
    while let (Some(&a), Some(&b)) = (left.first(), right.first()) {
        if a != b {
            found.push(a.min(b));
        }
        left = &left[usize::from(a <= b)..];
        right = &right[usize::from(b <= a)..];
    }
    found.extend_from_slice(left);
    found.extend_from_slice(right);
    found
}
