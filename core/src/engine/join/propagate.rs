//! Carries values from parameter to parameter, along the calls that pass a parameter on.
//!
//! The table is the same in whatever order the passes are added.

use rustc_hash::FxHashMap;

use crate::engine::outline::flow::{FlowTable, ParamKey, Passes, Value};

/// A parameter that is given more values than this, as that of `log(thing)` is, takes anything. It
/// counts as holding nothing, and so does every parameter that it is passed on to.
const MAX_VALUES: usize = 64;

#[derive(Default)]
pub(super) struct Propagation {
    values: Vec<Value>,
    value_ids: FxHashMap<Value, u32>,
    params: FxHashMap<ParamKey, Holder>,
}

#[derive(Default)]
struct Holder {
    /// At most one more than [`MAX_VALUES`], which is enough to fill whatever it is passed on to.
    values: Vec<u32>,
    passed_on_to: Vec<ParamKey>,
}

impl Propagation {
    pub(super) fn add(&mut self, passes: &Passes) {
        let mut work: Vec<(ParamKey, u32)> = Vec::new();
        for (param, value) in &passes.values {
            work.push((*param, self.id_of(value)));
        }
        for &(to, from) in &passes.forwards {
            let source = self.params.entry(from).or_default();
            source.passed_on_to.push(to);
            work.extend(source.values.iter().map(|&value| (to, value)));
        }
        while let Some((param, value)) = work.pop() {
            let holder = self.params.entry(param).or_default();
            if holder.values.len() <= MAX_VALUES && !holder.values.contains(&value) {
                holder.values.push(value);
                work.extend(holder.passed_on_to.iter().map(|&to| (to, value)));
            }
        }
    }

    pub(super) fn table(&self) -> FlowTable {
        let is_telling = |holder: &Holder| (1..=MAX_VALUES).contains(&holder.values.len());
        let mut params: Vec<_> = (self.params.iter().filter(|(_, holder)| is_telling(holder)))
            .map(|(&param, holder)| (param, holder.values.clone()))
            .collect();
        params.sort_unstable_by_key(|row| row.0);

        // Number the values that are held in their own order, and not in the order of their arrival.
        let mut held: Vec<u32> = params.iter().flat_map(|row| &row.1).copied().collect();
        held.sort_unstable();
        held.dedup();
        held.sort_unstable_by_key(|&id| &self.values[id as usize]);
        let mut numbers = vec![0; self.values.len()];
        held.iter().zip(0..).for_each(|(&id, number)| numbers[id as usize] = number);
        for (_, values) in &mut params {
            values.iter_mut().for_each(|id| *id = numbers[*id as usize]);
            values.sort_unstable();
        }
        let values = held.iter().map(|&id| self.values[id as usize].clone()).collect();
        FlowTable { values, params }
    }

    fn id_of(&mut self, value: &Value) -> u32 {
        if let Some(&id) = self.value_ids.get(value) {
            return id;
        }
        let id = self.values.len() as u32;
        self.values.push(value.clone());
        self.value_ids.insert(value.clone(), id);
        id
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::outline::flow::DefKey;
    use crate::engine::reads::Origin;

    fn def(identity: u64) -> DefKey {
        DefKey { unit: Origin::file("a"), identity }
    }

    fn param(index: u32) -> ParamKey {
        ParamKey::new(def(0), index)
    }

    fn gives(to: u32, classes: std::ops::Range<u64>) -> Passes {
        let values = classes.map(|class| (param(to), Value::Class(def(class)))).collect();
        Passes { values, forwards: Vec::new() }
    }

    fn forwards(from: u32, to: u32) -> Passes {
        Passes { values: Vec::new(), forwards: vec![(param(to), param(from))] }
    }

    #[test]
    fn the_table_is_the_same_in_any_order() {
        let mut passes = [
            gives(0, 0..2),
            gives(1, 2..3),
            forwards(0, 1),
            forwards(1, 0),
            forwards(1, 2),
            gives(2, 10..10 + MAX_VALUES as u64),
            forwards(2, 3),
            gives(3, 0..1),
        ];
        let mut tables = Vec::new();
        for _ in 0..passes.len() {
            let mut propagation = Propagation::default();
            passes.iter().for_each(|passes| propagation.add(passes));
            tables.push(propagation.table());
            passes.rotate_left(1);
        }
        assert!(tables.iter().all(|table| *table == tables[0]));
        assert_eq!([0, 1, 2, 3].map(|index| tables[0].held_by(param(index)).count()), [3, 3, 0, 0]);
    }
}
