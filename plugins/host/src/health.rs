//! Decides when a plugin has failed or dawdled enough to be set aside for the run.

use crate::limits::{FAULTS_IN_A_ROW, RESERVE};

#[derive(Default)]
pub(crate) struct Health {
    faults_in_a_row: u32,
    allowed: u64,
    used: u64,
    set_aside: bool,
}

impl Health {
    pub(crate) fn is_set_aside(&self) -> bool {
        self.set_aside
    }

    /// Takes note of a call. If that sets the plugin aside, it says why.
    pub(crate) fn record(&mut self, faulted: bool, allowed: u64, used: u64) -> Option<String> {
        if self.set_aside {
            return None;
        }
        self.faults_in_a_row = if faulted { self.faults_in_a_row + 1 } else { 0 };
        self.allowed = self.allowed.saturating_add(allowed);
        self.used = self.used.saturating_add(used);
        let reason = if self.faults_in_a_row >= FAULTS_IN_A_ROW {
            format!("it failed {FAULTS_IN_A_ROW} times in a row")
        } else if self.used.saturating_sub(self.allowed) > RESERVE {
            "it uses far more fuel than its files call for".into()
        } else {
            return None;
        };
        self.set_aside = true;
        Some(reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::OVERDRAFT;

    #[test]
    fn cheap_faults_among_successes_are_borne() {
        let mut health = Health::default();
        assert!((0..10_000).all(|call| health.record(call % 3 != 0, 1000, 900).is_none()));
    }

    #[test]
    fn a_plugin_that_overdraws_on_every_file_is_set_aside_although_it_never_fails() {
        let mut health = Health::default();
        let calls = (0..10_000).position(|_| health.record(false, 0, OVERDRAFT).is_some());
        assert_eq!(calls, Some((RESERVE / OVERDRAFT) as usize));
        assert!(health.is_set_aside());
    }
}
