//! The names that say too little for a guess.
//!
//! Nearly every `.map()` in a repository means the standard library's. If the repository has one
//! `map` of its own, a guess by the name alone would send them all there.

use std::collections::HashSet;

/// A name of at most this many letters is common, without being listed.
const SHORT: usize = 4;

/// What the containers, strings, streams and test tools of most languages call their members.
const EVERYWHERE: &str = "
    accept addall after append apply array assert assertequal assertequals assertfalse asserttrue
    await before begin bytes cancel capacity catch chars check class clear clone close collect
    compare compareto compile concat config connect contains containskey context count create
    current debug decode default delete describe destroy dispose empty encode endswith entries entry
    equal equals error escape execute exists expect extend false fetch filter finally first flatmap
    flatten flush foreach format getbytes getclass getinstance getmessage getname gettype getvalue
    group handle hashcode hasnext include includes index indexof insert invoke isempty items
    iterator label lastindexof length level lines lower match matches merge message notify offset
    options output parent parse position prepend print printf println range readline reduce reject
    release remove removeall replace replaceall require reset resize resolve result reverse round
    search second select setup setvalue shift should sleep slice sorted source splice split start
    startswith state status store stream string strip substr substring target teardown throw
    timeout toarray toint tojson tolist tolower tolowercase tostring toupper touppercase unlock
    unshift unwrap update upper valid value valueof values version where write writeline";

pub(super) struct CommonNames(HashSet<String>);

impl Default for CommonNames {
    fn default() -> Self {
        let mut names = Self(HashSet::new());
        names.add(EVERYWHERE);
        names
    }
}

impl CommonNames {
    pub(super) fn add(&mut self, names: &str) {
        self.0.extend(names.split_whitespace().map(letters));
    }

    pub(super) fn has(&self, name: &str) -> bool {
        let letters = letters(name);
        letters.len() <= SHORT || self.0.contains(&letters)
    }
}

/// `is_empty?` and `IsEmpty` are both `isempty`.
fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
