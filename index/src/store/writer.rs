//! Changes a store, or a view of it in memory. Readers see all of a writer's changes or none.
//!
//! A commit adds one layer. It takes in the newest layers as long as they are not much larger than
//! itself, so an edit costs about what it changes, and the layers stay few.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::draft::{Draft, PIECE_WEIGHT, weight_of};
use super::layer::{Entry, Layer};
use super::postings::{Flips, flipped};
use super::proof::Proof;
use super::view::Unsaved;
use super::{FileId, Key, Part, Store, View};
use crate::Result;

/// Opening a layer costs more than writing this much again.
const LEAST_WEIGHT: u64 = 64 << 10;

#[derive(Default)]
pub(crate) struct Writer<'a> {
    /// The state that is changed. `None` in a build from nothing.
    base: Option<&'a View>,
    /// Where the new state goes, unless it stays in memory.
    target: Option<&'a Arc<Store>>,
    unsaved: Unsaved,
    unsaved_weight: u64,
    /// Begun by the first piece that is saved.
    draft: Option<Draft>,
    committed: Option<Arc<Store>>,
    flips: Flips,
}

impl<'a> Writer<'a> {
    /// `target` is the store of `base`, or a new one. The caller holds its lock.
    pub fn new(base: Option<&'a View>, target: &'a Arc<Store>) -> Self {
        Self { base, target: Some(target), ..Self::default() }
    }

    /// Needs no lock, and never touches the store.
    pub fn in_memory(base: &'a View) -> Self {
        Self { base: Some(base), ..Self::default() }
    }

    /// Returns whether the blob differs from the one before.
    pub fn put(&mut self, key: Key, bytes: &[u8]) -> Result<bool> {
        self.set(key, Some(bytes))
    }

    /// Returns whether there was such a blob.
    pub fn delete(&mut self, key: Key) -> Result<bool> {
        self.set(key, None)
    }

    /// Also keeps the postings in step. A file's part is put once in a commit.
    pub fn put_part(&mut self, file: FileId, bytes: Option<&[u8]>) -> Result<()> {
        let key = Key::Part(file);
        let postings = |bytes: Option<&[u8]>| {
            bytes.map_or(Ok(Vec::new()), |bytes| Part::new(bytes).map(|part| part.postings()))
        };
        let old = postings(self.get(key)?)?;
        self.flips.record(file, &old, &postings(bytes)?);
        self.set(key, bytes).map(drop)
    }

    /// On failure the index stays as it was.
    pub fn commit(&mut self) -> Result<()> {
        self.post()?;
        let Some(target) = self.target else { return Ok(()) };
        let mut draft = self.save(target)?;
        let old = self.base.map_or(&[][..], |base| &base.store.layers);
        let (kept, merged) = old.split_at(layers_to_keep(old, draft.weight));
        merge(&mut draft, merged, kept.is_empty())?;

        let is_update = self.base.is_some_and(|base| base.store.id == target.id);
        let take_over = |(proof, layer): &(Proof, Arc<Layer>)| match is_update {
            true => Ok((*proof, Arc::clone(layer))),
            false => layer.copy_to(&target.folder, proof),
        };
        let layers = kept.iter().map(take_over).chain([draft.finish()]).collect::<Result<_>>()?;
        let (id, folder) = (target.id, target.folder.clone());
        let store = Store { id, folder, layers, outdated_seal: None };
        store.seal().write(store.index_folder())?;
        self.committed = Some(Arc::new(store));
        Ok(())
    }

    /// The state that was committed.
    pub fn into_view(self) -> View {
        match self.committed.or(self.target.cloned()) {
            Some(store) => View::new(store),
            None => self.base.expect("a writer in memory has a base").clone().under(self.unsaved),
        }
    }

    fn post(&mut self) -> Result<()> {
        for (bucket, flips) in std::mem::take(&mut self.flips).into_buckets() {
            let key = Key::Postings(bucket);
            let bytes = flipped(self.get(key)?.unwrap_or_default(), flips);
            self.add(key, Some(&bytes[..]).filter(|bytes| !bytes.is_empty()))?;
        }
        Ok(())
    }

    fn get(&self, key: Key) -> Result<Entry<'_>> {
        if let Some(blob) = self.unsaved.get(&key) {
            return Ok(blob.as_deref());
        }
        match self.draft.as_ref().map_or(Ok(None), |draft| draft.get(&key.bytes()))? {
            Some(entry) => Ok(entry),
            None => self.base.map_or(Ok(None), |base| base.get(key)),
        }
    }

    fn set(&mut self, key: Key, entry: Entry) -> Result<bool> {
        if self.get(key)? == entry {
            return Ok(false);
        }
        self.add(key, entry)?;
        // A piece has just been saved. The workers go on while this thread waits for the disk.
        if let Some(draft) = self.draft.as_ref().filter(|_| self.unsaved.is_empty()) {
            draft.sync()?;
        }
        Ok(true)
    }

    fn add(&mut self, key: Key, entry: Entry) -> Result<()> {
        self.unsaved.insert(key, entry.map(Arc::from));
        self.unsaved_weight += weight_of(entry);
        if let Some(target) = self.target.filter(|_| self.unsaved_weight >= PIECE_WEIGHT) {
            self.draft = Some(self.save(target)?);
        }
        Ok(())
    }

    /// Takes the draft, with all that was unsaved written to it.
    fn save(&mut self, target: &Store) -> Result<Draft> {
        let mut draft = self.draft.take().map_or_else(|| Draft::create(&target.folder), Ok)?;
        let unsaved: BTreeMap<_, _> =
            self.unsaved.drain().map(|(key, blob)| (key.bytes(), blob)).collect();
        self.unsaved_weight = 0;
        let entries = unsaved.iter().map(|(key, blob)| (&key[..], blob.as_deref()));
        draft.write(&entries.collect::<Vec<_>>())?;
        Ok(draft)
    }
}

/// How many of the oldest layers stay beneath a new one of this weight.
fn layers_to_keep(layers: &[(Proof, Arc<Layer>)], weight: u64) -> usize {
    let mut above = weight.max(LEAST_WEIGHT);
    let mut is_kept = |proof: &Proof| {
        let is_much_larger = proof.weight > 2 * above;
        above += proof.weight;
        is_much_larger
    };
    layers.iter().rposition(|(proof, _)| is_kept(proof)).map_or(0, |newest| newest + 1)
}

/// Adds to a draft what older layers hold under the keys that it lacks.
fn merge(draft: &mut Draft, layers: &[(Proof, Arc<Layer>)], is_lowest: bool) -> Result<()> {
    let mut newest = BTreeMap::new();
    for (_, layer) in layers {
        newest.extend(layer.entries()?);
    }
    let mut entries = Vec::with_capacity(newest.len());
    for (key, entry) in newest {
        // The lowest layer has nothing beneath it to hide.
        if (entry.is_some() || !is_lowest) && draft.get(key)?.is_none() {
            entries.push((key, entry));
        }
    }
    draft.write(&entries)?;
    // The new proof must not cover for what another program did to these files meanwhile.
    layers.iter().try_for_each(|(proof, layer)| layer.check_again(proof))
}

#[cfg(test)]
mod tests {
    use xxhash_rust::xxh3::xxh3_64;

    use super::*;
    use crate::home::Home;

    #[test]
    fn any_commits_read_back_as_a_plain_map_would_in_few_layers() {
        let temp = tempfile::tempdir().unwrap();
        let home = Home::inside(temp.path());
        let _lock = home.lock(|| ()).unwrap();
        let mut draws = (0..).map(|count: u64| xxh3_64(&count.to_le_bytes()) as usize);
        let mut below = |limit: usize| draws.next().unwrap() % limit;
        let assert_holds = |view: &View, model: &BTreeMap<u32, Vec<u8>>| {
            for key in 0..600 {
                assert!(view.get(Key::Postings(key)).unwrap() == model.get(&key).map(|it| &**it));
            }
        };
        let (mut view, mut model) = (View::new(Store::create(&home).unwrap()), BTreeMap::new());
        let (mut first, mut most_layers) = (None, 0);
        for round in 0..60 {
            let mut writer = Writer::new(Some(&view), &view.store);
            // The large commits take several pieces.
            for _ in 0..if round % 40 == 0 { 900 } else { 1 + below(30) } {
                let key = below(600) as u32;
                let blob = (below(5) > 0).then(|| vec![below(256) as u8; below(8) * 5000]);
                let differs = model.get(&key) != blob.as_ref();
                assert_eq!(writer.set(Key::Postings(key), blob.as_deref()).unwrap(), differs);
                model.remove(&key);
                model.extend(blob.map(|blob| (key, blob)));
            }
            writer.commit().unwrap();
            drop(writer);
            Store::sweep(&home);
            view = View::new(Store::current(&home).unwrap().unwrap());
            assert_holds(&view, &model);
            most_layers = most_layers.max(view.store.layers.len());
            first.get_or_insert_with(|| (view.clone(), model.clone()));
        }
        assert!((3..=7).contains(&most_layers), "{most_layers}");
        let (old_view, old_model) = first.unwrap();
        assert_holds(&old_view, &old_model);
    }
}
